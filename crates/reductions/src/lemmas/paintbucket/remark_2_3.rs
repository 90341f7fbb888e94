//! Remark 2.3: the avoider may be taken to start, and the number of cells to be even.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::{Budget, Game, Notation, Solver};

use crate::{Counterexample, Error, Reduction};

/// Remark 2.3: after `steps`, the avoider starts, the number of cells is even, and the winner is the
/// same. The search uses the rules alone, because the tuned solver assumes both steps.
///
/// # Errors
///
/// If `budget` runs out.
pub fn remark_2_3<R>(steps: &R, budget: &Budget) -> Result<Option<Counterexample>, Error>
where
    R: Reduction<Source = AvoiderEnforcer, Target = AvoiderEnforcer>,
{
    let (game, changed) = (steps.source(), steps.target());
    let outcome = |game| Solver::plain(game).budget(budget.clone()).outcome(&Game::start(game));
    let [before, after] = [outcome(game)?, outcome(changed)?].map(|end| game.outcome_name(end));
    let fault = if before != after {
        format!("the {before} wins, but after the steps the {after} does")
    } else if changed.first() != AvoiderEnforcer::AVOIDER || changed.cells().len() % 2 == 1 {
        "after the steps the enforcer starts, or the number of cells is odd".to_owned()
    } else {
        return Ok(None);
    };
    Ok(Some(Counterexample::new(game, fault)))
}
