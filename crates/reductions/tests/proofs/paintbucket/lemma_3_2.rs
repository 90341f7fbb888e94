//! Lemma 3.2: a move at a twin turns the others into leaves.

use paintbucket_core::arbitrary;
use proptest::prelude::*;
use reductions::{Gk, Reduction, lemmas::lemma_3_2};

use super::small_families;

proptest! {
    #[test]
    fn holds_for_random_graphs(graph in arbitrary::graph(1..=12)) {
        prop_assert_eq!(lemma_3_2(&graph)?, None);
    }
}

#[test]
fn holds_for_the_clusters_of_g_k() {
    for game in small_families() {
        assert_eq!(lemma_3_2(&Gk::new(&game).unwrap().target().board().to_graph()), Ok(None));
    }
}
