//! One position, solved as many.

mod positions;
mod simulate;
mod tree;

use std::{path::Path, time::Duration};

use serde::{Deserialize, Serialize};
use solver_engine::{
    Budget, Guide, Notation, Outcome, Player, Solver, Stats,
    text::{ParseError, quote},
};

use crate::{
    Error,
    journal::{self, Digest, Journal, Kind},
};
use positions::Positions;
use simulate::Recording;

/// A task's result as a line of a journal.
#[derive(Serialize, Deserialize)]
pub(crate) struct TaskRecord {
    pub input: Digest,
    task: String,
    /// `None` if the task's nodes ran out. The field must be there, even so.
    #[serde(deserialize_with = "Option::deserialize")]
    winner: Option<String>,
    nodes: u64,
    microseconds: u64,
}

/// Who wins the start, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict<M> {
    /// The outcome under best play.
    pub outcome: Outcome,
    /// A move that achieves it; `None` if the player to move loses anyway or the game is over.
    pub best_move: Option<M>,
}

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

/// Solves a game's start in *tasks*, each of a bounded number of nodes.
///
/// A task is a sub-position, written as the moves that lead to it with spaces between. It either
/// gives a winner or proves too hard, and then each move of the guide becomes a task. Positions
/// with the same key at the same depth are one task. Results may come in any order, and twice.
///
/// ```
/// use census::Split;
/// use paintbucket_core::{Grid, Paintbucket};
/// use solver_engine::{Budget, Solver};
///
/// let game = Paintbucket::new(Grid::checkerboard(5, 5)?);
/// let mut split = Split::new(Solver::new(&game));
/// while let Some(task) = split.tasks().first() {
///     // This line could run on any machine.
///     let result = Split::new(Solver::new(&game)).task_nodes(500).attempt(task, &Budget::new())?;
///     split.combine(&result)?;
/// }
/// assert_eq!(split.verdict().unwrap().outcome.winner(), Some(Paintbucket::BLACK));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Split<'g, G: Notation, H> {
    positions: Positions<'g, G, H>,
    input: Digest,
    task_nodes: u64,
    journal: Option<Journal>,
    totals: Totals,
    /// By node of the tree.
    recordings: Vec<Option<Recording>>,
}

impl<'g, G: Notation, H: Guide<G>> Split<'g, G, H> {
    /// The nodes that a task may search, unless [`Split::task_nodes`] says otherwise.
    pub const DEFAULT_TASK_NODES: u64 = 50_000_000;

    /// Splits the start of `solver`'s game. Tasks run here use its guide, table and threads.
    pub fn new(solver: Solver<'g, G, H>) -> Self {
        let game = solver.game();
        let start = game.write_start();
        // Two games may share a text format, but then their players differ.
        let [first, second] = Player::BOTH.map(|player| game.player_name(player));
        Self {
            input: Digest::of([first, second, &start].map(str::as_bytes)),
            positions: Positions::new(solver),
            task_nodes: Self::DEFAULT_TASK_NODES,
            journal: None,
            totals: Totals::default(),
            recordings: Vec::new(),
        }
    }

    /// Gives up a task, and splits it, after this many nodes. It may change from run to run.
    #[must_use]
    pub fn task_nodes(self, nodes: u64) -> Self {
        Self { task_nodes: nodes.max(1), ..self }
    }

    /// Takes in the results in this file, or starts it, and keeps every later result there.
    pub fn journal(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let journal = Journal::open(path.as_ref(), Kind::Solve, self.input, |record, place| {
            self.absorb(&record, place.line).map_err(|error| match error {
                Error::BadResult(cause) => Error::DamagedJournal(cause),
                other => other,
            })
        })?;
        Ok(Self { journal: Some(journal), ..self })
    }

    /// Every task that the answer may still depend on, those most likely to be needed first. A
    /// running task that is no longer listed can be stopped.
    pub fn tasks(&self) -> Vec<String> {
        self.positions.tasks().map(String::from).collect()
    }

    /// Runs one task, and gives its result line. Only `budget` running out is an error.
    pub fn attempt(&mut self, task: &str, budget: &Budget) -> Result<String, Error> {
        self.run(task, budget).map(|record| journal::line(&record))
    }

    /// Takes in a result line of [`Split::attempt`].
    pub fn combine(&mut self, result: &str) -> Result<(), Error> {
        self.keep(&journal::parse(1, result.as_bytes()).map_err(Error::BadResult)?)
    }

    /// Runs the tasks that are needed, one after another, within one `budget`.
    pub fn solve(&mut self, budget: &Budget) -> Result<Verdict<G::Move>, Error> {
        let tracker = budget.start();
        loop {
            if let Some(verdict) = self.verdict() {
                self.journal.as_mut().map_or(Ok(()), Journal::sync)?;
                return Ok(verdict);
            }
            let task = self.positions.tasks().next().map(String::from);
            let task = task.ok_or(solver_engine::Error::InconsistentGuide)?;
            let record = self.run(&task, &budget.after(tracker.stats()))?;
            self.keep(&record)?;
            // If this spends the budget, the next task says so.
            _ = tracker.spend(record.nodes);
        }
    }

    /// The answer, once the results give it.
    pub fn verdict(&self) -> Option<Verdict<G::Move>> {
        self.positions.verdict()
    }

    /// The work of the tasks run here.
    pub fn stats(&self) -> Stats {
        self.positions.solver.stats()
    }

    /// The work of all results.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Once there is a verdict: how long `workers` would have taken, if each task took its recorded
    /// time plus `overhead`.
    ///
    /// An idle worker takes the first of [`Split::tasks`] that nobody has, and a task that is no
    /// longer needed is stopped. A task that was never run is taken to be as long as the longest
    /// and of no use, so a lucky guess never helps.
    pub fn simulate(&self, workers: usize, overhead: Duration) -> Option<Duration> {
        let (tree, mut recordings) = (&self.positions.tree, self.recordings.clone());
        recordings.resize(tree.nodes.len(), None);
        simulate::makespan(tree, &recordings, workers, overhead)
    }

    fn run(&mut self, task: &str, budget: &Budget) -> Result<TaskRecord, Error> {
        let (state, _) = self.positions.follow(task)?;
        let nodes_left = budget.start().nodes_left();
        let solver = &mut self.positions.solver;
        solver.set_budget(budget.clone().max_nodes(nodes_left.min(self.task_nodes)));
        let before = solver.stats();
        let winner = match solver.outcome(&state) {
            Ok(outcome) => Some(solver.game().outcome_name(outcome).to_owned()),
            Err(solver_engine::Error::NodeLimit) if self.task_nodes < nodes_left => None,
            Err(error) => return Err(error.into()),
        };
        Ok(TaskRecord {
            input: self.input,
            task: task.trim().to_owned(),
            winner,
            nodes: solver.stats().nodes - before.nodes,
            microseconds: (solver.stats().elapsed - before.elapsed).as_micros() as u64,
        })
    }

    fn keep(&mut self, record: &TaskRecord) -> Result<(), Error> {
        self.absorb(record, 1)?;
        let Some(file) = &mut self.journal else { return Ok(()) };
        // After a failed write, another would land in the middle of an unfinished line.
        file.append(journal::line(record).as_bytes()).inspect_err(|_| self.journal = None)
    }

    fn absorb(&mut self, record: &TaskRecord, line: usize) -> Result<(), Error> {
        let bad = |cause: String| Error::BadResult(ParseError::at(line, cause));
        if record.input != self.input {
            return Err(bad("this result is for another position".into()));
        }
        let game = self.positions.solver.game();
        let named = |name: &String| {
            let mut outcomes = Player::BOTH.map(Outcome::Win).into_iter().chain([Outcome::Draw]);
            (outcomes.find(|&outcome| game.outcome_name(outcome) == name))
                .ok_or_else(|| bad(format!("{} is no player", quote(name))))
        };
        let outcome = record.winner.as_ref().map(named).transpose()?;
        let (state, depth) =
            self.positions.follow(&record.task).map_err(|error| bad(error.to_string()))?;
        let (node, is_news) = (self.positions.learn(state, depth, &record.task, outcome))
            .map_err(|_| Error::Contradiction(record.task.clone()))?;

        let time = Duration::from_micros(record.microseconds);
        self.recordings.resize(self.positions.tree.nodes.len(), None);
        if is_news {
            self.recordings[node] = Some(Recording { time, solved: outcome.is_some() });
        }
        self.totals.tasks += 1;
        self.totals.nodes = self.totals.nodes.saturating_add(record.nodes);
        self.totals.elapsed = self.totals.elapsed.saturating_add(time);
        Ok(())
    }
}
