//! The graph itself.

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use paintbucket_core::Paintbucket;
use proptest::prelude::*;
use reductions::{AvoiderEnforcerToPaintbucket, Error, Gk, Reduction};
use solver_engine::TooLarge;

use super::game;

#[test]
fn the_vertices_and_edges_are_the_papers() {
    let expected = "
        black: r \n white: s \n black: v1 v2 \n white: u1 u2 \n black: w1 w2 \n white: t1_1 t1_2
        r u1 / r u2 / v1 u1 / v2 u2 / v1 s / v2 s / t1_1 r / t1_2 r / s r / s w1 / s w2
        t1_1 w1 / t1_1 w2 / t1_2 w1 / t1_2 w2 / v2 t1_1 / v2 t1_2";
    let expected: Paintbucket = expected.replace('/', "\n").parse().unwrap();
    assert_eq!(Gk::with_k(&game("cells: a b\nb"), 2).unwrap().target(), &expected);
}

proptest! {
    #[test]
    fn roles_name_the_vertices(game in arbitrary::game(0..=5, 0..=4), k in 0..=4_usize) {
        let gk = Gk::with_k(&game, k)?;
        let graph = gk.target().board().to_graph();
        for vertex in graph.vertices() {
            let role = gk.role(vertex).unwrap();
            prop_assert_eq!(gk.vertex(role), Some(vertex));
            prop_assert_eq!(graph.vertex_named(&role.to_string()), Some(vertex));
        }
    }
}

#[test]
fn the_bound_counts_the_cells_that_remark_2_3_adds() {
    let game = game("first: enforcer\ncells: a b\na b");
    assert_eq!(AvoiderEnforcerToPaintbucket::new(&game).unwrap().gk().k(), 6);
    let is_guaranteed =
        |k| AvoiderEnforcerToPaintbucket::with_k(&game, k).unwrap().gk().is_guaranteed();
    assert_eq!([5, 6, 7].map(is_guaranteed), [false, true, true]);
}

#[test]
fn a_graph_too_large_is_refused_with_its_size() {
    let game = AvoiderEnforcer::random(1000, 1000, 3..=3, 0).unwrap();
    let edges = 1 + 3 * 1000 + 1002 * (1 + 1000 + 3000) + 1000 * 1002 * 1002;
    assert!(
        matches!(Gk::new(&game), Err(Error::TooLarge(TooLarge { what: "edges", count, .. })) if count == edges)
    );
    assert!(matches!(
        Gk::with_k(&game, usize::MAX),
        Err(Error::TooLarge(TooLarge { what: "vertices", .. }))
    ));
}
