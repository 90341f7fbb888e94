//! One position, solved in tasks whose results a journal keeps.

mod positions;
mod tree;

use std::{collections::HashMap, fmt, path::Path, time::Duration};

use solver_engine::{
    Budget, Guide, Notation, Outcome, Player, Solver, Stats,
    text::{ParseError, quote},
};

use crate::{
    Error,
    digest::Digest,
    entry::TaskRecord,
    journal::{self, Journal, Kind},
};
use positions::Positions;
pub use positions::SplitSolution;

/// The work behind all the results so far, wherever and whenever it was done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Results taken in.
    pub tasks: u64,
    /// Their nodes.
    pub nodes: u64,
    /// The sum of their wall times.
    pub elapsed: Duration,
}

/// Solves a game's start in *tasks*, each of a bounded number of nodes, so that a journal can keep
/// what a long run has found.
///
/// A task is a sub-position, written as the moves that lead to it with spaces between. It either
/// gives a winner or proves too hard, and then each move of the guide becomes a task. Two
/// positions at one depth share their result if the guide writes the same key for them or, where it
/// writes none, if they are equal.
///
/// # Examples
///
/// ```
/// use census::Split;
/// use paintbucket_core::{Grid, Paintbucket};
/// use solver_engine::{Budget, Solver};
///
/// let game = Paintbucket::new(Grid::checkerboard(5, 5)?);
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("board.journal");
/// let open = || Split::new(Solver::new(&game)).task_nodes(50).journal(&path);
/// assert!(open()?.solve(&Budget::new().max_nodes(60)).is_err());
/// // This goes on from the tasks that were done.
/// assert_eq!(open()?.solve(&Budget::new())?.outcome.winner(), Some(Paintbucket::BLACK));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Split<'g, G: Notation, H> {
    positions: Positions<'g, G, H>,
    input: Digest,
    task_nodes: u64,
    journal: Option<Journal>,
    totals: Totals,
}

impl<G: Notation, H> fmt::Debug for Split<'_, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Split").field("totals", &self.totals).finish_non_exhaustive()
    }
}

impl<'g, G: Notation, H: Guide<G>> Split<'g, G, H> {
    /// The nodes that a task may search, unless [`Split::task_nodes`] says otherwise.
    pub const DEFAULT_TASK_NODES: u64 = 50_000_000;

    /// Splits the start of `solver`'s game. Tasks use its guide, table and threads.
    pub fn new(solver: Solver<'g, G, H>) -> Self {
        let game = solver.game();
        let start = game.write_start();
        // Two games may share a text format, but then their players differ.
        let [first, second] = Player::BOTH.map(|player| game.player_name(player));
        Self {
            input: Digest::of([first, second, &start].map(str::as_bytes)),
            positions: Positions::new(solver, start.len()),
            task_nodes: Self::DEFAULT_TASK_NODES,
            journal: None,
            totals: Totals::default(),
        }
    }

    /// Gives up a task, and splits it, after this many nodes. It may change from run to run.
    #[must_use]
    pub fn task_nodes(self, nodes: u64) -> Self {
        Self { task_nodes: nodes.max(1), ..self }
    }

    /// Takes in the results in this file, or starts it, and keeps every later result there.
    ///
    /// # Errors
    ///
    /// If the file cannot be used, is of another position, or has results that cannot all be right.
    pub fn journal(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut journal = Journal::open(path.as_ref(), Kind::Solve, self.input)?;
        let mut records = Vec::new();
        journal.scan(|line, place| {
            TaskRecord::parse(place.line, line, self.input).map(|r| records.push((place.line, r)))
        })?;
        // A search that went by such a `Hash` alone may have found wrong winners.
        if records.iter().any(|(_, record)| !record.by_eq) && self.positions.hash_is_lossy() {
            records.retain(|(_, record)| record.by_eq);
        }
        // A task with two winners is split, so that the results below it decide.
        let mut winners: HashMap<_, Option<String>> = HashMap::new();
        for (_, record) in records.iter().filter(|(_, record)| record.winner.is_some()) {
            let winner = winners.entry(record.task.clone()).or_insert(record.winner.clone());
            winner.take_if(|winner| Some(&*winner) != record.winner.as_ref());
        }
        for (line, mut record) in records {
            record.winner.take_if(|_| winners[&record.task].is_none());
            self.absorb(&record, line).map_err(|error| match error {
                Error::BadResult(cause) => Error::DamagedJournal(cause),
                other => other,
            })?;
        }
        Ok(Self { journal: Some(journal), ..self })
    }

    /// Runs the tasks that are needed, one after another, within one `budget`.
    ///
    /// # Errors
    ///
    /// If the budget runs out or the journal fails. Another call goes on from the results so far.
    pub fn solve(&mut self, budget: &Budget) -> Result<SplitSolution<G::Move>, Error> {
        let (tracker, mut nodes) = (budget.start(), 0);
        loop {
            if let Some(solution) = self.solution() {
                self.journal.as_mut().map_or(Ok(()), Journal::sync)?;
                return Ok(solution);
            }
            tracker.spend(nodes)?;
            let task = self.positions.tasks().next();
            let task = task.ok_or(solver_engine::Error::InconsistentGuide)?;
            let record = match self.positions.recall(&task)? {
                Some(outcome) => self.result(&task, outcome, self.stats()),
                None => self.run(&task, &budget.after(tracker.stats()))?,
            };
            self.keep(&record)?;
            nodes = record.nodes;
        }
    }

    /// The answer, once the results give it.
    pub fn solution(&self) -> Option<SplitSolution<G::Move>> {
        self.positions.solution()
    }

    /// The work of the tasks that this value has run.
    pub fn stats(&self) -> Stats {
        self.positions.solver.stats()
    }

    /// The work of all results.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    fn run(&mut self, task: &str, budget: &Budget) -> Result<TaskRecord, Error> {
        let (tracker, before) = (budget.start(), self.stats());
        let state = self.positions.follow(task)?;
        let (solver, nodes_left) = (&mut self.positions.solver, tracker.nodes_left());
        solver.set_budget(budget.after(tracker.stats()).max_nodes(nodes_left.min(self.task_nodes)));
        let outcome = match solver.outcome(&state) {
            Err(solver_engine::Error::NodeLimit) if self.task_nodes < nodes_left => None,
            outcome => Some(outcome?),
        };
        Ok(self.result(task, outcome, before))
    }

    /// The result of a task that began when the solver's work stood at `before`.
    fn result(&self, task: &str, outcome: Option<Outcome>, before: Stats) -> TaskRecord {
        let game = self.positions.solver.game();
        TaskRecord {
            input: self.input,
            task: task.trim().to_owned(),
            winner: outcome.map(|outcome| game.outcome_name(outcome).to_owned()),
            by_eq: self.positions.is_by_eq(),
            nodes: self.stats().nodes - before.nodes,
            microseconds: (self.stats().elapsed - before.elapsed).as_micros() as u64,
        }
    }

    fn keep(&mut self, record: &TaskRecord) -> Result<(), Error> {
        self.absorb(record, 1)?;
        self.journal.as_mut().map_or(Ok(()), |file| file.append(&journal::line(record)))
    }

    fn absorb(&mut self, record: &TaskRecord, line: usize) -> Result<(), Error> {
        let bad = |cause: String| Error::BadResult(ParseError::at(line, cause));
        let game = self.positions.solver.game();
        let named = |name: &String| {
            let mut outcomes = Player::BOTH.map(Outcome::Win).into_iter().chain([Outcome::Draw]);
            (outcomes.find(|&outcome| game.outcome_name(outcome) == name))
                .ok_or_else(|| bad(format!("{} is no player", quote(name))))
        };
        let outcome = record.winner.as_ref().map(named).transpose()?;
        self.positions.learn(&record.task, outcome).map_err(|error| match error {
            Error::Engine(illegal_move) => bad(illegal_move.to_string()),
            other => other,
        })?;

        let time = Duration::from_micros(record.microseconds);
        self.totals.tasks += 1;
        self.totals.nodes = self.totals.nodes.saturating_add(record.nodes);
        self.totals.elapsed = self.totals.elapsed.saturating_add(time);
        Ok(())
    }
}
