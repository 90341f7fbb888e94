//! Remark 2.2: the two descriptions of the game are equivalent.

use avoider_enforcer::arbitrary;
use proptest::prelude::*;
use reductions::lemmas::remark_2_2;
use solver_engine::{Budget, Error};

use super::{game, small_games};

#[test]
fn holds_for_every_family_on_up_to_three_cells() {
    small_games().for_each(|game| assert_eq!(remark_2_2(&game, &Budget::new()), Ok(None)));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn holds_for_random_games(game in arbitrary::game(4..=7, 0..=8)) {
        prop_assert_eq!(remark_2_2(&game, &Budget::new())?, None);
    }
}

/// The remark ends with the family {∅}, but an indexed family may hold several empty sets.
#[test]
fn sets_that_become_equal_stay_apart() {
    let start = game("cells: a\na\n{}");
    let end = start.after(start.cell_named("a").unwrap()).unwrap();
    assert_eq!(end, game("first: enforcer\ncells:\n{}\n{}"));
}

#[test]
fn each_colouring_costs_a_node() {
    let check = |nodes| remark_2_2(&game("cells: a b\na"), &Budget::new().max_nodes(nodes));
    assert_eq!([check(4), check(5)], [Err(Error::NodeLimit.into()), Ok(None)]);
}
