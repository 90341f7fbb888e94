//! The questions about values that can take long.

use std::{cmp::Ordering, fmt};

use solver_engine::{Stats, Table};

use crate::{
    Analysis, Budget, MoveList, Partisan, Player, Result, Value,
    name::Name,
    search::Positions,
    store::{Form, Store},
    worker::Worker,
};

const MAX_THREADS: usize = 1024;

/// Finds, adds and compares values within limits. It keeps forms and sums from one call to the next,
/// and positions for one call. The default has one thread, 256 MiB, and no limit on time or nodes.
///
/// A node is a position entered, table hits included, or a sum of two subgames.
///
/// See [`Partisan`] for an example.
pub struct Calculator {
    store: Store,
    threads: usize,
    budget: Budget,
    stats: Stats,
}

impl Default for Calculator {
    fn default() -> Self {
        Self::new()
    }
}

impl Calculator {
    /// The default.
    pub fn new() -> Self {
        let (budget, stats) = Default::default();
        Self { store: Store::new(Table::DEFAULT_MIB), threads: 1, budget, stats }
    }

    /// Starts afresh with this many MiB, and at least 1. A value that needs more is an error.
    #[must_use]
    pub fn memory(self, mib: usize) -> Self {
        Self { store: Store::new(mib.max(1)), ..self }
    }

    /// Searches positions with this many threads, from 1 to 1,024. Values never depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Gives each call this budget.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The work of all calls so far, failed ones included. Table hits are not counted apart.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The number of different values that it has met.
    pub fn values_met(&self) -> usize {
        self.store.len()
    }

    /// The value of a position.
    ///
    /// # Errors
    ///
    /// An error for which [`Error::is_budget`](crate::Error::is_budget) holds when time, nodes or
    /// memory run out; [`Error::Number`](crate::Error::Number) if a number grows too large or too fine;
    /// [`Error::Loopy`](crate::Error::Loopy) if a position can come again.
    pub fn value<G: Partisan>(&mut self, game: &G, position: &G::Position) -> Result<Value> {
        let threads = self.threads;
        self.form(|worker| {
            Positions::new(game, &worker.store.memory).value(worker, position, threads)
        })
    }

    /// The value, with the moves that [`Calculator::winning_move`] may ask for.
    ///
    /// # Errors
    ///
    /// As for [`Calculator::value`].
    pub fn analyse<G: Partisan>(
        &mut self,
        game: &G,
        position: &G::Position,
    ) -> Result<Analysis<G::Move>> {
        let threads = self.threads;
        self.call(|worker| {
            let positions = Positions::new(game, &worker.store.memory);
            let form = positions.value(worker, position, threads)?;
            let mut analysis = Analysis { value: worker.export(form)?, moves: [vec![], vec![]] };
            for player in Player::BOTH {
                let (mut legal, mut after) = (MoveList::new(), Vec::new());
                game.moves(position, player, &mut legal);
                for &mv in legal.iter() {
                    after.push(positions.value(
                        worker,
                        &game.apply(position, player, mv),
                        threads,
                    )?);
                }
                // No option of a canonical form is reversible, so some move is as good as each.
                for option in worker.import_options(&analysis.value, player)? {
                    let found = first_as_good(worker, player, &after, option)?;
                    let index = found.ok_or(solver_engine::Error::InconsistentGuide)?;
                    analysis.moves[player.index()].push(legal[index]);
                }
            }
            Ok(analysis)
        })
    }

    /// How `player` wins the sum of `parts` by starting: the index of a part, and that of one of
    /// its [options](Value::options). `None` if every move loses.
    ///
    /// # Errors
    ///
    /// As for [`Calculator::value`].
    ///
    /// # Examples
    ///
    /// ```
    /// use game_values::{Calculator, Player, Value};
    ///
    /// let parts: [Value; 2] = ["{1|-1}".parse()?, "{3|-2}".parse()?];
    /// assert_eq!(Calculator::new().winning_move(&parts, Player::First)?, Some((1, 0)));
    /// # Ok::<(), game_values::Error>(())
    /// ```
    pub fn winning_move(
        &mut self,
        parts: &[Value],
        player: Player,
    ) -> Result<Option<(usize, usize)>> {
        self.call(|worker| {
            // A move wins if it leaves its part at least as good as the negative of all the others.
            let mut before = worker.named(Name::default())?;
            let mut after = vec![before; parts.len()];
            for index in (1..parts.len()).rev() {
                let negative = worker.import(&-&parts[index])?;
                after[index - 1] = worker.add(after[index], negative)?;
            }
            for (index, part) in parts.iter().enumerate() {
                if let Some(previous) = parts[..index].last() {
                    before = worker.import(&-previous).and_then(|it| worker.add(before, it))?;
                }
                let needed = worker.add(before, after[index])?;
                let options = worker.import_options(part, player)?;
                if let Some(option) = first_as_good(worker, player, &options, needed)? {
                    return Ok(Some((index, option)));
                }
            }
            Ok(None)
        })
    }

    /// The sum of some values.
    ///
    /// # Errors
    ///
    /// As for [`Calculator::value`].
    pub fn sum(&mut self, parts: &[Value]) -> Result<Value> {
        self.form(|worker| {
            let (zero, parts) = (worker.named(Name::default())?, import_all(worker, parts)?);
            parts.into_iter().try_fold(zero, |sum, part| worker.add(sum, part))
        })
    }

    /// The value of the game with these options.
    ///
    /// # Errors
    ///
    /// As for [`Calculator::value`].
    pub fn with_options(&mut self, left: &[Value], right: &[Value]) -> Result<Value> {
        self.form(|worker| {
            let mut options = [import_all(worker, left)?, import_all(worker, right)?];
            worker.simplify(&mut options)
        })
    }

    /// How `a` compares with `b`; `None` if they are confused.
    ///
    /// # Errors
    ///
    /// As for [`Calculator::value`].
    pub fn compare(&mut self, a: &Value, b: &Value) -> Result<Option<Ordering>> {
        self.call(|worker| {
            let (a, b) = (worker.import(a)?, worker.import(b)?);
            Ok(if a == b {
                Some(Ordering::Equal)
            } else if worker.prefers(Player::First, a, b)? {
                Some(Ordering::Greater)
            } else {
                worker.prefers(Player::First, b, a)?.then_some(Ordering::Less)
            })
        })
    }

    /// About how many ups an [all-small](Value::is_all_small) game is worth; `None` for any other. A
    /// weight is itself a game, and need not be an integer.
    ///
    /// # Errors
    ///
    /// As for [`Calculator::value`].
    pub fn atomic_weight(&mut self, value: &Value) -> Result<Option<Value>> {
        value.is_all_small().then(|| self.form(|worker| worker.atomic_weight(value))).transpose()
    }

    /// Reads a value in the notation of CGSuite, such as `{1/2||0|-1} + v3*2`.
    ///
    /// # Errors
    ///
    /// [`Error::Parse`](crate::Error::Parse), or as for [`Calculator::value`].
    pub fn read(&mut self, text: &str) -> Result<Value> {
        self.form(|worker| worker.read(text))
    }

    pub(crate) fn form(
        &mut self,
        job: impl FnOnce(&mut Worker<'_>) -> Result<Form>,
    ) -> Result<Value> {
        self.call(|worker| job(worker).and_then(|form| worker.export(form)))
    }

    /// Runs `job` under one budget.
    fn call<T>(&mut self, job: impl FnOnce(&mut Worker<'_>) -> Result<T>) -> Result<T> {
        let tracker = self.budget.start();
        let result = job(&mut Worker::new(&self.store, &tracker, self.threads));
        self.stats += tracker.stats();
        result
    }
}

fn import_all(worker: &mut Worker<'_>, values: &[Value]) -> Result<Vec<Form>> {
    values.iter().map(|value| worker.import(value)).collect()
}

/// The index of the first of `options` that `player` likes at least as well as `needed`.
fn first_as_good(
    worker: &mut Worker<'_>,
    player: Player,
    options: &[Form],
    needed: Form,
) -> Result<Option<usize>> {
    for (index, &option) in options.iter().enumerate() {
        if worker.prefers(player, option, needed)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

impl fmt::Debug for Calculator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calculator")
            .field("mib", &self.store.memory.limit_mib)
            .field("threads", &self.threads)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
