//! Why a run stopped.

use std::io;

use solver_engine::text::{ParseError, quote};

/// Why a census or a split solve stopped. One bad instance is no error: it gets a row.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search failed, ran out of budget or was cancelled.
    #[error(transparent)]
    Engine(#[from] solver_engine::Error),
    /// The instances or result lines could not be read.
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    /// The rows could not be written.
    #[error("cannot write the rows: {0}")]
    Output(io::Error),
    /// The journal could not be read or written, for instance on a full disk.
    #[error("cannot use the journal: {0}")]
    Journal(io::Error),
    /// Another run has the journal open.
    #[error("the journal is in use by another run")]
    JournalInUse,
    /// The file is something else, and has been left alone.
    #[error("the file is not a journal")]
    NotAJournal,
    /// The journal is of a later format.
    #[error("the journal has format version {0}, and this release reads only version 1")]
    JournalVersion(u64),
    /// A whole line of the journal makes no sense.
    #[error("the journal is damaged: {0}; delete that line to go on")]
    DamagedJournal(ParseError),
    /// The journal was made for something else.
    #[error("the journal is from another input: {0}")]
    OtherInput(String),
    /// A result line makes no sense, is from another input, or contradicts the journal.
    #[error("{0}")]
    BadResult(ParseError),
    /// There is no such shard.
    #[error("{} is no shard: expected I/N with I from 1 to N, such as 3/64", quote(.0))]
    BadShard(String),
    /// The result of this task and those before it cannot all be right.
    #[error("the result of the task {} contradicts earlier ones; delete the wrong one", quote(.0))]
    Contradiction(String),
}
