//! The search. Every search is a null-window test: is the value at least some threshold? [`negamax`] is the loop
//! that answers it, and the drivers in [`call`](crate::call) ask it.

mod children;
mod goal;
mod hand_over;
mod move_order;
mod negamax;
mod null_window;
mod proof_number;
mod storage;
mod transposition_cutoffs;

use std::{fmt, time::Duration};

use crate::{
    BudgetTracker, Error, Fingerprint, Game, Guide, Outcome, Status, Table,
    bounds::{Bounds, win_threshold},
    budget::Instant,
    parallel::{Peer, Pool, Worker},
    transposition_table::{Entries, ExactTable},
};
pub(crate) use goal::{Goal, LEAST_WIN, Question, Record, WIN, value_at};
pub(crate) use move_order::History;
use null_window::NullWindow;
pub(crate) use storage::StateTables;
pub use transposition_cutoffs::Previews;

const MAX_NODES_BETWEEN_POLLS: u64 = 511;
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(1);
const MIN_LINE_BYTES: usize = 64 << 20;
const STORES_PER_COUNT: usize = 128;

/// How a [`Solver`](crate::Solver) finds outcomes, which are the same either way. Scores, distances
/// and games that are [handed over](Search::solve) to always take negamax.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Negamax in the guide's order: the faster, given a good order.
    #[default]
    Negamax,
    /// Proof-number search (df-pn), on one thread, since all threads would descend to the same most
    /// proving position. It finds narrow proofs without a good order, so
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
    /// A position has come twice in one line.
    Cycle,
    /// Another worker has settled the open position at this depth, with these bounds for its mover.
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

/// How a search with a limited number of nodes ended.
pub(crate) enum Attempt<M> {
    Answered(Answer<M>),
    Unfinished,
    Cycle,
}

impl<M> Attempt<M> {
    pub(crate) fn answer(self) -> Option<Answer<M>> {
        if let Self::Answered(answer) = self { Some(answer) } else { None }
    }
}

/// Other work that one thread does now and then, in the middle of its search.
pub(crate) struct Interlude<'a> {
    /// The count of nodes at which it is next due.
    pub due: u64,
    /// Hears whether the search is ordering its moves, which makes its nodes slower. Gives the count
    /// at which it is due again, or `None` to end the search.
    pub run: &'a mut dyn FnMut(bool) -> Result<Option<u64>, Error>,
}

/// What the threads of one call share.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub table: &'a Table,
    /// The table's contents, which the inner loop would otherwise reach through one more pointer.
    pub entries: &'a Entries,
    /// Scores, distances and estimates of the positions that have a guide's key.
    pub records: &'a ExactTable<Fingerprint, Record>,
    /// The solver's number, which keeps its keys apart from those of others on the table.
    pub solver: u64,
    pub algorithm: Algorithm,
    pub tracker: &'a BudgetTracker,
    pub pool: &'a Pool,
    /// If other processes share the search.
    pub peer: Option<&'a Peer>,
}

/// One thread's search in progress, as [`Guide::hand_over`] sees it.
pub struct Search<'a> {
    pub(crate) context: Context<'a>,
    /// Unless it searches alone.
    worker: Option<Worker<'a>>,
    interlude: Option<Interlude<'a>>,
    order_pays: bool,
    /// The number of open positions in the games that have handed over.
    depth: usize,
    /// Whether a misère game has handed over.
    is_misere: bool,
    /// What a hand-over for any goal but the outcome asks about the player to move.
    handed_question: Option<Question>,
    /// What [`Search::solve`] has found during the current hand-over.
    handed_answer: Option<Bounds>,
    hand_overs: u8,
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
    pub(crate) fn new(
        context: Context<'a>,
        allowance: u64,
        worker: Option<Worker<'a>>,
        interlude: Option<Interlude<'a>>,
    ) -> Self {
        Self {
            context,
            worker,
            interlude,
            order_pays: true,
            depth: 0,
            is_misere: false,
            handed_question: None,
            handed_answer: None,
            hand_overs: 0,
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

    /// The memory that the states of one line of play may keep: the size of the table, and at least
    /// 64 MiB. The search sees to that where it can tell a state's size from its `Hash`. A guide whose
    /// states hide theirs can compare with this, and give [`Error::MemoryLimit`].
    pub fn line_bytes(&self) -> usize {
        self.context.entries.bytes().max(MIN_LINE_BYTES)
    }

    /// Searches until `question` has its answer. Its goal is the outcome unless `VALUED`.
    pub(crate) fn test<G: Game, H: Guide<G>, const VALUED: bool>(
        &mut self,
        game: &G,
        guide: &H,
        (states, history): (&StateTables<G::State>, &mut History<G::Move>),
        state: &G::State,
        question: Question,
    ) -> Result<Answer<G::Move>, Interrupt> {
        if !VALUED && self.context.algorithm == Algorithm::ProofNumber {
            let test = NullWindow::new(self, game, guide, states, question);
            return proof_number::run(self, test, history, state);
        }
        let test = NullWindow::<G, H, VALUED>::new(self, game, guide, states, question);
        negamax::run(self, test, history, state)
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
        if let Some(interlude) = self.interlude.as_mut().filter(|it| self.nodes > it.due) {
            interlude.due = (interlude.run)(self.order_pays)?.ok_or(Reason::Recalled)?;
        }
        let now = Instant::now();
        let waited = now - std::mem::replace(&mut self.polled_at, now);
        self.stride = match waited.as_nanos() / TIME_BETWEEN_POLLS.as_nanos() {
            0 => MAX_NODES_BETWEEN_POLLS.min(2 * self.stride + 1),
            times_too_long => self.stride / (times_too_long as u64 + 1),
        };
        let due = self.interlude.as_ref().map_or(u64::MAX, |interlude| interlude.due);
        self.next_poll =
            self.allowance.min(due).min(self.nodes + self.stride.min(tracker.nodes_left()));
        let Some(worker) = &mut self.worker else { return Ok(()) };
        let result = worker.synchronise(self.context.entries, self.nodes);
        self.next_poll = self.next_poll.min(worker.due);
        if let Some(peer) = self.context.peer.filter(|_| self.interlude.is_some()) {
            tracker.note_other_workers(peer.other_threads());
        }
        Ok(result?)
    }

    /// Notes for the reports of progress that `counts[0]` of `counts[1]` moves at `depth` are settled.
    #[cold]
    fn note_top_moves(&self, depth: usize, counts: [usize; 2]) {
        // One thread speaks for all.
        if self.interlude.is_some() {
            self.context.tracker.note_top_moves(depth, counts);
        }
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
