//! Why a formula cannot be made.

use std::convert::Infallible;

use solver_engine::TooLarge;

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
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// No random formula has the shape that was asked for.
    #[error("no formula has this shape: {0}")]
    Shape(&'static str),
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
