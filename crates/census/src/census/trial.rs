//! The work on one instance.

use std::sync::Arc;

use solver_engine::{Budget, Cancel, Error, Guide, Guided, Notation, Solver, Stats, Table};

use super::crew::Crew;
use crate::{
    Instance, Row, Value,
    journal::Digest,
    row::{Cell, RowRecord},
};

/// Why a job gave up on an instance. Its text goes in the row's `error` column.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What a job works with: the census's table, this instance's budget, and its row so far.
pub struct Trial<'a> {
    crew: &'a Arc<Crew>,
    table: &'a Table,
    budget: &'a Budget,
    spent: Stats,
    values: Vec<Cell>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(crew: &'a Arc<Crew>, table: &'a Table, budget: &'a Budget) -> Self {
        Self { crew, table, budget, spent: Stats::default(), values: Vec::new() }
    }

    /// Fills the next column.
    pub fn record(&mut self, value: impl Into<Value>) {
        self.values.push(Cell(value.into()));
    }

    /// Solves `game` with its own guide, and fills the next column with the winner's name.
    pub fn record_winner<G: Guided + Notation>(&mut self, game: &G) -> Result<(), Failure> {
        let outcome = self.ask(Solver::new(game), |solver| solver.outcome(&game.start()))?;
        self.record(game.outcome_name(outcome));
        Ok(())
    }

    /// Puts a `question` to `solver`, with the census's table and what is left of the budget.
    ///
    /// When other cores fall idle, a long search is stopped and asked again with more threads. It
    /// goes on from what the table has kept.
    pub fn ask<'g, G: solver_engine::Game, H: Guide<G>, T>(
        &mut self,
        solver: Solver<'g, G, H>,
        mut question: impl FnMut(&mut Solver<'g, G, H>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (mut solver, mut threads) = (solver.table(self.table), 1);
        loop {
            let (pause, crew) = (Cancel::new(), Arc::clone(self.crew));
            let budget =
                self.budget.after(self.spent).cancelled_by(&pause).on_progress(move |_| {
                    if crew.stop.is_cancelled() || crew.share() >= 2 * threads {
                        pause.cancel();
                    }
                });
            solver = solver.threads(threads);
            solver.set_budget(budget);
            let before = solver.stats();
            let answer = question(&mut solver);
            self.spent.nodes += solver.stats().nodes - before.nodes;
            self.spent.elapsed += solver.stats().elapsed - before.elapsed;
            match answer {
                Err(Error::Cancelled) if !self.crew.stop.is_cancelled() => {
                    threads = self.crew.share().max(threads);
                }
                answer => return answer,
            }
        }
    }

    /// What is left of the budget, for a solver other than the engine's.
    pub fn budget(&self) -> Budget {
        self.budget.after(self.spent).cancelled_by(&self.crew.stop)
    }

    /// Counts the work of a solver other than the engine's.
    pub fn spend(&mut self, stats: Stats) {
        self.spent += stats;
    }

    pub(super) fn into_row<T>(
        mut self,
        input: Digest,
        index: u64,
        instance: Instance<T>,
        job: impl Fn(&T, &mut Trial<'_>) -> Result<(), Failure>,
    ) -> Row {
        let content = instance.content();
        let failure =
            instance.data.map_err(Failure::from).and_then(|data| job(&data, &mut self)).err();
        let from_engine = failure.as_ref().and_then(|failure| failure.downcast_ref());
        Row(RowRecord {
            input,
            index,
            instance: instance.name,
            content,
            values: self.values,
            over_budget: from_engine.is_some_and(Error::is_budget),
            error: failure.map(|failure| format!("{failure:#}")),
            nodes: self.spent.nodes,
            microseconds: self.spent.elapsed.as_micros() as u64,
        })
    }
}
