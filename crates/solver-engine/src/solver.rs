//! The questions that users ask of a game.

use std::{
    fmt,
    sync::{Mutex, PoisonError},
};

use crate::{
    Algorithm, Budget, BudgetTracker, Error, Fingerprint, Game, Guide, Guided, Key, Outcome, Plain,
    Stats, Strategy, Table,
    call::{Call, Notes},
    nim_sum::SumNotes,
    parallel::{Peer, Pool},
    search::{Context, Record},
    transposition_table::ExactTable,
};

pub(crate) const MAX_THREADS: usize = 1024;

/// Who wins a position, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solution<M> {
    /// The outcome under best play.
    pub outcome: Outcome,
    /// A move that achieves it; `None` if the player to move loses anyway or the game is over. It
    /// wins on the spot if any move does.
    pub best_move: Option<M>,
    /// The work done.
    pub stats: Stats,
}

/// Solves positions of one game, and keeps what it learns from one call to the next.
pub struct Solver<'g, G: Game, H = Plain> {
    pub(crate) game: &'g G,
    pub(crate) guide: H,
    /// Made on first use. The lock is never taken: it only keeps the solver `Sync`.
    memory: Option<Mutex<Memory<G>>>,
    threads: usize,
    pool: Pool,
    algorithm: Algorithm,
    pub(crate) budget: Budget,
    stats: Stats,
}

/// What a solver keeps from one call to the next.
pub(crate) struct Memory<G: Game> {
    pub table: Table,
    /// The solver's number in the table.
    pub solver: u64,
    pub peer: Option<Peer>,
    records: ExactTable<Fingerprint, Record>,
    notes: Notes<G::State, G::Move>,
    sums: SumNotes<G>,
}

impl<G: Game> Memory<G> {
    fn new(table: &Table) -> Self {
        let (peer, records, notes, sums) = Default::default();
        Self { table: table.clone(), solver: table.0.enrol(), peer, records, notes, sums }
    }

    fn get(memory: &mut Option<Mutex<Self>>) -> Result<&mut Self, Error> {
        let memory = match memory {
            Some(memory) => memory,
            none => none.insert(Self::new(&Table::with_mib(Table::DEFAULT_MIB)?).into()),
        };
        Ok(memory.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    fn context<'a>(&'a self, tracker: &'a BudgetTracker, pool: &'a Pool) -> Context<'a> {
        let Self { table, solver, peer, records, .. } = self;
        let (entries, algorithm, peer) = (&*table.0, Algorithm::default(), peer.as_ref());
        Context { table, entries, records, solver: *solver, algorithm, tracker, pool, peer }
    }
}

impl<'g, G: Game> Solver<'g, G> {
    /// A solver that uses the rules alone.
    pub fn plain(game: &'g G) -> Self {
        Self::with_guide(game, Plain)
    }
}

impl<'g, G: Guided> Solver<'g, G, G::Guide> {
    /// A solver that uses the game's own guide.
    pub fn new(game: &'g G) -> Self {
        Self::with_guide(game, game.guide())
    }
}

impl<'g, G: Game, H: Guide<G>> Solver<'g, G, H> {
    /// A solver that uses `guide`.
    pub fn with_guide(game: &'g G, guide: H) -> Self {
        Self {
            game,
            guide,
            memory: None,
            threads: 1,
            pool: Pool::default(),
            algorithm: Algorithm::default(),
            budget: Budget::new(),
            stats: Stats::default(),
        }
    }

    /// Uses `table`, which other solvers may use too, in place of a new one of the default size.
    #[must_use]
    pub fn table(self, table: &Table) -> Self {
        Self { memory: Some(Memory::new(table).into()), ..self }
    }

    /// Searches with this many threads, from 1 (the default) to 1,024. Outcomes never depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), pool: Pool::default(), ..self }
    }

    /// Searches with another algorithm.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Gives each call this budget.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Changes the budget. After one has run out, the search goes on from what the table has kept.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The game being solved.
    pub fn game(&self) -> &'g G {
        self.game
    }

    /// The guide in use.
    pub fn guide(&self) -> &H {
        &self.guide
    }

    /// A digest of the guide's key for a position that is not over, or `None` if the guide writes no
    /// key for it. Positions of this game with equal keys have the same result for the player to
    /// move. Keys may change between releases.
    pub fn key(&self, state: &G::State) -> Option<u128> {
        let mut key = Key::default();
        self.guide.key(self.game, state, &mut key);
        key.written().map(Key::digest)
    }

    /// The work of all calls so far, failed ones included.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Solves the game's start.
    ///
    /// # Errors
    ///
    /// An error for which [`Error::is_budget`] holds when the budget runs out, and
    /// [`Error::OutOfMemory`] or [`Error::Thread`] when the system refuses the table or a thread. A
    /// wrong guide may give [`Error::InconsistentGuide`].
    ///
    /// # Examples
    ///
    /// See [the crate's first example](crate).
    pub fn solve(&mut self) -> Result<Solution<G::Move>, Error> {
        self.solve_from(&self.game.start())
    }

    /// Solves any position of the game.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn solve_from(&mut self, state: &G::State) -> Result<Solution<G::Move>, Error> {
        self.call(|call| {
            let (outcome, best_move) = call.solve(state)?;
            Ok(Solution { outcome, best_move, stats: call.tracker().stats() })
        })
    }

    /// The outcome of a position, without the work of finding a move.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn outcome(&mut self, state: &G::State) -> Result<Outcome, Error> {
        self.call(|call| Ok(call.outcome(state)?.0))
    }

    /// The outcome after each legal move, in the order of the rules.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn all_moves(&mut self, state: &G::State) -> Result<Vec<(G::Move, Outcome)>, Error> {
        self.call(|call| {
            let after = |mv| Ok((mv, call.outcome(&call.game.apply(state, mv))?.0));
            call.game.legal_moves(state).into_iter().map(after).collect()
        })
    }

    /// A play to the end in which no move changes the outcome. It need not be the shortest. A draw
    /// by repetition stops when a position comes again.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn best_line(&mut self, start: &G::State) -> Result<Vec<G::Move>, Error> {
        self.call(|call| call.best_line(start))
    }

    /// Runs `job` under one budget.
    pub(crate) fn call<T>(
        &mut self,
        job: impl FnOnce(&Call<'_, G, H>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.call_with_sums(|call, _| job(call))
    }

    /// The same, for a `job` that also needs the results of sums with a Nim heap.
    pub(crate) fn call_with_sums<T>(
        &mut self,
        job: impl FnOnce(&Call<'_, G, H>, &SumNotes<G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (game, guide, threads, algorithm) =
            (self.game, &self.guide, self.threads, self.algorithm);
        let (memory, tracker) = (Memory::get(&mut self.memory)?, self.budget.start());
        let context = Context { algorithm, ..memory.context(&tracker, &self.pool) };
        // Workers cooperate only through the table.
        let is_alone = context.entries.bytes() == 0 || algorithm == Algorithm::ProofNumber;
        let threads = if is_alone { 1 } else { threads };
        let result =
            job(&Call { game, guide, notes: &memory.notes, context, threads }, &memory.sums);
        self.stats += tracker.stats();
        result
    }

    /// Runs `job` as a new solver of the same game and guide would, on one thread.
    pub(crate) fn beside<T>(
        &self,
        table: &Table,
        budget: &Budget,
        job: impl FnOnce(&Call<'_, G, H>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (memory, tracker) = (Memory::<G>::new(table), budget.start());
        let context = memory.context(&tracker, &self.pool);
        job(&Call {
            game: self.game,
            guide: &self.guide,
            notes: &memory.notes,
            context,
            threads: 1,
        })
    }

    pub(crate) fn memory(&mut self) -> Result<&mut Memory<G>, Error> {
        Memory::get(&mut self.memory)
    }
}

impl<G: Game, H: Guide<G>> Strategy<G> for Solver<'_, G, H> {
    fn choose(&mut self, state: &G::State) -> Result<G::Move, Error> {
        self.call(|call| call.move_to_play(state))?.ok_or(Error::GameOver)
    }
}

impl<G: Game, H> fmt::Debug for Solver<'_, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("threads", &self.threads)
            .field("algorithm", &self.algorithm)
            .field("budget", &self.budget)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
