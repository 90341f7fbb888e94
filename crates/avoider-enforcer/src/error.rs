//! Why a game could not be built.

use solver_engine::{TooLarge, text::quote};

/// Why a game could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name could not be written to a file and read back.
    #[error(
        "{} cannot name a cell: a name is not empty or `{{}}`, and holds no space, comma, \
         semicolon, `#` or `:`",
        quote(.0)
    )]
    BadName(String),
    /// Two cells have this name.
    #[error("the cell {} is listed twice", quote(.0))]
    RepeatedCell(String),
    /// The game has no cell of this name, number or index.
    #[error("{} is not among the cells", quote(.0))]
    UnknownCell(String),
    /// The game would be past a limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A generator has no game for these parameters.
    #[error("{0}")]
    BadParameter(&'static str),
}
