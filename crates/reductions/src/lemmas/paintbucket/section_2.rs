//! Avoider-enforcer games.

use std::collections::HashSet;

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::{Budget, Game, Notation, Outcome, Solver, Status};

use crate::{Error, Reduction, lemmas::Counterexample};

/// Remark 2.2: colouring cells and shrinking the game are the same game, and so are the rules that
/// the solver uses. All three have the same moves, mover and ending at every colouring, each of which
/// costs one node of `budget`.
pub fn remark_2_2(
    game: &AvoiderEnforcer,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let (claiming, tracker, mut seen) = (game.claiming(), budget.start(), HashSet::new());
    let mut open = vec![(claiming.start(), game.start(), game.clone())];
    while let Some((claims, position, rest)) = open.pop() {
        tracker.spend(1)?;
        let status = match (rest.cells().len(), rest.sets().len()) {
            (0, 0) => Status::Over(Outcome::Win(AvoiderEnforcer::AVOIDER)),
            (0, _) => Status::Over(Outcome::Win(AvoiderEnforcer::ENFORCER)),
            _ => Status::Turn(rest.first()),
        };
        let moves = claiming.legal_moves(&claims);
        let names = moves.iter().map(|&cell| game.name(cell));
        if [claiming.status(&claims), game.status(&position)] != [status; 2]
            || moves != game.legal_moves(&position)
            || !names.eq(rest.cells().map(|cell| rest.name(cell)))
        {
            let fault = format_args!("the forms disagree when this is left:\n{rest}");
            return Ok(Some(Counterexample::new(game, fault)));
        }
        for (cell, same) in moves.into_iter().zip(rest.cells()) {
            let next = claiming.apply(&claims, cell);
            if seen.insert(next.clone()) {
                open.push((next, game.apply(&position, cell), rest.after(same)?));
            }
        }
    }
    Ok(None)
}

/// Remark 2.3: after `steps`, the avoider starts, the number of cells is even, and the winner is the
/// same. The search uses the rules alone, because the tuned solver assumes both steps.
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
