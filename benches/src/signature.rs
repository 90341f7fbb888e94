//! Node counts of small searches on one thread. They change when a search does, and not otherwise.
//!
//! `tests/signature.rs` pins each of them.

use solver_engine::{Game, Guided, Solver, Table};

use crate::{Result, games};

fn nodes<G: Guided>(game: &G, mib: usize) -> Result<u64> {
    Ok(Solver::new(game).table(&Table::with_mib(mib)?).solve()?.stats.nodes)
}

/// Paintbucket in machine words, with a table small enough to overflow.
pub fn paintbucket_square() -> Result<u64> {
    nodes(&games::checkerboard(7, 7), 1)
}

/// Paintbucket with too many groups for machine words.
pub fn paintbucket_strip() -> Result<u64> {
    nodes(&games::checkerboard(1, 140), 16)
}

/// Atropos on an empty board.
pub fn atropos() -> Result<u64> {
    nodes(&games::empty_atropos(6, "1"), 16)
}

/// Avoider-enforcer on a symmetric family.
pub fn avoider_enforcer() -> Result<u64> {
    nodes(&games::triangles(7), 16)
}

/// The sum of the four searches above, which the command `signature` prints.
pub fn total() -> Result<u64> {
    Ok(paintbucket_square()? + paintbucket_strip()? + atropos()? + avoider_enforcer()?)
}

/// The formula game on the engine, over several formulas since one may be trivial.
pub fn formula_game() -> Result<u64> {
    (0..4).map(|seed| nodes(&games::formula(50, 140, seed), 16)).sum()
}

/// The winner of Flag Coloring.
pub fn flag_coloring() -> Result<u64> {
    nodes(&games::flag(4, 5), 16)
}

/// The Grundy value of Flag Coloring.
pub fn grundy() -> Result<u64> {
    let game = games::flag(4, 4);
    let mut solver = Solver::new(&game).table(&Table::with_mib(16)?);
    solver.grundy(&game.start())?;
    Ok(solver.stats().nodes)
}
