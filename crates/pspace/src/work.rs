//! The cost of a search.

use solver_engine::Stats;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Work {
    /// Positions entered, table hits included.
    pub nodes: u64,
    /// Positions that the transposition table answered.
    pub table_hits: u64,
    /// Wall time.
    pub seconds: f64,
}

impl From<Stats> for Work {
    fn from(Stats { nodes, table_hits, elapsed, .. }: Stats) -> Self {
        Self { nodes, table_hits, seconds: elapsed.as_secs_f64() }
    }
}
