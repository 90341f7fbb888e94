//! Lemma 4.2: White's shenanigans lose.

use avoider_enforcer::arbitrary;
use proptest::prelude::*;
use reductions::{Gk, lemmas::lemma_4_2};
use solver_engine::Budget;

use super::{game, small_families};

#[test]
fn holds_for_every_family_on_up_to_three_cells() {
    for game in small_families() {
        assert_eq!(lemma_4_2(&Gk::new(&game).unwrap(), &Budget::new()), Ok(None));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn holds_for_random_games_at_and_above_the_bound(game in arbitrary::game(4..=6, 0..=5), more in 2..=4_usize) {
        let gk = Gk::with_k(&game, game.cells().len() + more)?;
        prop_assert_eq!(lemma_4_2(&gk, &Budget::new())?, None);
    }
}

#[test]
fn fails_with_k_equal_to_the_number_of_cells() {
    let gk = Gk::with_k(&game("cells: a b\n{}"), 2).unwrap();
    assert!(lemma_4_2(&gk, &Budget::new()).unwrap().is_some());
}
