//! Lemma 4.3: Black's shenanigans lose.

use avoider_enforcer::arbitrary;
use proptest::prelude::*;
use reductions::{Gk, Reduction, Role, lemmas::lemma_4_3};
use solver_engine::{Budget, Solver};

use super::{game, small_families};

#[test]
fn holds_for_every_family_on_up_to_three_cells() {
    for game in small_families() {
        assert_eq!(lemma_4_3(&Gk::new(&game).unwrap(), &Budget::new()), Ok(None));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn holds_for_random_games_at_and_above_the_bound(game in arbitrary::game(4..=6, 0..=5), more in 2..=4_usize) {
        let gk = Gk::with_k(&game, game.cells().len() + more)?;
        prop_assert_eq!(lemma_4_3(&gk, &Budget::new())?, None);
    }
}

#[test]
fn fails_with_k_equal_to_the_number_of_cells() {
    let gk = Gk::with_k(&game("cells: a b\n{}"), 2).unwrap();
    assert!(lemma_4_3(&gk, &Budget::new()).unwrap().is_some());
}

#[test]
fn needs_a_set() {
    let gk = Gk::new(&game("cells:")).unwrap();
    let only_move = Solver::plain(gk.target()).solve().unwrap().best_move.unwrap();
    assert_eq!(gk.role(only_move), Some(Role::S));
}
