//! The solver for real instances: preprocessing, then a portfolio of searches that take turns.
//!
//! All are clausal abstraction. The *lazy* one adds copies of the inner clauses for the universal
//! moves that it meets, which suits wide universal blocks of which few values matter. The *eager*
//! one starts from a formula whose innermost universal blocks are expanded outright, which suits
//! narrow ones. Each is many times faster than the other on some formulas. A circuit gets a third
//! search, on its negation.

mod abstraction;
mod backend;
mod clock;
mod dual;
mod preprocess;
mod problem;
#[cfg(test)]
mod tests;
mod verdict;

use solver_engine::{Budget, Error, Stats};

use crate::Qbf;
use abstraction::{Search, Style};
use clock::Clock;
use preprocess::{Preprocessor, Reconstruction};
use problem::{Answer, Problem};
pub use verdict::Verdict;

/// The ticks of the lazy search's first turn, about a hundredth of a second.
const FIRST_TURN: u64 = 100_000;
/// The eager search's turns are this many times as long.
const EAGER_SHARE: u64 = 3;

/// Decides real formulas, with thousands of variables, on one thread and with repeatable results.
///
/// # Examples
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
    max_mib: usize,
    stats: Stats,
}

impl<'f> QbfSolver<'f> {
    /// A solver without limits.
    pub fn new(formula: &'f Qbf) -> Self {
        Self { formula, budget: Budget::new(), max_mib: usize::MAX, stats: Stats::default() }
    }

    /// Limits each call from now on. A node is a call of the SAT solver. A long call, and long
    /// preprocessing, count as one more node for about each hundredth of a second of work.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Limits the memory of the clauses that the search learns to about `mib` MiB. The formula and
    /// its preprocessed copies come on top of that.
    #[must_use]
    pub fn memory(self, mib: usize) -> Self {
        Self { max_mib: mib, ..self }
    }

    /// The work of all calls so far, failed ones included.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Decides the formula, from scratch.
    ///
    /// # Errors
    ///
    /// If the budget runs out, and [`Error::MemoryLimit`] if the [memory](Self::memory) does.
    pub fn solve(&mut self) -> Result<Verdict, Error> {
        let tracker = self.budget.start();
        let clock = Clock::new(&tracker, self.max_mib);
        let answer = tracker.spend(0).and_then(|()| solve(self.formula, FIRST_TURN, &clock));
        self.stats += tracker.stats();
        Ok(Verdict::new(self.formula, answer?, tracker.stats()))
    }
}

fn solve(formula: &Qbf, mut turn: u64, clock: &Clock<'_>) -> Result<Answer, Error> {
    let tracker = clock.tracker;
    let mut preprocessor = Preprocessor::new(formula, tracker)?;
    preprocessor.simplify()?;
    let simplified = preprocessor.outcome();
    let mut lazy = Member::new(&simplified, Style::Lazy, clock)?;
    if let Some(answer) = lazy.run(turn)? {
        return Ok(answer);
    }

    // The other searches cost more to set up than most formulas take to solve.
    let (expanded, negated);
    let mut portfolio = Vec::new();
    if lazy.search.has_alternation() {
        preprocessor.expand()?;
        expanded = preprocessor.outcome();
        let eager = Member::new(&expanded, Style::Eager, clock)?;
        portfolio.push(Member { share: EAGER_SHARE, ..eager });
        if let Some(dual) = dual::dual(formula) {
            preprocessor = Preprocessor::new(&dual, tracker)?;
            preprocessor.simplify()?;
            negated = preprocessor.outcome();
            let dual = Member::new(&negated, Style::Lazy, clock)?;
            portfolio.push(Member { is_negated: true, ..dual });
        }
    }
    drop(preprocessor);
    portfolio.push(lazy);
    loop {
        for member in &mut portfolio {
            if let Some(answer) = member.run(turn)? {
                return Ok(answer);
            }
        }
        turn = turn.saturating_add(turn / 4 + 1);
    }
}

/// A search of the portfolio, with what turns its answer into that of the original formula.
struct Member<'a> {
    search: Search<'a>,
    reconstruction: &'a Reconstruction,
    /// How many times as long its turns are as the others'.
    share: u64,
    is_negated: bool,
}

impl<'a> Member<'a> {
    fn new(
        (problem, reconstruction): &'a (Problem, Reconstruction),
        style: Style,
        clock: &'a Clock<'a>,
    ) -> Result<Self, Error> {
        let search = clock.exempt(|| Search::new(problem, style, clock))?;
        Ok(Self { search, reconstruction, share: 1, is_negated: false })
    }

    fn run(&mut self, turn: u64) -> Result<Option<Answer>, Error> {
        Ok(self.search.run(turn.saturating_mul(self.share))?.map(|answer| {
            let (winner, values) = self.reconstruction.restore(answer);
            (if self.is_negated { winner.dual() } else { winner }, values)
        }))
    }
}
