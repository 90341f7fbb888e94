//! Why there is no answer.

/// Why a question about a game has no answer. None is ever guessed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The time of the budget ran out.
    #[error("the time budget ran out")]
    Timeout,
    /// The nodes of the budget ran out.
    #[error("the node budget ran out")]
    NodeLimit,
    /// The search needs more memory than it may use.
    #[error("the memory budget ran out: {0}")]
    MemoryLimit(TooLarge),
    /// The search was cancelled from another thread.
    #[error("the search was cancelled")]
    Cancelled,
    /// The stream that a certificate was being written to failed.
    #[error("could not write the certificate: {0}")]
    Write(String),
    /// Something grew past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The system refused the memory for a table of this many MiB.
    #[error("there is not enough memory for a table of {0} MiB")]
    OutOfMemory(usize),
    /// The system refused to start a thread.
    #[error("could not start a thread: {0}")]
    Thread(String),
    /// A search was to be shared, but stores nothing that another process could read.
    #[error("a shared search needs a transposition table, and a guide that writes keys")]
    NothingToShare,
    /// The rules do not allow this move here.
    #[error("{0} is not a legal move here")]
    IllegalMove(String),
    /// A move was asked for where the game is over.
    #[error("there is no move to make: the game is over")]
    GameOver,
    /// A Grundy value was asked of a game that has none.
    #[error(
        "Grundy values need turns that alternate, and play that ends with a win for the last to move"
    )]
    NotImpartial,
    /// A guide gave a position an outcome that none of its moves achieves.
    #[error("the guide contradicts itself; test it with `check_guide`")]
    InconsistentGuide,
}

impl Error {
    /// Whether a budget ran out or was cancelled, so that a longer run might answer.
    pub fn is_budget(&self) -> bool {
        matches!(self, Self::Timeout | Self::NodeLimit | Self::MemoryLimit(_) | Self::Cancelled)
    }
}

/// Something is past a stated limit. The errors of all pspace crates use this one type for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many {what}: {count} is past the limit of {limit}")]
#[non_exhaustive]
pub struct TooLarge {
    /// What was counted, in the plural.
    pub what: &'static str,
    /// How many there are, or had been counted when the limit was passed.
    pub count: usize,
    /// The most that is allowed.
    pub limit: usize,
}

impl TooLarge {
    /// Compares a count with its limit. Compute a count that may overflow with saturating
    /// arithmetic.
    ///
    /// # Errors
    ///
    /// If `count` is greater than `limit`.
    #[inline]
    pub fn check(what: &'static str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit { Err(Self { what, count, limit }) } else { Ok(()) }
    }
}
