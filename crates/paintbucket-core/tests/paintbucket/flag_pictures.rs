//! Flags read from pictures: rightly, or not at all.

use paintbucket_core::{Error, FlagColoring};
use solver_engine::Game;

type Rgba = [u8; 4];
/// The colour at a point of the unit square, across and then down.
type Design = fn(f64, f64) -> Rgba;

const RED: Rgba = [206, 17, 38, 255];
const WHITE: Rgba = [255; 4];
const BLUE: Rgba = [0, 38, 84, 255];
const GREEN: Rgba = [0, 122, 61, 255];
const GOLD: Rgba = [252, 209, 22, 255];

fn read(
    rows: usize,
    columns: usize,
    at: impl Fn(usize, usize) -> Rgba,
) -> Result<FlagColoring, Error> {
    FlagColoring::from_rgba(rows, columns, |r, c| at(r, c).map(|channel| u16::from(channel) * 257))
}

/// A design as a renderer draws it: each pixel is the mean of 6 by 6 points.
fn smoothed(rows: usize, design: Design) -> Result<FlagColoring, Error> {
    let columns = rows * 3 / 2;
    let pixel = |index: usize| {
        let place =
            |at: usize, step: usize, end| (at as f64 + (step as f64 + 0.5) / 6.0) / end as f64;
        let point = |p: usize| {
            design(place(index % columns, p % 6, columns), place(index / columns, p / 6, rows))
        };
        let sum = |sum: [u32; 4], rgba: Rgba| [0, 1, 2, 3].map(|at| sum[at] + u32::from(rgba[at]));
        (0..36).map(point).fold([18; 4], sum).map(|total| (total / 36) as u8)
    };
    let pixels = Vec::from_iter((0..rows * columns).map(pixel));
    read(rows, columns, |row, column| pixels[row * columns + column])
}

/// Each region's colour and number of neighbours, sorted.
fn outline(game: &FlagColoring) -> String {
    let start = game.start();
    let name = |(vertex, around): (_, Vec<_>)| {
        format!("{}{}", game.colour(&start, vertex).unwrap(), around.len())
    };
    let mut regions = Vec::from_iter(game.regions(&start).into_iter().map(name));
    regions.sort();
    regions.join(" ")
}

fn tricolour(x: f64, _: f64) -> Rgba {
    [BLUE, WHITE, RED][(3.0 * x) as usize]
}

fn is_in_star(x: f64, y: f64, radius: f64) -> bool {
    let sides = (0..5).map(|side| (f64::from(side) * 72.0).to_radians().sin_cos());
    sides.filter(|(sin, cos)| x * sin + y * cos < 0.309 * radius).count() >= 4
}

/// Designs with their true outlines, and whether a picture 100 rows high must be enough.
const DESIGNS: [(&str, bool, Design); 8] = [
    ("B1 R1 W2", true, tricolour),
    ("B1 W1", true, |x, y| if (1.5 * x - 0.75).hypot(y - 0.5) < 0.3 { RED } else { WHITE }),
    ("B2 R2 W2", true, |x, y| match (x < y.min(1.0 - y), y < 0.5) {
        (true, _) => BLUE,
        (_, is_upper) => [RED, WHITE][usize::from(is_upper)],
    }),
    ("G1 G1 R1 Y3", true, |x, y| match is_in_star(1.5 * x - 0.75, y - 0.5, 0.17) {
        true => GREEN,
        false => [GREEN, GOLD, RED][(3.0 * x) as usize],
    }),
    ("B4 R1 R1 R1 R1 W2 W2 W2 W2", true, |x, y| {
        match (1.5 * x - 0.55).abs().min((y - 0.5).abs()) {
            ..0.07 => BLUE,
            ..0.14 => WHITE,
            _ => RED,
        }
    }),
    // Quarters that meet in a point, a line that is often thinner than a pixel, and a narrow neck.
    ("B2 R2 W2 W2", false, |x, y| {
        [WHITE, RED, BLUE, WHITE][usize::from(x > 0.5) + 2 * usize::from(y > 0.5)]
    }),
    ("B1 R1 Y2", false, |x, y| match y - 0.2 - 0.5 * x {
        ..0.0 => BLUE,
        ..0.012 => GOLD,
        _ => RED,
    }),
    ("G1 R2 W1", false, |x, y| match (x - 0.5).abs() + 0.006 > (y - 0.5).abs() {
        true => RED,
        false => [GREEN, WHITE][usize::from(y > 0.5)],
    }),
];

#[test]
fn a_smoothed_flag_is_read_rightly_or_refused() {
    let mut wrong = Vec::new();
    for (expected, is_plain, design) in DESIGNS {
        for rows in (8..64).chain([100, 101, 157]) {
            match smoothed(rows, design) {
                Ok(game) if outline(&game) != expected => wrong.push((expected, rows)),
                Ok(_) => {}
                Err(error) => {
                    assert!(matches!(error, Error::UnclearPicture { .. }), "{error}");
                    assert!(!is_plain || rows < 100, "{expected} in {rows} rows: {error}");
                }
            }
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn pixel_art_is_read_pixel_by_pixel() {
    let game = read(2, 3, |row, column| [[RED, GREEN, BLUE], [GOLD, WHITE, RED]][row][column]);
    assert_eq!(game.unwrap().to_string(), "RGB\nYWR\n");
    let game = FlagColoring::from_netpbm(b"P3 3 1 9  9 0 0  0 9 0  0 0 9");
    assert_eq!(game.unwrap().to_string(), "RGB\n");
    // Two colours are black and white, and one of them may be transparent.
    assert_eq!(read(1, 2, |_, column| [[9, 9, 9, 0], RED][column]).unwrap().to_string(), "WB\n");
}

#[test]
fn a_rim_that_the_drawing_does_not_fill_is_no_region() {
    for rim in [[0; 4], [90, 90, 90, 120], [103, 27, 61, 255]] {
        let at = |row, column| if row == 29 { rim } else { tricolour(column as f64 / 45.0, 0.0) };
        assert_eq!(outline(&read(30, 45, at).unwrap()), "B1 R1 W2", "{rim:?}");
    }
}

#[test]
fn a_refusal_names_the_pixel_and_the_cause() {
    let with = |side: usize, odd: Rgba| {
        let at = |row: usize, column: usize| match (row, column) {
            (5..7, 8..10) => odd,
            _ => tricolour(column as f64 / 45.0, 0.0),
        };
        read(side, 45, at).unwrap_err().to_string()
    };
    assert!(with(30, [0; 4]).starts_with("pixel 5,8 is transparent"));
    assert!(with(10, [0, 38, 84, 99]).starts_with("pixel 5,8 is partly transparent"));
    assert!(with(30, [3, 38, 84, 255]).starts_with("pixel 5,8 is a slightly different shade"));

    let dot = |row, column| {
        if (row, column) == (9, 7) { GOLD } else { tricolour(column as f64 / 45.0, 0.0) }
    };
    assert!(read(30, 45, dot).unwrap_err().to_string().starts_with("pixel 9,7 is no blend"));
    let grey = read(1, 3, |_, column| [[0, 0, 0, 255], [128, 128, 128, 255], WHITE][column]);
    assert!(grey.unwrap_err().to_string().starts_with("pixel 0,1 may be a smoothed edge"));
    let many =
        read(1, 27, |_, at| [at % 3, at / 3 % 3, at / 9, 2].map(|third| [0, 99, 255][third]));
    assert!(many.unwrap_err().to_string().starts_with("pixel 0,26 has a 27th colour"));
}
