//! The engine against itself, with more workers or less memory.

use pspace_benches::{Result, games};
use solver_engine::{Guided, Notation};

use crate::{
    lock_step::row,
    run::{compare, geometric_mean, solve},
};

fn two_threads(name: &str, game: &(impl Guided + Notation)) -> Result<()> {
    compare(name, &solve(game, 2, 1024)?, &solve(game, 1, 1024)?).map(drop)
}

pub(crate) fn threads() -> Result<()> {
    two_threads("checkerboard 8x9", &games::checkerboard(8, 9))?;
    two_threads("Atropos 8", &games::empty_atropos(8, "1"))?;
    two_threads("52 sets of 24 cells", &games::hypergraph(24, 52, 0))
}

pub(crate) fn lock_step(workers: &[usize]) -> Result<()> {
    let rows = [
        row("checkerboard 8x9", &games::checkerboard(8, 9), workers)?,
        row("Atropos 8", &games::empty_atropos(8, "1"), workers)?,
        row("52 sets of 24 cells", &games::hypergraph(24, 52, 0), workers)?,
    ];
    for (column, workers) in workers.iter().enumerate() {
        println!(
            "{workers} workers: {:.1}x",
            geometric_mean(&rows.each_ref().map(|row| row[column]))
        );
    }
    Ok(())
}

pub(crate) fn memory() -> Result<()> {
    let game = games::checkerboard(8, 8);
    compare("checkerboard 8x8", &solve(&game, 1, 256)?, &solve(&game, 1, 8)?).map(drop)
}
