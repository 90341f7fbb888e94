//! The solver for real instances: preprocessing, then a [`portfolio`] of searches.

mod abstraction;
mod answer;
mod cdcl;
mod clock;
mod functions;
mod gates;
mod incremental;
mod network;
mod portfolio;
mod preprocess;
mod projection;
#[cfg(test)]
mod tests;
mod tseitin;
mod verdict;

use solver_engine::{Budget, Error, Stats};

use crate::{Qbf, Quantifier};
use answer::Answer;
use clock::Limits;
pub use functions::{CheckError, Follower, Functions};
pub use incremental::IncrementalSolver;
pub use verdict::Verdict;

/// Decides real formulas, with thousands of variables, on one thread unless asked, and then
/// with repeatable results.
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
    threads: usize,
    stats: Stats,
    verdict: Option<Verdict>,
}

impl<'f> QbfSolver<'f> {
    /// A solver without limits.
    pub fn new(formula: &'f Qbf) -> Self {
        let (budget, stats, verdict) = Default::default();
        Self { formula, budget, max_mib: usize::MAX, threads: 1, stats, verdict }
    }

    /// Limits each call from now on. A node is a call of the SAT solver, and about each hundredth
    /// of a second of work counts as one more.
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

    /// Runs the searches side by side, on up to three threads. The verdict never depends on it, but
    /// the assignment, the functions and the number of nodes may.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The work of all calls so far, failed ones included.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Decides the formula. A second call repeats the verdict at no cost.
    ///
    /// # Errors
    ///
    /// If the budget runs out, and [`Error::MemoryLimit`] if the [memory](Self::memory) does.
    pub fn solve(&mut self) -> Result<Verdict, Error> {
        if let Some(verdict) = &self.verdict {
            return Ok(verdict.clone());
        }
        let (answer, stats) = self.search(None, &self.budget.clone())?;
        Ok(self.verdict.insert(Verdict::new(self.formula, &answer, stats)).clone())
    }

    /// The winner's strategy: Skolem functions if the formula is true, and Herbrand functions if it
    /// is false. This searches again once the winner is known, in ways that leave a strategy.
    ///
    /// # Errors
    ///
    /// As for [`QbfSolver::solve`], and if the functions are past [`Functions::MAX_GATES`].
    pub fn functions(&mut self) -> Result<Functions, Error> {
        let before = self.stats;
        let winner = if self.solve()?.is_true { Quantifier::Exists } else { Quantifier::Forall };
        let (answer, _) = self.search(Some(winner), &self.budget.after(self.stats - before))?;
        Ok(Functions::new(self.formula, &answer)?)
    }

    fn search(
        &mut self,
        certified: Option<Quantifier>,
        budget: &Budget,
    ) -> Result<(Answer, Stats), Error> {
        let limits = Limits::new(budget, self.max_mib);
        let answer = limits.tracker.spend(0).and_then(|()| {
            portfolio::solve(self.formula, certified, self.threads, portfolio::TURN, &limits)
        });
        let stats = limits.tracker.stats();
        self.stats += stats;
        Ok((answer?, stats))
    }
}
