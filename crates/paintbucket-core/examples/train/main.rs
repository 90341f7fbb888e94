//! Trains the networks that order moves, and prints `src/dense/weights.rs`.
//!
//! ```sh
//! cargo run --release -p paintbucket-core --features train --example train > weights.rs
//! ```
//!
//! Each round draws positions as a proof would meet them, measures the proof that follows each
//! move, and fits the networks to prefer the small ones. Then they are tuned on node counts.
//! Everything is seeded, and the first round starts from three weights, not from the shipped ones.
//! Those only guard the last step, `better_for_openings`.

#[allow(dead_code, unused_imports, reason = "the trainer needs only part of the search")]
#[path = "../../src/dense/mod.rs"]
mod dense;
mod fit;
mod polish;
mod samples;

use std::ops::RangeInclusive;

use dense::{Knowledge, features::FEATURES, network::Unit};
use paintbucket_core::{Colour, Grid};
use polish::{difficulty, polish};
use samples::Sample;

/// Millions of nodes spent on samples of each size, and the largest size, in each round.
const ROUNDS: [(u64, u32); 3] = [(1, 30), (3, 42), (14, 46)];
/// For each network: its name, its units, and the sizes that it learns from.
const NETWORKS: [(&str, usize, RangeInclusive<u32>); 3] =
    [("SMALL", 8, 0..=23), ("MIDDLE", 16, 18..=99), ("LARGE", 4, 28..=99)];
const POLISHING_STEPS: usize = 600;

/// Checkerboards that no benchmark uses.
const TRIALS: [(usize, usize); 13] = [
    (7, 7),
    (6, 8),
    (4, 12),
    (5, 10),
    (4, 13),
    (3, 18),
    (6, 9),
    (5, 11),
    (7, 8),
    (3, 19),
    (5, 12),
    (6, 10),
    (7, 9),
];

/// The network for the largest positions extrapolates, which few fits do well. So a new one must
/// beat the shipped one to replace it.
fn better_for_openings(new: Knowledge) -> Result<Knowledge, Box<dyn std::error::Error>> {
    let mut trials = Vec::new();
    for (rows, columns) in TRIALS {
        trials.push(samples::start(&Grid::checkerboard(rows, columns)?, Colour::Black));
    }
    let mut shipped = new.clone();
    shipped.networks[2] = Knowledge::default().networks[2].clone();
    let [with_new, with_shipped] =
        [&new, &shipped].map(|knowledge| difficulty(&trials, knowledge, 8_000_000));
    let (with_new, with_shipped) = (with_new?.exp(), with_shipped?.exp());
    eprintln!("{with_new:.0} nodes, against {with_shipped:.0} with the shipped network");
    Ok(if with_new < with_shipped { new } else { shipped })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut guess: Unit = [0; FEATURES + 1];
    (guess[4], guess[7], guess[11], guess[FEATURES]) = (30, 80, -100, 5000);
    let silent: Unit = [0; FEATURES + 1];
    let networks = std::array::from_fn(|_| vec![guess, silent, silent, silent].into());
    let mut knowledge = Knowledge { leaf_lemma: true, networks };

    let mut samples = Vec::new();
    let fit = |samples: &[Sample], tier: usize, rng: &mut _| {
        let (_, units, sizes) = &NETWORKS[tier];
        let samples = Vec::from_iter(samples.iter().filter(|sample| sizes.contains(&sample.size)));
        fit::network(&samples, *units, rng).into()
    };
    for (millions, largest) in ROUNDS {
        for size in (12..=largest).step_by(2) {
            samples.extend(samples::draw(size, millions * 1_000_000, &knowledge, &mut rng)?);
        }
        knowledge.networks = std::array::from_fn(|tier| fit(&samples, tier, &mut rng));
        eprintln!("{} samples", samples.len());
    }

    let [_, spreads] = fit::statistics(&Vec::from_iter(&samples));
    let mut knowledge = polish(&knowledge, &[0, 1], POLISHING_STEPS, &spreads, &mut rng)?;
    // The largest positions take too long, so their network is tuned in the middle one's place.
    let mut stand_in = knowledge.clone();
    stand_in.networks.swap(1, 2);
    let stand_in = polish(&stand_in, &[1], POLISHING_STEPS / 2, &spreads, &mut rng)?;
    knowledge.networks[2] = stand_in.networks[1].clone();
    let knowledge = better_for_openings(knowledge)?;

    println!("//! Written by the `train` example.\n\nuse super::network::Unit;");
    for ((name, ..), units) in NETWORKS.iter().zip(&knowledge.networks) {
        println!("\n#[rustfmt::skip]\npub(super) const {name}: &[Unit] = &[");
        units.iter().for_each(|unit| println!("    {unit:?},"));
        println!("];");
    }
    Ok(())
}
