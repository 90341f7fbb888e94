//! Property-tests Theorem 4.1 of the Paintbucket paper on random avoider-enforcer games.

use proptest::{
    prop_assert_eq,
    test_runner::{Config, RngSeed, TestRunner},
};
use reductions::lemmas;
use solver_engine::Budget;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    TestRunner::new(config).run(&avoider_enforcer::arbitrary::game(0..=4, 0..=4), |game| {
        prop_assert_eq!(lemmas::theorem_4_1(&game, &Budget::new())?, None);
        Ok(())
    })?;
    println!("no counterexample");
    Ok(())
}
