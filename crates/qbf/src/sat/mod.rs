//! The solver for real instances: preprocessing, then two searches that take turns.
//!
//! Both are clausal abstraction. The *lazy* one adds copies of the inner clauses for the universal
//! moves that it meets, which suits wide universal blocks of which few values matter. The *eager*
//! one starts from a formula whose innermost universal blocks are expanded outright, which suits
//! narrow ones. Each is many times faster than the other on some formulas.

mod abstraction;
mod backend;
mod preprocess;
#[cfg(test)]
mod tests;

use solver_engine::{Budget, Error, Meter, Player, Stats};

use crate::{Lit, Qbf, Quantifier, matrix::Code, rows::Rows};
use abstraction::{Search, Style};
use backend::Clock;
use preprocess::Preprocessor;

/// The ticks of the lazy search's first turn, about a hundredth of a second.
const FIRST_TURN: u64 = 100_000;
/// The eager search's turns are this many times as long.
const EAGER_SHARE: u64 = 3;

/// Whether a formula is true, and how its outermost player wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the formula is true.
    pub is_true: bool,
    /// If the player of the outermost block wins, winning values for all of that block, in the order
    /// of the prefix. Which of several such assignments is given may change between releases.
    pub assignment: Option<Vec<Lit>>,
    /// The work done. A node is a call of the SAT solver.
    pub stats: Stats,
}

impl Verdict {
    /// The winner of the formula game.
    pub fn winner(&self) -> Player {
        if self.is_true { Qbf::EXISTS } else { Qbf::FORALL }
    }
}

/// A formula without tautologies, in which every clause is sorted and ends in an existential literal.
struct Problem {
    quantifiers: Vec<Quantifier>,
    clauses: Rows<Code>,
}

/// The winner, and a value for each variable. Those of the outermost block win, if its owner does.
type Answer = (Quantifier, Vec<bool>);

impl Qbf {
    /// Decides the formula with the solver for real instances, on one thread. It fails only when
    /// `budget` runs out.
    pub fn decide(&self, budget: &Budget) -> Result<Verdict, Error> {
        let meter = budget.start();
        meter.spend(0)?;
        Ok(self.verdict(solve(self, FIRST_TURN, &meter)?, &meter))
    }

    fn verdict(&self, (winner, values): Answer, meter: &Meter) -> Verdict {
        let assignment = (self.blocks().next().filter(|&(owner, _)| owner == winner))
            .map(|(_, vars)| vars.iter().zip(values).map(|(var, value)| var.lit(value)).collect());
        Verdict { is_true: winner == Quantifier::Exists, assignment, stats: meter.stats() }
    }
}

fn solve(formula: &Qbf, mut turn: u64, meter: &Meter) -> Result<Answer, Error> {
    let clock = Clock::new(meter);
    let mut preprocessor = Preprocessor::new(formula, meter)?;
    preprocessor.simplify()?;
    let (simplified, repairs) = (preprocessor.problem(), preprocessor.repairs());
    let mut lazy = Search::new(&simplified, Style::Lazy, &clock)?;
    if let Some(answer) = lazy.run(turn)? {
        return Ok(repairs.restore(answer));
    }

    preprocessor.expand()?;
    let (expanded, more_repairs) = (preprocessor.problem(), preprocessor.repairs());
    drop(preprocessor);
    let mut eager =
        lazy.has_alternation().then(|| Search::new(&expanded, Style::Eager, &clock)).transpose()?;
    loop {
        if let Some(eager) = &mut eager
            && let Some(answer) = eager.run(turn.saturating_mul(EAGER_SHARE))?
        {
            return Ok(more_repairs.restore(answer));
        }
        turn = turn.saturating_add(turn / 4 + 1);
        if let Some(answer) = lazy.run(turn)? {
            return Ok(repairs.restore(answer));
        }
    }
}
