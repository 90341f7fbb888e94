//! Remark 2.3: the avoider may be taken to start, and the number of cells to be even.

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use proptest::prelude::*;
use reductions::{AvoiderFirst, Composed, EvenCells, Reduction, lemmas::remark_2_3};
use solver_engine::Budget;

use super::{game, small_games};
use crate::opponents::{series, winner};

fn both_steps(game: &AvoiderEnforcer) -> Composed<AvoiderFirst, EvenCells> {
    AvoiderFirst::new(game).unwrap().then(EvenCells::new).unwrap()
}

#[test]
fn holds_for_every_family_on_up_to_three_cells() {
    for game in small_games() {
        assert_eq!(remark_2_3(&both_steps(&game), &Budget::new()), Ok(None));
    }
}

proptest! {
    #[test]
    fn holds_for_random_games(game in arbitrary::game(4..=8, 0..=10)) {
        prop_assert_eq!(remark_2_3(&both_steps(&game), &Budget::new())?, None);
    }

    /// The one node allowed is for seeing that the avoider has claimed the set {c'}.
    #[test]
    fn strategies_carry_over_whatever_the_opponent_does(game in arbitrary::game(3..=8, 1..=8)) {
        prop_assert_eq!(series(&both_steps(&game), winner(&game), Budget::new().max_nodes(1), 20, 1).won, 20);
    }
}

#[test]
fn the_steps_fail_in_the_wrong_order() {
    let steps = EvenCells::new(&game("first: enforcer\ncells: a")).unwrap().then(AvoiderFirst::new);
    let counterexample = remark_2_3(&steps.unwrap(), &Budget::new()).unwrap().unwrap();
    assert_eq!(counterexample.fault(), "the avoider wins, but after the steps the enforcer does");
}

#[test]
fn either_step_alone_can_leave_the_work_undone() {
    let odd = AvoiderFirst::new(&game("cells: a")).unwrap();
    let late = EvenCells::new(&game("first: enforcer\ncells: a b")).unwrap();
    for found in [remark_2_3(&odd, &Budget::new()), remark_2_3(&late, &Budget::new())] {
        assert!(found.unwrap().unwrap().fault().starts_with("after the steps the enforcer starts"));
    }
}

#[test]
fn the_extra_cells_get_new_names() {
    let steps = both_steps(&game("first: enforcer\ncells: c d\nc d"));
    assert_eq!(steps.target(), &game("first: avoider\ncells: c d c' c''\nc d\nc''"));
}
