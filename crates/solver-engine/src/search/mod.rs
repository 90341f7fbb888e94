//! The search. Every search is a null-window test: is the value at least some threshold? A game with
//! two outcomes takes one test, and a game with draws at most two.

mod abdada;
mod negamax;
mod null_window;
mod proof_number;
mod transposition_cutoffs;

use std::{
    fmt,
    time::{Duration, Instant},
};

use crate::{
    BudgetTracker, Error, Game, Guide, Outcome, Status, Table,
    bounds::{Bounds, win_threshold},
    transposition_table::{Entries, ExactTable},
};
pub(crate) use abdada::on_threads;
use abdada::{Open, Threads};
use null_window::NullWindow;
pub use transposition_cutoffs::Previews;

/// The results of positions that have no key, as [`Bounds::to_bits`] gives them.
pub(crate) type StateTable<S> = ExactTable<S, u8>;

const MAX_NODES_BETWEEN_POLLS: u64 = 511;
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(1);
const STORES_PER_COUNT: usize = 128;

/// How a [`Solver`](crate::Solver) searches. The outcome is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Negamax in the guide's order: the faster, given a good order.
    #[default]
    Negamax,
    /// Proof-number search (df-pn), on one thread. It finds narrow proofs without a good order, so
    /// try it on a game with no guide whose lines differ much in length.
    ProofNumber,
}

/// Why [`Search::solve`] returned early. Pass it on with `?`.
#[derive(Debug)]
pub struct Interrupt(pub(crate) Box<Reason>);

#[derive(Debug)]
pub(crate) enum Reason {
    Failed(Error),
    /// The nodes allowed for this attempt are spent, or another thread has the answer.
    Recalled,
    /// Another thread has settled the open position at this depth, with these bounds for its mover.
    Overtaken {
        depth: usize,
        bounds: Bounds,
    },
}

impl From<Reason> for Interrupt {
    fn from(reason: Reason) -> Self {
        Self(Box::new(reason))
    }
}

impl From<Error> for Interrupt {
    fn from(error: Error) -> Self {
        Reason::Failed(error).into()
    }
}

/// What the search of a position found.
#[derive(Clone, Copy)]
pub(crate) struct Answer<M> {
    pub bounds: Bounds,
    /// The move that settled the question in the mover's favour, if the search played one.
    pub cut: Option<M>,
}

/// What the threads of one call share.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub table: &'a Table,
    /// The same table, one pointer nearer.
    pub entries: &'a Entries,
    /// The solver's number, which keeps its keys apart from those of others on the table.
    pub solver: u64,
    pub algorithm: Algorithm,
    pub tracker: &'a BudgetTracker,
}

/// One thread's search in progress, as [`Guide::hand_over`] sees it.
pub struct Search<'a> {
    context: Context<'a>,
    threads: Option<&'a Threads>,
    /// The open positions of all the games handed over to, outermost first. Kept only for threads.
    path: Vec<Open>,
    nodes: u64,
    allowance: u64,
    stores: usize,
    /// Nodes already passed to the tracker, and table hits not yet passed.
    tracked: u64,
    table_hits: u64,
    next_poll: u64,
    stride: u64,
    polled_at: Instant,
}

impl<'a> Search<'a> {
    /// A search that is recalled after `allowance` nodes.
    pub(crate) fn new(context: Context<'a>, allowance: u64) -> Self {
        Self {
            context,
            threads: None,
            path: Vec::new(),
            nodes: 0,
            allowance,
            stores: 0,
            tracked: 0,
            table_hits: 0,
            next_poll: 0,
            stride: 0,
            polled_at: Instant::now(),
        }
    }

    /// Solves a position of another game with the same table, threads and budget. Its guide must
    /// name a [`KeySpace`](crate::KeySpace).
    ///
    /// Each hand-over takes call stack, so hand over to simpler games, not at every ply. Write
    /// a [key](Guide::key) for that game, or its results are forgotten after each hand-over.
    ///
    /// # Errors
    ///
    /// An [`Interrupt`] when the search must stop, for a budget or because another thread is done.
    #[inline]
    pub fn solve<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        state: &G::State,
    ) -> Result<Outcome, Interrupt> {
        const { assert!(H::KEYS.is_named(), "a guide that is handed over to must set `KEYS`") };
        let states = StateTable::new(self.context.table);
        let test = |threshold| self.test(game, guide, &states, state, threshold);
        Ok(outcome_by(game, state, test)?.0)
    }

    /// Searches until it is known whether the first player's value is at least `threshold`.
    pub(crate) fn test<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        states: &StateTable<G::State>,
        state: &G::State,
        threshold: i32,
    ) -> Result<Answer<G::Move>, Interrupt> {
        let test = NullWindow::new(self, game, guide, states, threshold);
        match self.context.algorithm {
            Algorithm::Negamax => negamax::run(self, test, state),
            Algorithm::ProofNumber => proof_number::run(self, test, state),
        }
    }

    #[inline]
    pub(crate) fn count_node(&mut self) -> Result<(), Interrupt> {
        self.nodes += 1;
        if self.nodes > self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Looks at the budget and the other threads. Slow nodes make this more frequent, so that a timeout is
    /// prompt in any game; with one thread it never alters the search.
    #[cold]
    fn poll(&mut self) -> Result<(), Interrupt> {
        let tracker = self.context.tracker;
        tracker.spend(self.nodes - std::mem::replace(&mut self.tracked, self.nodes))?;
        if self.nodes > self.allowance {
            return Err(Reason::Recalled.into());
        }
        let now = Instant::now();
        let waited = now - std::mem::replace(&mut self.polled_at, now);
        self.stride = match waited.as_nanos() / TIME_BETWEEN_POLLS.as_nanos() {
            0 => MAX_NODES_BETWEEN_POLLS.min(2 * self.stride + 1),
            times_too_long => self.stride / (times_too_long as u64 + 1),
        };
        self.next_poll = self.allowance.min(self.nodes + self.stride.min(tracker.nodes_left()));
        self.synchronise()
    }

    /// Counts positions that were settled one move ahead, without being entered.
    #[inline]
    fn count_previewed(&mut self, count: usize) {
        self.nodes += count as u64;
        self.table_hits += count as u64;
    }

    #[inline]
    fn count_store(&mut self) {
        self.stores += 1;
        if self.stores == STORES_PER_COUNT {
            self.context.entries.count_stores(std::mem::take(&mut self.stores));
        }
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.context.tracker.record(self.nodes - self.tracked, self.table_hits);
        if self.stores > 0 {
            self.context.entries.count_stores(self.stores);
        }
    }
}

/// The outcome, and a best move if one was played, from a way to `test` a threshold.
#[inline]
pub(crate) fn outcome_by<G: Game, E>(
    game: &G,
    state: &G::State,
    mut test: impl FnMut(i32) -> Result<Answer<G::Move>, E>,
) -> Result<(Outcome, Option<G::Move>), E> {
    let mover = match game.status(state) {
        Status::Turn(mover) => mover,
        Status::Over(outcome) => return Ok((outcome, None)),
    };
    let mut prover = mover;
    loop {
        let answer = test(win_threshold(prover))?;
        match answer.bounds.outcome() {
            Some(outcome) => return Ok((outcome, answer.cut)),
            None if prover == mover => prover = mover.opponent(),
            None => return Ok((Outcome::Draw, answer.cut)),
        }
    }
}
