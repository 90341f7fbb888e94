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
mod verdict;

use solver_engine::{Budget, Error, Meter, Stats};

use crate::{Qbf, Quantifier, matrix::Code, rows::Rows};
use abstraction::{Search, Style};
use backend::Clock;
use preprocess::Preprocessor;
pub use verdict::Verdict;

/// The ticks of the lazy search's first turn, about a hundredth of a second.
const FIRST_TURN: u64 = 100_000;
/// The eager search's turns are this many times as long.
const EAGER_SHARE: u64 = 3;

/// A formula without tautologies, in which every clause is sorted and ends in an existential literal.
struct Problem {
    quantifiers: Vec<Quantifier>,
    clauses: Rows<Code>,
}

/// The winner, and a value for each variable. Those of the outermost block win, if its owner does.
type Answer = (Quantifier, Vec<bool>);

/// Decides real formulas, with thousands of variables, on one thread and with repeatable results.
///
/// ```
/// let formula: qbf::Qbf = "p cnf 2 2\ne 1 0\na 2 0\n-1 2 0\n-1 -2 0".parse()?;
/// let verdict = qbf::QbfSolver::new(&formula).solve()?;
/// assert!(verdict.is_true);
/// assert_eq!(verdict.assignment, Some(vec![qbf::Lit::new(-1)?]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct QbfSolver<'f> {
    formula: &'f Qbf,
    budget: Budget,
    stats: Stats,
}

impl<'f> QbfSolver<'f> {
    /// A solver without limits.
    pub fn new(formula: &'f Qbf) -> Self {
        Self { formula, budget: Budget::new(), stats: Stats::default() }
    }

    /// Limits each call from now on. A node is a call of the SAT solver.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The work of all calls so far, failed ones included.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Decides the formula, from scratch. It fails only when the budget runs out.
    pub fn solve(&mut self) -> Result<Verdict, Error> {
        let meter = self.budget.start();
        let answer = meter.spend(0).and_then(|()| solve(self.formula, FIRST_TURN, &meter));
        self.stats += meter.stats();
        Ok(Verdict::new(self.formula, answer?, meter.stats()))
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
