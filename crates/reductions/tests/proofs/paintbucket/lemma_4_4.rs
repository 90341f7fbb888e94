//! Lemma 4.4: intended play simulates the avoider-enforcer game.

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use proptest::prelude::*;
use reductions::{Gk, lemmas::lemma_4_4};

use super::small_families;

#[test]
fn holds_for_every_family_on_up_to_three_cells() {
    small_families().for_each(|game| assert_eq!(lemma_4_4(&Gk::new(&game).unwrap()), Ok(None)));
}

#[test]
fn holds_for_a_symmetric_game() {
    assert_eq!(lemma_4_4(&Gk::new(&AvoiderEnforcer::triangles(6).unwrap()).unwrap()), Ok(None));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn holds_for_random_games_and_any_k(game in arbitrary::game(1..=9, 0..=10), k in 0..=10_usize) {
        prop_assert_eq!(lemma_4_4(&Gk::with_k(&game, k)?)?, None);
    }
}
