//! The papers' lemmas as checks that run on your own instances.
//!
//! Each function returns a [`Counterexample`], or `None` if the statement holds. None of them
//! searches with a solver that assumes the statement being checked.

use std::fmt;

use solver_engine::{Budget, Guided, Notation, Outcome, Solver};

use crate::{Error, Reduction};

/// An instance on which a statement fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    instance: String,
    fault: String,
}

impl Counterexample {
    pub(crate) fn new(game: &impl Notation, fault: impl fmt::Display) -> Self {
        Self { instance: game.write_start(), fault: fault.to_string() }
    }

    /// The instance, as its game's [`Notation::write_start`] writes it.
    pub fn instance(&self) -> &str {
        &self.instance
    }

    /// What goes wrong, in words.
    pub fn fault(&self) -> &str {
        &self.fault
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, in\n{}", self.fault, self.instance)
    }
}

/// Any reduction keeps the winner, by each game's own solver with `budget` for each.
pub fn same_winner<R>(reduction: &R, budget: &Budget) -> Result<Option<Counterexample>, Error>
where
    R: Reduction<Source: Guided + Notation, Target: Notation>,
{
    let (source, target) = (reduction.source(), reduction.target());
    let (before, after) = (outcome(source, budget)?, outcome(target, budget)?);
    let kept = before.winner().map(|winner| reduction.target_player(winner)) == after.winner();
    let (before, after) = (source.outcome_name(before), target.outcome_name(after));
    let fault = format_args!("the source's result is {before}, but the target's is {after}");
    Ok((!kept).then(|| Counterexample::new(source, fault)))
}

fn outcome<G: Guided>(game: &G, budget: &Budget) -> Result<Outcome, Error> {
    Ok(Solver::new(game).budget(budget.clone()).outcome(&game.start())?)
}
