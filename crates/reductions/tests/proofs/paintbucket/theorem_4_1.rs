//! Theorem 4.1: any avoider-enforcer game becomes a Paintbucket graph of polynomial size.

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use proptest::prelude::*;
use reductions::{Gk, lemmas};
use solver_engine::{Budget, Error};

use super::{game, small_games};

#[test]
fn holds_for_every_family_on_up_to_three_cells() {
    small_games().for_each(|game| assert_eq!(lemmas::theorem_4_1(&game, &Budget::new()), Ok(None)));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn holds_for_random_games(game in arbitrary::game(4..=9, 1..=10)) {
        prop_assert_eq!(lemmas::theorem_4_1(&game, &Budget::new())?, None);
    }
}

#[test]
fn holds_throughout_intended_play() {
    let gk = Gk::new(&AvoiderEnforcer::progressions(4, 3).unwrap()).unwrap();
    assert_eq!(lemmas::same_winner_throughout(&gk, &Budget::new()), Ok(None));
}

/// If the avoider is last, White is to move when the cells run out, and so loses.
#[test]
fn fails_without_remark_2_3() {
    let gk = Gk::new(&game("cells: a\na")).unwrap();
    let counterexample = lemmas::same_winner(&gk, &Budget::new()).unwrap().unwrap();
    assert!(!gk.is_guaranteed());
    assert_eq!(
        counterexample.fault(),
        "the source's result is enforcer, but the target's is black"
    );
}

#[test]
fn searches_and_so_needs_a_budget() {
    let result = lemmas::theorem_4_1(&game("cells: a b\na"), &Budget::new().max_nodes(0));
    assert_eq!(result, Err(Error::NodeLimit.into()));
}
