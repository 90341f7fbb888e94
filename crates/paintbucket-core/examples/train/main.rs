//! Trains the networks that order moves, and prints `src/dense/weights.rs`.
//!
//! ```sh
//! cargo run --release -p paintbucket-core --example train > weights.rs
//! ```
//!
//! Each round draws positions as a proof would meet them, measures the proof that follows each
//! move, and fits the networks to prefer the small ones. Everything is seeded, and the first round
//! starts from three weights, not from the shipped ones.

#[allow(dead_code, unused_imports, reason = "the trainer needs only part of the search")]
#[path = "../../src/dense/mod.rs"]
mod dense;
mod fit;
mod samples;

use std::ops::RangeInclusive;

use dense::{Knowledge, features::FEATURES, network::Unit};
use samples::{GAME, Position, Sample};
use solver_engine::{Budget, Solver};

/// Millions of nodes spent on samples of each size, and the largest size, in each round.
const ROUNDS: [(u64, u32); 3] = [(1, 30), (3, 42), (14, 48)];
/// For each network: its name, its units, and the sizes that it learns from.
const NETWORKS: [(&str, usize, RangeInclusive<u32>); 3] =
    [("SMALL", 8, 0..=23), ("MIDDLE", 24, 18..=99), ("LARGE", 4, 28..=99)];
/// The network for the largest positions extrapolates, so the best of this many fits is kept.
const CANDIDATES: usize = 6;

/// The mean logarithm of the nodes that `positions` take.
fn difficulty(positions: &[Position], knowledge: &Knowledge) -> f64 {
    let nodes = |position| {
        let budget = Budget::new().max_nodes(1_000_000);
        let mut solver = Solver::with_guide(&GAME, knowledge.clone()).budget(budget);
        _ = solver.outcome(position);
        (solver.stats().nodes as f64 + 10_000.0).ln()
    };
    positions.iter().map(nodes).sum::<f64>() / positions.len() as f64
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut guess: Unit = [0; FEATURES + 1];
    (guess[4], guess[7], guess[11], guess[FEATURES]) = (30, 80, -100, 5000);
    let networks = std::array::from_fn(|_| vec![guess, [0; FEATURES + 1]].into());
    let mut knowledge = Knowledge { leaf_lemma: true, networks };

    let mut samples = Vec::new();
    let fit = |samples: &[Sample], tier: usize, rng: &mut _| {
        let (_, units, sizes) = &NETWORKS[tier];
        fit::network(
            samples.iter().filter(|sample| sizes.contains(&sample.size)).collect(),
            *units,
            rng,
        )
        .into()
    };
    for (millions, largest) in ROUNDS {
        for size in (12..=largest).step_by(2) {
            samples.extend(samples::draw(size, millions * 1_000_000, &knowledge, &mut rng)?);
        }
        knowledge.networks = std::array::from_fn(|tier| fit(&samples, tier, &mut rng));
        eprintln!("{} samples", samples.len());
    }

    let trials: Vec<_> = (0..60).map(|_| samples::opening(56, &knowledge, &mut rng)).collect();
    let mut best = (difficulty(&trials, &knowledge), knowledge.clone());
    for _ in 1..CANDIDATES {
        knowledge.networks[2] = fit(&samples, 2, &mut rng);
        let difficulty = difficulty(&trials, &knowledge);
        eprintln!("{:.0} nodes against {:.0}", difficulty.exp(), best.0.exp());
        if difficulty < best.0 {
            best = (difficulty, knowledge.clone());
        }
    }

    println!("//! Written by the `train` example.\n\nuse super::network::Unit;");
    for ((name, ..), units) in NETWORKS.iter().zip(&best.1.networks) {
        println!("\n#[rustfmt::skip]\npub(super) const {name}: &[Unit] = &[");
        units.iter().for_each(|unit| println!("    {unit:?},"));
        println!("];");
    }
    Ok(())
}
