//! Limits on a search, and reports from it.

use std::{
    fmt,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

// The engine's one clock. It is the standard one but in a browser, where that would panic.
pub(crate) use web_time::Instant;

use crate::Error;

const REPORT_EVERY_MS: u64 = 100;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// Positions entered, table hits included.
    pub nodes: u64,
    /// Positions that the table answered.
    pub table_hits: u64,
    /// Wall time.
    pub elapsed: Duration,
    /// How far the search has come. It is filled in only for [`Budget::on_progress`].
    #[cfg_attr(feature = "serde", serde(skip))]
    pub progress: Progress,
}

/// The plies from the root whose moves [`Progress`] counts.
pub(crate) const TOP_PLIES: usize = 2;

/// How far a running search for an outcome has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The threads of other processes that share the search.
    pub other_workers: u32,
    /// How many of the first moves are settled, and how many there are to search. The search ends as
    /// soon as one of them succeeds.
    pub moves: [usize; 2],
    /// The same for the replies to the move that is being searched.
    pub replies: [usize; 2],
}

impl std::ops::AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.table_hits += other.table_hits;
        self.elapsed += other.elapsed;
    }
}

impl std::ops::Sub for Stats {
    type Output = Self;

    /// The work done since `earlier`.
    fn sub(self, earlier: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_sub(earlier.nodes),
            table_hits: self.table_hits.saturating_sub(earlier.table_hits),
            elapsed: self.elapsed.saturating_sub(earlier.elapsed),
            ..self
        }
    }
}

/// Stops searches from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search that watches this flag, now or later, with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Lowers the flag, so that later searches run.
    pub fn reset(&self) {
        self.0.store(false, Relaxed);
    }

    /// Whether the flag is raised.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// What one call of a solver may spend, and who hears of its progress. Unlimited by default.
#[derive(Clone, Default)]
#[must_use]
pub struct Budget {
    timeout: Option<Duration>,
    max_nodes: Option<u64>,
    cancel: Option<Cancel>,
    progress: Option<Arc<dyn Fn(Stats) + Send + Sync>>,
}

impl Budget {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the wall time.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Limits the nodes. Several threads may each pass the limit by a few hundred.
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Watches a flag.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `report` about ten times a second, from any of the searching threads.
    pub fn on_progress(self, report: impl Fn(Stats) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// What is left after `spent`, so that several calls can share one budget.
    pub fn after(&self, spent: Stats) -> Self {
        Self {
            timeout: self.timeout.map(|time| time.saturating_sub(spent.elapsed)),
            max_nodes: self.max_nodes.map(|nodes| nodes.saturating_sub(spent.nodes)),
            ..self.clone()
        }
    }

    /// A part of this budget, from 0 to 1.
    pub(crate) fn share(&self, part: f64) -> Self {
        Self {
            timeout: self.timeout.map(|time| time.mul_f64(part)),
            max_nodes: self.max_nodes.map(|nodes| (nodes as f64 * part) as u64),
            ..self.clone()
        }
    }

    /// Starts the clock. Only a solver of your own needs this.
    pub fn start(&self) -> BudgetTracker {
        BudgetTracker {
            budget: self.clone(),
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
            reports: AtomicU64::new(0),
            other_workers: AtomicU32::new(0),
            top_moves: Mutex::default(),
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("timeout", &self.timeout)
            .field("max_nodes", &self.max_nodes)
            .finish_non_exhaustive()
    }
}

/// A [`Budget`] that is being spent, by any number of threads.
#[derive(Debug)]
pub struct BudgetTracker {
    budget: Budget,
    started: Instant,
    nodes: AtomicU64,
    table_hits: AtomicU64,
    reports: AtomicU64,
    other_workers: AtomicU32,
    top_moves: Mutex<[[usize; 2]; TOP_PLIES]>,
}

impl BudgetTracker {
    /// Counts `nodes` more (0 is fine), reports progress when due, and fails once a limit is passed.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`], [`Error::NodeLimit`] or [`Error::Timeout`].
    pub fn spend(&self, nodes: u64) -> Result<(), Error> {
        self.record(nodes, 0);
        let stats = self.stats();
        let Budget { timeout, max_nodes, cancel, progress } = &self.budget;
        if let Some(report) = progress {
            let due = stats.elapsed.as_millis() as u64 / REPORT_EVERY_MS;
            if self.reports.load(Relaxed) < due && self.reports.fetch_max(due, Relaxed) < due {
                let [moves, replies] =
                    *self.top_moves.lock().unwrap_or_else(PoisonError::into_inner);
                let other_workers = self.other_workers.load(Relaxed);
                report(Stats { progress: Progress { other_workers, moves, replies }, ..stats });
            }
        }
        if cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Error::Cancelled)
        } else if max_nodes.is_some_and(|limit| stats.nodes > limit) {
            Err(Error::NodeLimit)
        } else if timeout.is_some_and(|limit| stats.elapsed >= limit) {
            Err(Error::Timeout)
        } else {
            Ok(())
        }
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        Stats {
            nodes: self.nodes.load(Relaxed),
            table_hits: self.table_hits.load(Relaxed),
            elapsed: self.started.elapsed(),
            progress: Progress::default(),
        }
    }

    pub(crate) fn record(&self, nodes: u64, table_hits: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.table_hits.fetch_add(table_hits, Relaxed);
    }

    pub(crate) fn note_other_workers(&self, count: u32) {
        self.other_workers.store(count, Relaxed);
    }

    pub(crate) fn note_top_moves(&self, ply: usize, counts: [usize; 2]) {
        if self.budget.progress.is_some() {
            let mut top_moves = self.top_moves.lock().unwrap_or_else(PoisonError::into_inner);
            top_moves[ply..].fill([0; 2]);
            top_moves[ply] = counts;
        }
    }

    /// The nodes that may still be spent.
    pub fn nodes_left(&self) -> u64 {
        let limit = self.budget.max_nodes.unwrap_or(u64::MAX);
        limit.saturating_sub(self.nodes.load(Relaxed))
    }
}
