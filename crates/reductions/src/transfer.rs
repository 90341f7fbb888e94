//! Strategy transfer.

use solver_engine::{Budget, Error, Game, Guided, Solver, Strategy, Table};

use crate::{Advice, Meaning, MoveOf, Reduction, Replay, StateOf};

pub(crate) type SolverOf<'g, G> = Solver<'g, G, <G as Guided>::Guide>;

/// How a [transferred strategy](Reduction::transfer) searches where the proof does not say what to
/// play. A [`Budget`] converts to one with one thread and a transposition table of the default size.
///
/// # Examples
///
/// ```
/// use reductions::Fallback;
/// use solver_engine::{Budget, Table};
///
/// // Give the source's solver the same table, and 64 MiB bound all searches together.
/// let table = Table::with_mib(64)?;
/// let fallback = Fallback::new(Budget::new().max_nodes(1_000_000)).table(&table).threads(4);
/// # Ok::<(), solver_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Fallback {
    budget: Budget,
    table: Option<Table>,
    threads: usize,
}

impl Fallback {
    /// Searches with `budget` for each move. The time that the move has already taken in the
    /// source's strategy counts against it.
    pub fn new(budget: Budget) -> Self {
        Self { budget, table: None, threads: 1 }
    }

    /// Uses `table`, which other solvers may use too, as [`Solver::table`] does.
    pub fn table(self, table: &Table) -> Self {
        Self { table: Some(table.clone()), ..self }
    }

    /// Searches with this many threads, as [`Solver::threads`] does.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    fn solver<'g, G: Guided>(&self, game: &'g G) -> SolverOf<'g, G> {
        self.table.iter().fold(Solver::new(game).threads(self.threads), Solver::table)
    }
}

impl From<Budget> for Fallback {
    fn from(budget: Budget) -> Self {
        Self::new(budget)
    }
}

/// Plays the target as the proof says, and asks a strategy of the source at each real choice.
pub(crate) struct Transfer<'r, R: Reduction, S> {
    replay: Replay<'r, R>,
    strategy: S,
    /// The source move being made. It may take several target moves, and the strategy is asked only
    /// once, since a second answer could differ.
    pending: Option<MoveOf<R::Source>>,
    fallback: Fallback,
    /// Made on first need: most plays never search, and a large target's guide is costly.
    solver: Option<SolverOf<'r, R::Target>>,
}

impl<'r, R: Reduction, S: Strategy<R::Source>> Transfer<'r, R, S> {
    pub(crate) fn new(reduction: &'r R, strategy: S, fallback: Fallback) -> Self {
        Self { replay: Replay::new(reduction), strategy, pending: None, fallback, solver: None }
    }

    /// The move that the proof gives, if it gives one.
    fn by_the_proof(&mut self) -> Result<Option<MoveOf<R::Target>>, Error> {
        let (source, state) = (self.replay.reduction.source(), self.replay.source());
        Ok(match self.replay.advice().ok_or(Error::GameOver)? {
            Advice::Forced(mv) | Advice::Play(mv) => Some(mv),
            Advice::Consult { otherwise } if source.ending(state).is_some() => Some(otherwise),
            Advice::Consult { .. } => {
                let choice = self.pending.map_or_else(|| self.strategy.choose(state), Ok)?;
                source.play(state, choice)?;
                self.pending = Some(choice);
                self.replay.lift(choice)
            }
            Advice::Search => None,
        })
    }
}

impl<R: Reduction, S: Strategy<R::Source>> Strategy<R::Target> for Transfer<'_, R, S> {
    fn choose(&mut self, state: &StateOf<R::Target>) -> Result<MoveOf<R::Target>, Error> {
        let clock = self.fallback.budget.start();
        if state == self.replay.target()
            && let Some(mv) = self.by_the_proof()?
        {
            return Ok(mv);
        }
        let solver =
            self.solver.get_or_insert_with(|| self.fallback.solver(self.replay.reduction.target()));
        solver.set_budget(self.fallback.budget.after(clock.stats()));
        solver.choose(state)
    }

    fn observe(&mut self, state: &StateOf<R::Target>, mv: MoveOf<R::Target>) {
        if state != self.replay.target() {
            return;
        }
        let before = self.replay.source().clone();
        let lifted = self.pending.and_then(|choice| self.replay.lift(choice));
        let Ok(meaning) = self.replay.play(mv) else { return };
        if meaning != Meaning::Nothing || lifted.is_some_and(|lifted| lifted != mv) {
            self.pending = None;
        }
        if let Meaning::Source(made) = meaning {
            self.strategy.observe(&before, made);
        }
    }

    fn restart(&mut self) {
        self.replay = Replay::new(self.replay.reduction);
        self.pending = None;
        self.strategy.restart();
    }
}
