//! Lemma 3.3: the winners of complete bipartite graphs.

use reductions::lemmas::lemma_3_3;
use solver_engine::{Budget, Error};

#[test]
fn holds_up_to_six_by_six() {
    for black in 1..=6 {
        for white in 1..=6 {
            assert_eq!(lemma_3_3(black, white, &Budget::new()), Ok(None));
        }
    }
}

#[test]
fn searches_unless_a_side_is_empty() {
    let check = |black, white| lemma_3_3(black, white, &Budget::new().max_nodes(0));
    assert_eq!([check(0, 3), check(3, 0)], [Ok(None), Ok(None)]);
    assert_eq!(check(2, 3), Err(Error::NodeLimit.into()));
}
