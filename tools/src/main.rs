//! Trains the networks that order a game's moves, and prints their `weights.rs`.
//!
//! ```sh
//! RUSTFLAGS=-Ctarget-cpu=native cargo run --release -p pspace-tools atropos > weights.rs
//! mv weights.rs crates/atropos/src/guide/dense/
//! ```
//!
//! Each round searches boards with the networks so far, measures what other moves would have cost,
//! and fits new networks. Everything is seeded, and the first round starts from a guess of two or
//! three weights, not from the shipped ones.

mod atropos;
mod fit;
mod paintbucket;
mod samples;

use samples::Sample;
use solver_engine::network::Unit;

const SEED: u64 = 1;
const COMMAND: &str = "RUSTFLAGS=-Ctarget-cpu=native cargo run --release -p pspace-tools";

/// With the names of their constants.
type Networks = [(&'static str, Vec<Unit>); 3];

/// The samples of the last two rounds. A table favours the order that filled it, so one round alone
/// would mislead.
#[derive(Default)]
struct Rounds {
    samples: Vec<Sample>,
    of_last_round: usize,
}

impl Rounds {
    /// Starts a round, and calls `draw` until it has `count` samples.
    fn collect(&mut self, count: usize, mut draw: impl FnMut(&mut Vec<Sample>)) -> &[Sample] {
        self.samples.drain(..self.samples.len() - self.of_last_round);
        let kept = self.samples.len();
        while self.samples.len() < kept + count {
            draw(&mut self.samples);
        }
        self.of_last_round = self.samples.len() - kept;
        eprintln!("fitting to {} samples", self.samples.len());
        &self.samples
    }
}

fn main() -> Result<(), &'static str> {
    let (game, rng) = (std::env::args().nth(1), &mut fastrand::Rng::with_seed(SEED));
    let game = game.unwrap_or_default();
    let networks = match &game[..] {
        "atropos" => atropos::networks(rng),
        "paintbucket" => paintbucket::networks(paintbucket::grid, rng),
        "paintbucket-graphs" => paintbucket::networks(paintbucket::graph, rng),
        _ => return Err("expected `atropos`, `paintbucket` or `paintbucket-graphs`"),
    };
    println!("//! The weights of the networks that order moves, made with seed {SEED} by:");
    println!("//!\n//! `{COMMAND} {game}`\n\nuse solver_engine::network::Unit;");
    for (name, units) in networks {
        println!("\n#[rustfmt::skip]\npub(super) const {name}: &[Unit] = &[");
        units.iter().for_each(|unit| println!("    {unit:?},"));
        println!("];");
    }
    Ok(())
}
