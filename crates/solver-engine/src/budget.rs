//! Limits on a search, and reports from it.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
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
            if self.reports.fetch_max(due, Relaxed) < due {
                report(stats);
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
        }
    }

    pub(crate) fn record(&self, nodes: u64, table_hits: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.table_hits.fetch_add(table_hits, Relaxed);
    }

    /// The nodes that may still be spent.
    pub fn nodes_left(&self) -> u64 {
        let limit = self.budget.max_nodes.unwrap_or(u64::MAX);
        limit.saturating_sub(self.nodes.load(Relaxed))
    }
}
