//! What holds of every reduction.

use solver_engine::{Budget, Game, Guided, Notation, Outcome, Solver};

use crate::{Advice, Counterexample, Error, Reduction, Replay};

/// The reduction keeps the winner, by each game's own solver with `budget` for each.
///
/// # Errors
///
/// If `budget` runs out.
pub fn same_winner<R>(reduction: &R, budget: &Budget) -> Result<Option<Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation>,
{
    let (source, target) = (reduction.source(), reduction.target());
    let before = Solver::new(source).budget(budget.clone()).outcome(&source.start())?;
    let after = Solver::new(target).budget(budget.clone()).outcome(&target.start())?;
    Ok(disagreement(reduction, before, after).map(|fault| Counterexample::new(source, fault)))
}

/// The two games have the same winner at the start and after each source move of intended play. This
/// visits every play of the source, with `budget` for each position.
///
/// # Errors
///
/// If `budget` runs out.
pub fn same_winner_throughout<R>(
    reduction: &R,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation>,
{
    let source = reduction.source();
    let mut source_solver = Solver::new(source).budget(budget.clone());
    let mut target_solver = Solver::new(reduction.target()).budget(budget.clone());
    let mut open = vec![(Replay::new(reduction), String::new())];
    while let Some((mut replay, line)) = open.pop() {
        let before = source_solver.outcome(replay.source())?;
        let after = target_solver.outcome(replay.target())?;
        if let Some(fault) = disagreement(reduction, before, after) {
            return Ok(Some(Counterexample::new(source, format_args!("after [{line} ], {fault}"))));
        }
        while let Some(Advice::Forced(mv) | Advice::Play(mv)) = replay.advice() {
            replay.play(mv)?;
        }
        for choice in source.legal_moves(replay.source()) {
            let Some(mv) = replay.lift(choice) else { continue };
            let mut next = replay.clone();
            next.play(mv)?;
            open.push((next, format!("{line} {}", source.write_move(replay.source(), choice))));
        }
    }
    Ok(None)
}

fn disagreement<R>(reduction: &R, source: Outcome, target: Outcome) -> Option<String>
where
    R: Reduction<Source: Notation, Target: Notation>,
{
    let expected = source.winner().map(|winner| reduction.target_player(winner));
    (expected != target.winner()).then(|| {
        let source = reduction.source().outcome_name(source);
        let target = reduction.target().outcome_name(target);
        format!("the source's result is {source}, but the target's is {target}")
    })
}
