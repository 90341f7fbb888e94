//! Why there is no answer.

/// Why the engine gave no answer. It never guesses one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The time of the [`Budget`](crate::Budget) ran out.
    #[error("the time budget ran out")]
    Timeout,
    /// The nodes of the [`Budget`](crate::Budget) ran out.
    #[error("the node budget ran out")]
    NodeLimit,
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    #[error("the search was cancelled")]
    Cancelled,
    /// Play can return to an earlier position.
    #[error("the game has a cycle: a position repeats within one line of play")]
    Cycle,
    /// Something grew past a limit.
    #[error("{what} is past the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// The system refused the memory for a table of this many MiB.
    #[error("there is not enough memory for a table of {0} MiB")]
    OutOfMemory(usize),
    /// The system refused to start a thread.
    #[error("could not start a thread: {0}")]
    Thread(String),
    /// The rules do not allow this move here.
    #[error("{0} is not a legal move here")]
    IllegalMove(String),
    /// A move was asked for where the game is over.
    #[error("there is no move to make: the game is over")]
    GameOver,
    /// A guide gave a position an outcome that none of its moves achieves.
    #[error("the guide contradicts itself; test it with `check_guide`")]
    InconsistentGuide,
}

impl Error {
    /// Whether a budget ran out or was cancelled, so that a longer run might answer.
    pub fn is_budget(&self) -> bool {
        matches!(self, Self::Timeout | Self::NodeLimit | Self::Cancelled)
    }
}
