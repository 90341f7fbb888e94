//! Remark 2.2: the two descriptions of an avoider-enforcer game agree.

use std::collections::HashSet;

use avoider_enforcer::{AvoiderEnforcer, Claiming};
use solver_engine::{Budget, Game, Outcome, Status};

use crate::{Counterexample, Error};

/// Remark 2.2: colouring cells and shrinking the game are the same game, and so are the rules that
/// the solver uses. All three have the same moves, mover and ending at every colouring, each of which
/// costs one node of `budget`.
///
/// # Errors
///
/// If `budget` runs out.
pub fn remark_2_2(
    game: &AvoiderEnforcer,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    check(&game.claiming(), game, game, budget)
}

/// Plays one game in all three forms at once. The tests plant faults by passing different games.
fn check(
    claiming: &Claiming<'_>,
    game: &AvoiderEnforcer,
    shrinking: &AvoiderEnforcer,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let (tracker, mut seen) = (budget.start(), HashSet::new());
    let mut open = vec![(claiming.start(), game.start(), shrinking.clone())];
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

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: &str = "cells: a b c\na b";

    /// The fault found when the form with this index plays `wrong` in place of `RIGHT`.
    fn fault(form: usize, wrong: &str) -> Option<String> {
        let [claiming, game, shrinking]: [AvoiderEnforcer; 3] =
            [0, 1, 2].map(|index| if index == form { wrong } else { RIGHT }.parse().unwrap());
        let found = check(&claiming.claiming(), &game, &shrinking, &Budget::new()).unwrap();
        found.map(|counterexample| counterexample.fault().to_owned())
    }

    #[test]
    fn finds_a_wrong_ending_mover_or_move_in_any_form() {
        for form in 0..3 {
            assert_eq!(fault(form, RIGHT), None);
            let ending = fault(form, "cells: a b c\na c").unwrap();
            assert!(ending.contains("cells:\n"), "{ending}");
            for wrong in ["first: enforcer\ncells: a b c\na b", "cells: a b\na b"] {
                let at_the_start = fault(form, wrong).unwrap();
                assert!(at_the_start.contains("cells: a b"), "{at_the_start}");
            }
        }
    }
}
