//! The options of a census.

use std::path::{Path, PathBuf};

use census::Shard;

use crate::ReadOptions;

/// How to run a census. Most fields are the command line's options of those names.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CensusOptions {
    /// How to read each file. `first` keeps only that player's column, and with [`Family::Sizes`](crate::Family::Sizes)
    /// `k` may be a list.
    pub read: ReadOptions,
    /// Adds the column `value`. Values and winners then have half of the memory each.
    pub values: bool,
    /// Keeps each row in this file, and goes on from those already there.
    pub journal: Option<PathBuf>,
    /// Solves again what the journal has as an error or over budget.
    pub retry: bool,
    /// Takes only this share of the instances.
    pub shard: Option<Shard>,
    /// Whether the rows will be [recorded](crate::record) in a journal elsewhere.
    pub is_task: bool,
    /// Hears the [warnings](crate::Position::warnings) about each file, from any thread.
    pub warn: Option<fn(&Path, &str)>,
}
