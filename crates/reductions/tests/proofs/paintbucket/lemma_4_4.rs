//! Lemma 4.4: intended play simulates the avoider-enforcer game.

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use proptest::prelude::*;
use reductions::{Gk, Reduction, Role, lemmas::lemma_4_4};

use super::{game, small_families};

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

/// After the avoider's claim of `a`, both sets are {b}, and each keeps its cluster.
#[test]
fn fails_if_equal_sets_are_merged_or_k_shrinks() {
    let gk = Gk::with_k(&game("cells: a b\na b\nb"), 4).unwrap();
    let u1 = gk.vertex(Role::U(gk.source().cell(0).unwrap())).unwrap();
    let after = gk.target().board().to_graph().flipped(u1).unwrap().contracted();
    let size =
        |text, k| Gk::with_k(&game(text), k).unwrap().target().board().to_graph().vertex_count();
    assert_eq!(after.vertex_count(), size("cells: b\nb\nb", 4));
    assert_ne!(after.vertex_count(), size("cells: b\nb", 4));
    assert_ne!(after.vertex_count(), size("cells: b\nb\nb", 3));
}
