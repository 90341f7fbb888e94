//! Trains the networks that order Paintbucket's moves, and prints their `weights.rs`. It takes about
//! 25 minutes.
//!
//! ```sh
//! RUSTFLAGS=-Ctarget-cpu=native \
//!     cargo run --release -p pspace-tools --bin train-paintbucket > weights.rs
//! mv weights.rs crates/paintbucket-core/src/guide/dense/
//! ```
//!
//! Each round searches boards with the networks so far, measures what other moves would have cost,
//! and fits new networks. Everything is seeded, and the first round starts from three weights, not
//! from the shipped ones.

mod boards;
mod fit;
mod samples;

use std::ops::RangeInclusive;

use paintbucket_core::train::{FEATURES, Order, Unit};
use samples::Sample;

const SEED: u64 = 1;
const COMMAND: &str =
    "RUSTFLAGS=-Ctarget-cpu=native cargo run --release -p pspace-tools --bin train-paintbucket";

/// For each round: the groups of its boards, its samples, and its steps of fitting.
const ROUNDS: [(RangeInclusive<u32>, usize, usize); 4] = [
    (26..=36, 30_000, 2_000),
    (36..=46, 100_000, 5_000),
    (44..=56, 400_000, 10_000),
    (46..=58, 600_000, 40_000),
];

fn of_sizes(samples: &[Sample], sizes: RangeInclusive<u32>) -> Vec<&Sample> {
    samples.iter().filter(|sample| sizes.contains(&sample.size)).collect()
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(SEED);
    let silent: Unit = [0; FEATURES + 1];
    let mut guess = silent;
    (guess[4], guess[7], guess[11], guess[FEATURES]) = (30, 80, -100, 5000);
    let mut networks = std::array::from_fn(|_| vec![guess, silent, silent, silent]);

    let (mut samples, mut of_last_round) = (Vec::new(), 0);
    for (sizes, count, steps) in ROUNDS {
        // A table favours the order that filled it, so the round before counts too.
        samples.drain(..samples.len() - of_last_round);
        let (kept, order) = (samples.len(), Order::new(networks));
        while samples.len() < kept + count {
            samples::draw(&boards::draw(&sizes, &mut rng), &order, &mut rng, &mut samples);
        }
        of_last_round = samples.len() - kept;
        networks = [
            fit::network::<8>(&of_sizes(&samples, 0..=24), steps, &mut rng),
            fit::network::<32>(&of_sizes(&samples, 18..=40), steps, &mut rng),
            fit::network::<64>(&of_sizes(&samples, 22..=99), steps, &mut rng),
        ];
        eprintln!("fitted to {} samples", samples.len());
    }

    println!("//! The weights of the networks that order moves, made with seed {SEED} by:");
    println!("//!\n//! `{COMMAND}`\n\nuse super::network::Unit;");
    for (name, units) in ["SMALL", "MIDDLE", "LARGE"].iter().zip(&networks) {
        println!("\n#[rustfmt::skip]\npub(super) const {name}: &[Unit] = &[");
        units.iter().for_each(|unit| println!("    {unit:?},"));
        println!("];");
    }
}
