//! One timed search, and a row that compares two.

use std::time::Instant;

use pspace_benches::Result;
use solver_engine::{Guided, Notation, Solver, Table};

pub(crate) struct Run {
    pub winner: String,
    pub nodes: u64,
    pub seconds: f64,
}

/// The time includes making and freeing the table, which the baselines leave out of theirs.
pub(crate) fn solve<G: Guided + Notation>(game: &G, threads: usize, mib: usize) -> Result<Run> {
    let started = Instant::now();
    let solution = Solver::new(game).threads(threads).table(&Table::with_mib(mib)?).solve()?;
    let (winner, nodes) = (game.outcome_name(solution.outcome).to_owned(), solution.stats.nodes);
    Ok(Run { winner, nodes, seconds: started.elapsed().as_secs_f64() })
}

/// Prints a row, and returns how many times as fast `ours` is.
pub(crate) fn compare(name: &str, ours: &Run, other: &Run) -> Result<f64> {
    let ratio = other.seconds / ours.seconds;
    print!("{name:<28} {:<10} {:>12} nodes {:>8.3} s", ours.winner, ours.nodes, ours.seconds);
    println!("   against {:>12} nodes {:>8.3} s {ratio:>7.2}x", other.nodes, other.seconds);
    if ours.winner == other.winner { Ok(ratio) } else { Err("the winners differ".into()) }
}

pub(crate) fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
