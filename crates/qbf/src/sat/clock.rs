//! Measures work in *ticks*, not in time, so that runs repeat exactly. A tick is a look at a clause,
//! a literal or a gate, and takes about ten nanoseconds.

use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, Ordering::Relaxed};

use solver_engine::{Budget, BudgetTracker, Error, TooLarge};

/// Long loops report to the clock once in about this many ticks.
pub(super) const TICKS_PER_POLL: usize = 1 << 14;
/// This many ticks count as a node of the budget.
const TICKS_PER_NODE: u64 = 1 << 20;
/// With this much besides the largest formula, a SAT solver's 31-bit addresses still suffice.
const MAX_MIB: usize = 7000;

/// Why a search stopped without an answer.
#[derive(Debug)]
pub(super) enum Halt {
    /// Its turn is over.
    Paused,
    /// The budget or the memory has run out.
    Spent(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Spent(error)
    }
}

impl Halt {
    /// For work on a clock whose turn never ends.
    pub(super) fn into_error(self) -> Error {
        match self {
            Self::Paused => Error::Cancelled,
            Self::Spent(error) => error,
        }
    }
}

/// What all searches of one call share.
pub(super) struct Limits {
    pub tracker: BudgetTracker,
    /// An estimate of what the searches have added to the formula.
    pub bytes: AtomicIsize,
    max_mib: usize,
    /// Tells the other threads that one has finished.
    pub is_over: AtomicBool,
}

impl Limits {
    pub(super) fn new(budget: &Budget, max_mib: usize) -> Self {
        let (bytes, is_over) = Default::default();
        Self { tracker: budget.start(), bytes, max_mib: max_mib.min(MAX_MIB), is_over }
    }

    pub(super) fn clock(&self) -> Clock<'_> {
        Clock { limits: self, ticks: AtomicU64::new(0), turn_ends: AtomicU64::new(u64::MAX) }
    }
}

/// The work of one search.
pub(super) struct Clock<'l> {
    limits: &'l Limits,
    ticks: AtomicU64,
    turn_ends: AtomicU64,
}

impl Clock<'_> {
    pub(super) fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    pub(super) fn begin_turn(&self, ticks: u64) {
        self.turn_ends.store(self.ticks().saturating_add(ticks), Relaxed);
    }

    /// Fails once the turn is over.
    pub(super) fn in_turn(&self) -> Result<(), Halt> {
        if self.ticks() < self.turn_ends.load(Relaxed) { Ok(()) } else { Err(Halt::Paused) }
    }

    /// Counts `ticks` and SAT `calls`, and fails if the budget or the memory is spent.
    pub(super) fn spend(&self, ticks: usize, calls: u64) -> Result<(), Error> {
        let before = self.ticks.fetch_add(ticks as u64, Relaxed);
        let nodes = (before + ticks as u64) / TICKS_PER_NODE - before / TICKS_PER_NODE;
        let Limits { tracker, bytes, max_mib, is_over } = self.limits;
        tracker.spend(calls + nodes)?;
        if is_over.load(Relaxed) {
            return Err(Error::Cancelled);
        }
        let mib = bytes.load(Relaxed).max(0) as usize >> 20;
        TooLarge::check("MiB of learnt clauses", mib, *max_mib).map_err(Error::MemoryLimit)
    }

    pub(super) fn allocate(&self, bytes: isize) {
        self.limits.bytes.fetch_add(bytes, Relaxed);
    }
}
