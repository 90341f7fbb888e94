//! The work on one instance.

use std::sync::{Arc, OnceLock};

use solver_engine::{
    Budget, BudgetTracker, Cancel, Error, Game, Guide, Guided, Notation, Solver, Stats, Table,
};

use super::pool::Workers;
use crate::{Instance, Row, Value, digest::Digest, entry::RowRecord};

/// Why a job gave up on an instance. Its text goes in the row's `error` column.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What a job works with: the census's transposition table, this instance's budget, and its row so
/// far. The budget's clock starts with the first search, and runs on between searches.
#[derive(Debug)]
pub struct Trial<'a> {
    workers: &'a Arc<Workers>,
    table: &'a Table,
    budget: &'a Budget,
    tracker: OnceLock<Arc<BudgetTracker>>,
    searched: Stats,
    values: Vec<Value>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(workers: &'a Arc<Workers>, table: &'a Table, budget: &'a Budget) -> Self {
        let (tracker, searched, values) = Default::default();
        Self { workers, table, budget, tracker, searched, values }
    }

    /// Fills the next column.
    pub fn record(&mut self, value: impl Into<Value>) {
        self.values.push(value.into());
    }

    /// Solves `game` with its own guide, and fills the next column with the winner's name.
    ///
    /// # Errors
    ///
    /// Those of [`Trial::ask`].
    pub fn record_winner<G: Guided + Notation>(&mut self, game: &G) -> Result<(), Failure> {
        let outcome = self.ask(Solver::new(game), |solver| solver.outcome(&game.start()))?;
        self.record(game.outcome_name(outcome));
        Ok(())
    }

    /// Puts a `question` to `solver`, with the census's table and what is left of the budget. Make
    /// one call of the solver in it, since each call gets that budget anew.
    ///
    /// When other cores fall idle, a long search is stopped and asked again with more threads. It
    /// goes on from what the table has kept, within the same budget.
    ///
    /// # Errors
    ///
    /// Those of `question`, such as a budget that ran out. Return them from the job.
    ///
    /// # Examples
    ///
    /// ```
    /// use census::{Failure, Trial};
    /// use paintbucket_core::FlagColoring;
    /// use solver_engine::{Game, Solver};
    ///
    /// fn job(game: &FlagColoring, trial: &mut Trial<'_>) -> Result<(), Failure> {
    ///     let nimber = trial.ask(Solver::new(game), |solver| solver.grundy(&game.start()))?;
    ///     trial.record(u64::from(nimber));
    ///     Ok(())
    /// }
    /// ```
    pub fn ask<'g, G: Game, H: Guide<G>, T>(
        &mut self,
        solver: Solver<'g, G, H>,
        mut question: impl FnMut(&mut Solver<'g, G, H>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (mut solver, mut threads) = (solver.table(self.table), 1);
        // With no table, a search that is stopped would lose all its work.
        let may_pause = self.table.capacity() > 0;
        loop {
            let pause = Cancel::new();
            let (flag, workers, tracker) =
                (pause.clone(), Arc::clone(self.workers), Arc::clone(self.tracker()));
            let budget = self.budget().cancelled_by(&pause).on_progress(move |_| {
                if tracker.spend(0).is_err() || may_pause && workers.share() >= 2 * threads {
                    flag.cancel();
                }
            });
            solver = solver.threads(threads).budget(budget);
            let before = solver.stats();
            let answer = question(&mut solver);
            self.spend(solver.stats() - before);
            if !(pause.is_cancelled() && matches!(answer, Err(Error::Cancelled))) {
                return answer;
            }
            self.tracker().spend(0)?;
            threads = self.workers.share().max(threads);
        }
    }

    /// What is left of the budget, for a solver other than the engine's.
    pub fn budget(&self) -> Budget {
        self.budget.after(self.tracker().stats()).cancelled_by(&self.workers.stop)
    }

    /// Counts the work of a solver other than the engine's.
    pub fn spend(&mut self, stats: Stats) {
        self.searched += stats;
        // If this spends the budget, the next search says so.
        _ = self.tracker().spend(stats.nodes);
    }

    fn tracker(&self) -> &Arc<BudgetTracker> {
        let start = || self.budget.clone().cancelled_by(&self.workers.stop).start().into();
        self.tracker.get_or_init(start)
    }

    pub(super) fn into_row<T>(
        mut self,
        input: Digest,
        index: u64,
        instance: Instance<T>,
        job: impl Fn(&T, &mut Trial<'_>) -> Result<(), Failure>,
    ) -> Row {
        let failure =
            instance.data.map_err(Failure::from).and_then(|data| job(&data, &mut self)).err();
        let from_engine = failure.as_ref().and_then(|failure| failure.downcast_ref());
        Row(RowRecord {
            input,
            index,
            instance: instance.name,
            content: instance.content,
            values: self.values,
            over_budget: from_engine.is_some_and(Error::is_budget),
            error: failure.map(|failure| format!("{failure:#}")),
            unchecked: false,
            nodes: self.searched.nodes,
            microseconds: self.searched.elapsed.as_micros() as u64,
        })
    }
}
