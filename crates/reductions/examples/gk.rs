//! Times the building of G_K for random games, or its solution by the general Paintbucket solver.
//!
//! `cargo run --release -p reductions --example gk -- build|solve CELLS SETS`

use std::{error::Error, time::Instant};

use avoider_enforcer::AvoiderEnforcer;
use reductions::{AvoiderEnforcerToPaintbucket, Reduction};
use solver_engine::{Notation, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["build", cells, sets] => build(cells.parse()?, sets.parse()?),
        ["solve", cells, sets] => solve(cells.parse()?, sets.parse()?),
        _ => Err("expected `build CELLS SETS` or `solve CELLS SETS`".into()),
    }
}

fn build(cells: usize, sets: usize) -> Result<(), Box<dyn Error>> {
    let game = AvoiderEnforcer::random(cells, sets, 3..=5, 0)?;
    let started = Instant::now();
    let reduction = AvoiderEnforcerToPaintbucket::new(&game)?;
    let (time, graph) = (started.elapsed(), reduction.target().board().to_graph());
    println!("{} vertices and {} edges in {time:.1?}", graph.vertex_count(), graph.edge_count());
    Ok(())
}

fn solve(cells: usize, sets: usize) -> Result<(), Box<dyn Error>> {
    for sizes in [2..=3, 3..=3, 3..=4, 3..=5, 4..=4, 4..=6] {
        for seed in 0..3 {
            let game = AvoiderEnforcer::random(cells, sets, sizes.clone(), seed)?;
            let reduction = AvoiderEnforcerToPaintbucket::new(&game)?;
            let solution = Solver::new(reduction.target()).solve()?;
            assert_eq!(solution.outcome, Solver::new(&game).solve()?.outcome);
            let (winner, stats) =
                (reduction.target().outcome_name(solution.outcome), solution.stats);
            println!(
                "sizes {sizes:?}, seed {seed}: {winner}, {} nodes, {:.2?}",
                stats.nodes, stats.elapsed
            );
        }
    }
    Ok(())
}
