//! Draws tables of `versus_peers` as files solved against time, side by side.
//!
//! Usage: `plot TABLE… > OUT.svg`. A table's title is the name of its file.

use std::{env, error::Error, fs, path::Path};

use game_draw::{Font, Paint, Picture, palette};

const SIZE: (f64, f64) = (420.0, 330.0);
/// The edges of the area with the curves.
const LEFT: f64 = 48.0;
const RIGHT: f64 = 400.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 280.0;
/// The time at the left edge. The scale is logarithmic.
const SHORTEST: f64 = 0.01;
const LABEL: Font = Font::size(12.0);
const CURVES: [Paint; 3] = [
    Paint::stroke(palette::BLUE, 2.5),
    Paint::stroke(palette::RED, 1.5),
    Paint::stroke(palette::GREY, 1.5).dashed(),
];

fn main() -> Result<(), Box<dyn Error>> {
    let tables = Vec::from_iter(env::args().skip(1));
    let mut picture = Picture::new(SIZE.0 * tables.len() as f64, SIZE.1);
    for (number, table) in tables.iter().enumerate() {
        let title = Path::new(table).file_stem().unwrap_or_default().to_string_lossy();
        picture.place((SIZE.0 * number as f64, 0.0), &plot(&title, &fs::read_to_string(table)?));
    }
    print!("{}", picture.to_svg());
    Ok(())
}

fn plot(title: &str, table: &str) -> Picture {
    let mut rows = table.lines().map(|row| Vec::from_iter(row.split('\t').skip(2)));
    let (names, rows) = (rows.next().unwrap_or_default(), Vec::from_iter(rows));
    let cells = rows.iter().flatten().filter_map(|cell| cell.trim_start_matches('>').parse().ok());
    let limit = cells.fold(1.0, f64::max);
    let x = |time: f64| LEFT + (RIGHT - LEFT) * (time / SHORTEST).max(1.0).log(limit / SHORTEST);
    let y = |count: usize| BOTTOM - (BOTTOM - TOP) * count as f64 / rows.len().max(1) as f64;

    let (mut picture, grid) = (Picture::new(SIZE.0, SIZE.1), Paint::stroke(palette::LIGHT, 1.0));
    let middle = (LEFT + RIGHT) / 2.0;
    picture.text((middle, 20.0), &format!("{title}: files solved of {}", rows.len()), LABEL.bold());
    picture.text((middle, BOTTOM + 34.0), "CPU seconds for each file", LABEL);
    for time in [SHORTEST, 0.1, 1.0, limit] {
        picture.line([(x(time), TOP), (x(time), BOTTOM)], grid);
        picture.text((x(time), BOTTOM + 14.0), &time.to_string(), LABEL);
    }
    for count in (0..=rows.len()).step_by((rows.len() / 7).max(1).next_multiple_of(5)) {
        picture.line([(LEFT, y(count)), (RIGHT, y(count))], grid);
        picture.text((LEFT - 6.0, y(count)), &count.to_string(), LABEL.right_aligned());
    }
    for ((column, name), paint) in names.iter().enumerate().zip(CURVES) {
        let mut times: Vec<f64> = rows.iter().filter_map(|r| r.get(column)?.parse().ok()).collect();
        times.sort_by(f64::total_cmp);
        let steps = times.iter().enumerate().flat_map(|(n, &t)| [(x(t), y(n)), (x(t), y(n + 1))]);
        picture.line(steps.chain([(RIGHT, y(times.len()))]), paint);
        let row = BOTTOM - 50.0 + 17.0 * column as f64;
        picture.line([(RIGHT - 170.0, row), (RIGHT - 145.0, row)], paint);
        picture.text(
            (RIGHT - 138.0, row),
            &format!("{name}: {}", times.len()),
            LABEL.left_aligned(),
        );
    }
    picture
}
