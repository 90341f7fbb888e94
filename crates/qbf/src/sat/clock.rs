//! Measures the SAT solvers' work in *ticks*, not in time, so that runs repeat exactly. A tick is a
//! decision, a propagation or a literal of a learnt clause.

use std::cell::Cell;

use solver_engine::{BudgetTracker, Error, TooLarge};

/// Within a call, the budget is consulted once in this many ticks.
const TICKS_PER_POLL: u64 = 1 << 10;
/// A call counts as one more node for each this many ticks, about a hundredth of a second.
const TICKS_PER_NODE: u64 = 1 << 16;

/// What the searches of one formula share: the length of a turn, the budget and the memory.
pub(super) struct Clock<'t> {
    pub tracker: &'t BudgetTracker,
    ticks_left: Cell<u64>,
    ticks_in_call: Cell<u64>,
    /// An estimate of what the searches have added to the formula.
    bytes: Cell<isize>,
    max_mib: usize,
}

impl<'t> Clock<'t> {
    pub(super) fn new(tracker: &'t BudgetTracker, max_mib: usize) -> Self {
        let (ticks_left, ticks_in_call, bytes) = Default::default();
        Self { tracker, ticks_left, ticks_in_call, bytes, max_mib }
    }

    pub(super) fn begin_turn(&self, ticks: u64) {
        self.ticks_left.set(ticks);
    }

    pub(super) fn is_turn_over(&self) -> bool {
        self.ticks_left.get() == 0
    }

    pub(super) fn begin_call(&self) -> Result<(), Error> {
        self.ticks_in_call.set(0);
        self.check(1)
    }

    /// Makes up for the propagations that could not be seen during the call.
    pub(super) fn end_call(&self, propagations: u64) {
        self.work(propagations.saturating_sub(self.ticks_in_call.get()));
    }

    /// Counts ticks against the turn and the budget.
    pub(super) fn work(&self, ticks: u64) {
        self.ticks_left.update(|left| left.saturating_sub(ticks));
        let before = self.ticks_in_call.replace(self.ticks_in_call.get() + ticks);
        let passed = |period: u64| (before + ticks) / period - before / period;
        if passed(TICKS_PER_POLL) > 0 {
            self.poll(passed(TICKS_PER_NODE));
        }
    }

    pub(super) fn allocate(&self, bytes: isize) {
        self.bytes.update(|total| total.saturating_add(bytes));
    }

    /// Runs `load` without counting its memory, which is that of the input.
    pub(super) fn exempt<T>(&self, load: impl FnOnce() -> T) -> T {
        let before = self.bytes.replace(isize::MIN);
        let loaded = load();
        self.bytes.set(before);
        loaded
    }

    /// Counts `nodes`, and fails if the budget or the memory is spent.
    pub(super) fn check(&self, nodes: u64) -> Result<(), Error> {
        self.tracker.spend(nodes)?;
        let mib = self.bytes.get().max(0) as usize >> 20;
        TooLarge::check("MiB of learnt clauses", mib, self.max_mib).map_err(Error::MemoryLimit)
    }

    /// Like [`Clock::check`], where no error can be returned: a failure ends the turn.
    pub(super) fn poll(&self, nodes: u64) {
        if self.check(nodes).is_err() {
            self.ticks_left.set(0);
        }
    }
}
