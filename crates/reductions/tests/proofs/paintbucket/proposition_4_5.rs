//! Proposition 4.5: the same side wins, by corresponding moves.

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use proptest::prelude::*;
use reductions::{Error, Gk, lemmas::proposition_4_5};
use solver_engine::Budget;

use super::{game, small_families};

#[test]
fn holds_for_every_family_on_up_to_three_cells() {
    assert_eq!(failures(Gk::new), 0);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn holds_for_random_games_of_up_to_six_cells(game in arbitrary::game(4..=6, 1..=7)) {
        prop_assert_eq!(proposition_4_5(&Gk::new(&game)?, &Budget::new())?, None);
    }
}

fn failures(build: impl Fn(&AvoiderEnforcer) -> Result<Gk, Error>) -> usize {
    let check = |game| proposition_4_5(&build(&game).unwrap(), &Budget::new()).unwrap();
    small_families().filter_map(check).count()
}

#[track_caller]
fn assert_black_wins_wrongly(gk: Result<Gk, Error>) {
    let gk = gk.unwrap();
    let counterexample = proposition_4_5(&gk, &Budget::new()).unwrap().unwrap();
    assert!(
        counterexample.fault().ends_with("the enforcer wins the game, but black wins the graph")
    );
    assert!(!gk.is_guaranteed());
}

#[test]
fn fails_with_the_edges_as_printed() {
    assert_black_wins_wrongly(Gk::as_printed(&game("cells: a b\na\nb"), 4));
}

#[test]
fn fails_with_k_equal_to_the_number_of_cells() {
    assert_black_wins_wrongly(Gk::with_k(&game("cells: a b\n{}"), 2));
}

#[test]
fn a_graph_can_have_the_right_winner_and_other_winning_moves() {
    let gk = Gk::with_k(&game("cells: a\n{}"), 1).unwrap();
    let counterexample = proposition_4_5(&gk, &Budget::new()).unwrap().unwrap();
    let fault = "with K = 1, the winning moves should be [v1], but are [v1 w1]";
    assert_eq!(counterexample.fault(), fault);
}

/// The proofs need K ≥ |C| + 2, but the statement seems not to.
#[test]
fn holds_one_below_the_bound_on_up_to_three_cells() {
    assert_eq!(failures(|game| Gk::with_k(game, game.cells().len() + 1)), 0);
}
