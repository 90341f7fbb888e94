//! Why there is no value.

use solver_engine::TooLarge;

/// Why there is no value. None is ever guessed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Time, nodes or memory ran out, or something is past a limit.
    #[error(transparent)]
    Engine(#[from] solver_engine::Error),
    /// A text is no value.
    #[error("{0}")]
    Parse(String),
    /// A number is none that a [`Dyadic`](crate::Dyadic) holds.
    #[error("a number must be less than 2^28 in size, over a power of two up to 2^32")]
    Number,
    /// A position can come again, so the game is not short.
    #[error("a position can come again, and a value needs play that always ends")]
    Loopy,
}

impl Error {
    /// Whether a budget ran out or was cancelled, so that a longer run might answer.
    pub fn is_budget(&self) -> bool {
        matches!(self, Self::Engine(error) if error.is_budget())
    }
}

impl From<TooLarge> for Error {
    fn from(error: TooLarge) -> Self {
        Self::Engine(error.into())
    }
}
