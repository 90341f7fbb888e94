//! Solves a standard empty board on one thread.
//!
//! `cargo run --release -p atropos --example empty_board -- SIZE K [MIB [SEED]]`
//!
//! With a seed the move order is perturbed, so that a second run confirms the first.

use std::{env, error::Error};

use atropos::{Atropos, AtroposGuide, Board};
use solver_engine::{Notation, Solver, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = env::args().skip(1).collect();
    let [size, k, rest @ ..] = &args[..] else { return Err("expected SIZE K [MIB [SEED]]".into()) };
    let game = Atropos::new(Board::standard(size.parse()?)?, k.parse()?);
    let mib = rest.first().map_or(Ok(Table::DEFAULT_MIB), |mib| mib.parse())?;
    let seed = rest.get(1).map(|seed| seed.parse()).transpose()?;
    let guide = seed.map_or_else(AtroposGuide::default, |seed| AtroposGuide::new().shuffled(seed));
    let solution = Solver::with_guide(&game, guide).table(&Table::with_mib(mib)?).solve()?;
    let winner = game.outcome_name(solution.outcome);
    let mv = solution.best_move.map(|mv| format!(" by {mv}")).unwrap_or_default();
    println!("{winner} wins{mv}: {} nodes, {:.2?}", solution.stats.nodes, solution.stats.elapsed);
    Ok(())
}
