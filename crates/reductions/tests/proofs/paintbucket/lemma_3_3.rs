//! Lemma 3.3: the winners of complete bipartite graphs.

use reductions::lemmas::lemma_3_3;
use solver_engine::Budget;

#[test]
fn holds_up_to_six_by_six() {
    for black in 1..=6 {
        for white in 1..=6 {
            assert_eq!(lemma_3_3(black, white, &Budget::new()), Ok(None));
        }
    }
}
