//! Searches that do not assume the statement being checked.

use paintbucket_core::{Paintbucket, PaintbucketGuide};
use solver_engine::{Budget, Game, Outcome, Solver};

use crate::Error;

/// The outcome by the rules alone.
pub(super) fn plain_outcome(game: &Paintbucket, budget: &Budget) -> Result<Outcome, Error> {
    Ok(Solver::plain(game).budget(budget.clone()).outcome(&game.start())?)
}

/// The tuned solver without Lemma 3.1, on which all the proofs of section 4 rest.
pub(super) fn without_lemma_3_1<'g>(
    game: &'g Paintbucket,
    budget: &Budget,
) -> Solver<'g, Paintbucket, PaintbucketGuide> {
    Solver::with_guide(game, PaintbucketGuide::new().without_leaf_lemma()).budget(budget.clone())
}
