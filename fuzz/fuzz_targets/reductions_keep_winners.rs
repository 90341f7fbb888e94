//! Each reduction keeps the winner.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use pspace_fuzz::{avoider_enforcer, formula};
use reductions::{
    AvoiderEnforcerToPaintbucket, QbfToAtropos, QbfToAvoiderEnforcer, lemmas::same_winner,
};
use solver_engine::Budget;

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let budget = &Budget::new();
    let counterexample = match bytes.int_in_range(0..=2)? {
        0 => same_winner(
            &AvoiderEnforcerToPaintbucket::new(&avoider_enforcer(bytes, 5)?).unwrap(),
            budget,
        ),
        1 => same_winner(&QbfToAvoiderEnforcer::new(&formula(bytes, 2)?).unwrap(), budget),
        _ => {
            let reach = atropos::Reach::new(bytes.int_in_range(2..=4)?).unwrap();
            same_winner(&QbfToAtropos::new(&formula(bytes, 2)?, reach).unwrap(), budget)
        }
    };
    assert_eq!(counterexample.unwrap(), None);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = check(&mut Unstructured::new(data));
});
