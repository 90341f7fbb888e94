//! Solves a checkerboard with a black corner on one thread.
//!
//! `cargo run --release -p paintbucket-core --example checkerboard -- ROWS COLUMNS FIRST [MIB [SEED]]`
//!
//! With a seed the move order is perturbed, so that a second run confirms the first.

use std::{env, error::Error};

use paintbucket_core::{Grid, Paintbucket, PaintbucketGuide};
use solver_engine::{Game, Notation, Solver, Table, text::player_named};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = env::args().skip(1).collect();
    let [rows, columns, first, rest @ ..] = &args[..] else {
        return Err("expected ROWS COLUMNS FIRST [MIB [SEED]]".into());
    };
    let first = player_named(first, ["black", "white"]).ok_or("expected black or white")?;
    let game =
        Paintbucket::new(Grid::checkerboard(rows.parse()?, columns.parse()?)?).with_first(first);
    let mib = rest.first().map_or(Ok(Table::DEFAULT_MIB), |mib| mib.parse())?;
    let seed = rest.get(1).map(|seed| seed.parse()).transpose()?;
    let guide = seed.into_iter().fold(PaintbucketGuide::new(), PaintbucketGuide::shuffled);
    let solution = Solver::with_guide(&game, guide).table(&Table::with_mib(mib)?).solve()?;
    let winner = game.outcome_name(solution.outcome);
    let mv = solution.best_move.map(|mv| format!(" by {}", game.write_move(&game.start(), mv)));
    let (nodes, elapsed) = (solution.stats.nodes, solution.stats.elapsed);
    println!("{winner} wins{}: {nodes} nodes, {elapsed:.2?}", mv.unwrap_or_default());
    Ok(())
}
