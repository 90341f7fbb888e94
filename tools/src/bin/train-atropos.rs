//! Makes the weights of Atropos's move order by hill climbing on node counts, and prints the rows of
//! `crates/atropos/src/guide/dense/weights.rs`. Each row takes minutes.
//!
//! `cargo run --release -p pspace-tools --bin train-atropos`
//!
//! It sees only boards with random boundaries, but its first guess for k = 1 was fitted to the
//! standard boards of sizes 6 and 7.

use std::error::Error;

use atropos::{
    Atropos, Reach,
    arbitrary::random_board,
    train::{Weights, nodes},
};
use fastrand::Rng;

const SEED: u64 = 1;
/// A step is kept if it saves at least this share of the nodes.
const MIN_GAIN: f64 = 0.01;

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
    (loss < -MIN_GAIN * games.len() as f64).then_some(counts)
}

/// Climbs from `weights` on 16 boards, each with one of these sizes and numbers of empty nodes.
fn climb(
    reach: Reach,
    shapes: [(u32, usize); 2],
    mut weights: Weights,
) -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(SEED);
    let boards =
        shapes.iter().cycle().take(16).map(|&(size, empty)| random_board(size, empty, &mut rng));
    let games: Vec<_> = boards
        .map(|board| Ok(Atropos::new(board?, reach)))
        .collect::<Result<_, atropos::Error>>()?;
    let mut best = better(&games, weights, &[u64::MAX; 16]).ok_or("the first search failed")?;
    eprintln!("k = {reach}: {weights:?} {best:?}");
    for step in [16, 8, 16] {
        // The first weight sets the scale.
        for index in 1..weights.len() {
            for change in [step, -step] {
                let mut trial = weights;
                trial[index] += change;
                if let Some(counts) = better(&games, trial, &best) {
                    (weights, best) = (trial, counts);
                    eprintln!("k = {reach}: {weights:?} {} nodes", best.iter().sum::<u64>());
                    break;
                }
            }
        }
    }
    println!("    {weights:?},");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let fitted = [16, 0, 24, 72, 8, 48, -16, -8, -16, 16, 24, -48, 0, 0, 0, -8, 4];
    let fewest_replies = [16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    climb(Reach::ADJACENT, [(7, 23), (8, 23)], fitted)?;
    climb(Reach::new(2)?, [(5, 15), (6, 16)], fewest_replies)?;
    climb(Reach::UNLIMITED, [(6, 17), (7, 17)], fewest_replies)
}
