//! The engine against itself, with more threads or less memory.

use pspace_benches::{Result, games::checkerboard};

use crate::run::{compare, solve};

pub(crate) fn threads() -> Result<()> {
    for (rows, columns) in [(8, 9), (4, 15), (3, 21)] {
        let (name, game) = (format!("checkerboard {rows}x{columns}"), checkerboard(rows, columns));
        compare(&name, &solve(&game, 2, 1024)?, &solve(&game, 1, 1024)?)?;
    }
    Ok(())
}

pub(crate) fn memory() -> Result<()> {
    let game = checkerboard(8, 8);
    compare("checkerboard 8x8", &solve(&game, 1, 256)?, &solve(&game, 1, 8)?).map(drop)
}
