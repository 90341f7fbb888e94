//! Why there is no such game.

use solver_engine::text::quote;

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
    #[error("the game has more than {limit} {what}, which is the limit")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, in the plural.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// A generator has no game for these parameters.
    #[error("{0}")]
    BadParameter(&'static str),
}

/// Refuses a `count` of `what` past `limit`.
pub(crate) fn at_most(limit: usize, what: &'static str, count: usize) -> Result<(), Error> {
    if count > limit { Err(Error::TooLarge { what, limit }) } else { Ok(()) }
}
