//! Why a formula cannot be made.

use std::convert::Infallible;

use crate::Var;

/// Why a formula cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This number names no variable.
    #[error("{0} is out of range: variables are numbered from 1 to {max}", max = Var::MAX)]
    OutOfRange(i64),
    /// Two quantifiers bind this variable.
    #[error("variable {0} is bound twice")]
    BoundTwice(Var),
    /// An assignment makes this variable both true and false.
    #[error("variable {0} is given both values")]
    BothValues(Var),
    /// The formula is past a limit.
    #[error("the formula has more than {limit} {what}, which is the limit")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// No random formula has the shape that was asked for.
    #[error("no formula has this shape: {0}")]
    Shape(&'static str),
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

/// Fails if `count` of `what` are more than `limit`.
pub(crate) fn within(count: usize, limit: usize, what: &'static str) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::TooLarge { what, limit }) }
}
