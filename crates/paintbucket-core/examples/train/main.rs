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

use dense::{Knowledge, features::FEATURES, network::Unit};

/// Millions of nodes spent on samples of each size, and the largest size, in each round.
const ROUNDS: [(u64, u32); 3] = [(1, 30), (4, 38), (14, 46)];
/// The units of the network for at most 16 groups a side, and of the one for more.
const UNITS: [usize; 2] = [8, 32];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut guess: Unit = [0; FEATURES + 1];
    (guess[4], guess[7], guess[11], guess[FEATURES]) = (30, 80, -100, 5000);
    let first = vec![guess, [0; FEATURES + 1]];
    let mut knowledge =
        Knowledge { leaf_lemma: true, networks: [first.clone().into(), first.into()] };

    let mut samples = Vec::new();
    for (millions, largest) in ROUNDS {
        for size in (12..=largest).step_by(2) {
            samples.extend(samples::draw(size, millions * 1_000_000, &knowledge, &mut rng)?);
        }
        let small: Vec<_> = samples.iter().filter(|sample| sample.fits_16).collect();
        let large: Vec<_> = samples.iter().filter(|sample| sample.size >= 22).collect();
        knowledge.networks = [(small, UNITS[0]), (large, UNITS[1])]
            .map(|(samples, units)| fit::network(samples, units, &mut rng).into());
        eprintln!("{} samples, {:?}", samples.len(), knowledge.networks);
    }

    println!("//! Written by the `train` example.\n\nuse super::network::Unit;");
    for (name, units) in ["SMALL", "LARGE"].into_iter().zip(&knowledge.networks) {
        println!("\n#[rustfmt::skip]\npub(super) const {name}: &[Unit] = &[");
        units.iter().for_each(|unit| println!("    {unit:?},"));
        println!("];");
    }
    Ok(())
}
