//! One thread's part in spending a budget.

use std::time::Duration;

use solver_engine::BudgetTracker;

use crate::Result;

const MAX_NODES_BETWEEN_POLLS: u64 = 255;
const STEPS_BETWEEN_POLLS: u32 = 4096;
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(1);

pub(crate) struct Meter<'a> {
    pub tracker: &'a BudgetTracker,
    /// The nodes that the tracker has not heard of.
    nodes: u64,
    stride: u64,
    steps: u32,
    polled_at: Duration,
}

impl<'a> Meter<'a> {
    pub(super) fn new(tracker: &'a BudgetTracker) -> Self {
        Self { tracker, nodes: 0, stride: 0, steps: 0, polled_at: tracker.stats().elapsed }
    }

    /// Counts a position or a sum.
    #[inline]
    pub(crate) fn node(&mut self) -> Result<()> {
        self.nodes += 1;
        if self.nodes > self.stride { self.poll() } else { Ok(()) }
    }

    /// Counts a small piece of work that is no node, so that a timeout still holds.
    #[inline]
    pub(super) fn step(&mut self) -> Result<()> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) { self.poll() } else { Ok(()) }
    }

    /// Slow nodes make this more frequent.
    #[cold]
    fn poll(&mut self) -> Result<()> {
        self.tracker.spend(std::mem::take(&mut self.nodes))?;
        let now = self.tracker.stats().elapsed;
        let is_quick = now - std::mem::replace(&mut self.polled_at, now) < TIME_BETWEEN_POLLS;
        let stride = if is_quick { 2 * self.stride + 1 } else { 0 };
        self.stride = stride.min(MAX_NODES_BETWEEN_POLLS).min(self.tracker.nodes_left());
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        // The work is done, so it no longer matters whether the budget is.
        _ = self.tracker.spend(self.nodes);
    }
}
