//! The formats and families of boards that Paintbucket and Flag Coloring share.

use paintbucket_core::{Colour, Grid};

use crate::{Error, Family, Format, Member, Members, Result, Size};

/// Every grid of more pixels would take years.
const MAX_PIXELS_OF_EVERY_GRID: usize = 48;
/// A grid's name spells it out.
const MAX_PIXELS_OF_A_RANDOM_GRID: usize = 1 << 20;

pub(super) const FORMATS: &[Format] = &[
    Format::new("text", &[]),
    #[cfg(feature = "png")]
    Format::new("png", &["png"]),
    Format::new("pbm", &["pbm", "pgm", "ppm", "pnm"]),
    Format::new("graph6", &["g6", "graph6", "s6", "sparse6"])
        .one_per_line(&[">>graph6<<", ">>sparse6<<"]),
];

/// Decodes a picture, and hands its rows, columns and 16-bit pixels to `board`.
#[cfg(feature = "png")]
pub(super) fn read_png<T>(
    bytes: &[u8],
    board: impl FnOnce(
        usize,
        usize,
        &dyn Fn(usize, usize) -> [u16; 4],
    ) -> Result<T, paintbucket_core::Error>,
) -> Result<T> {
    let reader =
        || image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
    let damaged = |error| Error::instance(format!("the picture is damaged or cut short: {error}"));
    let (columns, rows) = reader().into_dimensions().map_err(damaged)?;
    let (rows, columns) = (rows as usize, columns as usize);
    Grid::check_size(rows, columns).map_err(Error::instance)?;
    let picture = reader().decode().map_err(damaged)?.into_rgba16();
    let pixel = |row, column| picture[(column as u32, row as u32)].0;
    board(rows, columns, &pixel).map_err(Error::instance)
}

/// The grids of a family, each made a game by `new`.
pub(super) fn members<G: 'static>(
    family: &Family,
    new: fn(Grid) -> G,
) -> Result<Option<Members<G>>> {
    let pixels = |size: Size| Grid::check_size(size.rows, size.columns).map_err(Error::instance);
    // A grid is named by its rows, such as `BWB/WWB`.
    let named = move |grid: Result<Grid, paintbucket_core::Error>| -> Result<Member<G>> {
        let grid = grid.map_err(Error::instance)?;
        let name = grid.to_string().trim_end().replace('\n', "/");
        Ok((name, Box::new(move || Ok(new(grid.clone())))))
    };
    Ok(Some(match *family {
        Family::Checkerboards(size @ Size { rows, columns }) => {
            pixels(size)?;
            let board = move |r, c| -> Result<Member<G>> {
                let build = move || Grid::checkerboard(r, c).map(new).map_err(Error::instance);
                Ok((format!("{r}x{c}"), Box::new(build)))
            };
            // A board and its transpose are the same game, so only the wider is listed.
            let (rows, columns) = (rows.min(columns), rows.max(columns));
            Box::new((1..=rows).flat_map(move |r| (r..=columns).map(move |c| board(r, c))))
        }
        Family::Grids(size @ Size { rows, columns }) => {
            let pixels = pixels(size)?;
            let message =
                format!("there are 2^{pixels} grids of that size; take a sample with --random");
            Error::unless(pixels <= MAX_PIXELS_OF_EVERY_GRID, message)?;
            Box::new((0..1_u64 << pixels).map(move |bits| {
                let is_black = |r, c| bits >> (pixels - 1 - r * columns - c) & 1 == 0;
                named(Grid::from_fn(rows, columns, |r, c| Colour::black_if(is_black(r, c))))
            }))
        }
        Family::RandomGrids { size: size @ Size { rows, columns }, count, seed } => {
            let most = MAX_PIXELS_OF_A_RANDOM_GRID;
            let message = format!("a random grid of a census may have at most {most} pixels");
            Error::unless(pixels(size)? <= most, message)?;
            let mut rng = fastrand::Rng::with_seed(seed);
            Box::new((0..count).map(move |_| named(Grid::noisy(rows, columns, 0.5, rng.u64(..)))))
        }
        _ => return Ok(None),
    }))
}
