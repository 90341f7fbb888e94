//! The statements of *Paintbucket on graphs is PSPACE-complete*, by section.

mod isomorphism;
mod section_2;
mod section_3;
mod section_4;

use paintbucket_core::{Paintbucket, PaintbucketGuide};
use solver_engine::{Budget, Solver};

pub use section_2::{remark_2_2, remark_2_3};
pub use section_3::{lemma_3_1, lemma_3_2, lemma_3_3};
pub use section_4::{lemma_4_2, lemma_4_3, lemma_4_4, proposition_4_5, theorem_4_1};

/// The solver without Lemma 3.1, on which all the later proofs rest.
fn unprejudiced<'g>(
    game: &'g Paintbucket,
    budget: &Budget,
) -> Solver<'g, Paintbucket, PaintbucketGuide> {
    Solver::with_guide(game, PaintbucketGuide::new().without_leaf_lemma()).budget(budget.clone())
}
