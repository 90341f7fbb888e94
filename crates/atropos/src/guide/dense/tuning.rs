//! Makes the weights of the move order, by hill climbing on node counts.
//!
//! `cargo test --release -p atropos --lib tuning -- --ignored --nocapture`
//!
//! It sees only boards with random boundaries, but its first guess for k = 1 was fitted to the
//! standard boards of sizes 6 and 7.

use std::error::Error;

use fastrand::Rng;
use solver_engine::{Budget, Game, Solver};

use super::{Dense, Layout, State, order::Weights};
use crate::{Atropos, Reach, arbitrary::random_board, guide::Shuffle};

/// A step is kept if it saves at least this share of the nodes.
const LEAST_GAIN: f64 = 0.01;

fn nodes(game: &Atropos, weights: Weights, limit: u64) -> Option<u64> {
    let cells = game.start().cells;
    let mut layout = Layout::of_live_sites(game, &cells)?;
    layout.weights = weights;
    let start = State::new(&layout, &layout.masks(game, &cells, None), 0, Atropos::HERO);
    let dense = Dense { layout: &layout, shuffle: Shuffle::default(), start };
    let mut solver = Solver::with_guide(&dense, dense).budget(Budget::new().max_nodes(limit));
    solver.outcome(&start).ok().map(|_| solver.stats().nodes.max(1))
}

/// The node counts with `weights`, if their geometric mean beats that of `best`. A trial is given
/// up once it has clearly fallen behind.
fn better(games: &[Atropos], weights: Weights, best: &[u64]) -> Option<Vec<u64>> {
    let (mut counts, mut loss) = (Vec::new(), 0.0);
    for (game, &best) in games.iter().zip(best) {
        let count = nodes(game, weights, best.saturating_mul(5))?;
        counts.push(count);
        loss += (count as f64 / best as f64).ln();
        if loss > 0.5 {
            return None;
        }
    }
    (loss < -LEAST_GAIN * games.len() as f64).then_some(counts)
}

/// Climbs from `weights` on 16 boards, each with one of these sizes and numbers of empty nodes.
fn climb(
    reach: Reach,
    shapes: [(u32, usize); 2],
    mut weights: Weights,
) -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(1);
    let boards =
        shapes.iter().cycle().take(16).map(|&(size, empty)| random_board(size, empty, &mut rng));
    let games: Vec<_> =
        boards.map(|board| Ok(Atropos::new(board?, reach))).collect::<Result<_, crate::Error>>()?;
    let mut best = better(&games, weights, &[u64::MAX; 16]).ok_or("the first search failed")?;
    println!("k = {reach}: {weights:?} {best:?}");
    for step in [16, 8, 16] {
        // The first weight sets the scale.
        for index in 1..weights.len() {
            for change in [step, -step] {
                let mut trial = weights;
                trial[index] += change;
                if let Some(counts) = better(&games, trial, &best) {
                    (weights, best) = (trial, counts);
                    println!("k = {reach}: {weights:?} {} nodes", best.iter().sum::<u64>());
                    break;
                }
            }
        }
    }
    Ok(())
}

#[test]
#[ignore = "takes minutes"]
fn adjacent() -> Result<(), Box<dyn Error>> {
    let guess = [16, 0, 24, 72, 8, 48, -16, -8, -16, 16, 24, -48, 0, 0, 0, -8, 4];
    climb(Reach::ADJACENT, [(7, 23), (8, 23)], guess)
}

#[test]
#[ignore = "takes minutes"]
fn limited() -> Result<(), Box<dyn Error>> {
    climb(Reach::new(2)?, [(5, 15), (6, 16)], [16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
}

#[test]
#[ignore = "takes minutes"]
fn unlimited() -> Result<(), Box<dyn Error>> {
    climb(
        Reach::UNLIMITED,
        [(6, 17), (7, 17)],
        [16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    )
}
