//! Why a formula cannot be made, or a question about it is not answered.

use std::convert::Infallible;

use solver_engine::{TooLarge, text::quote};

use crate::Var;

/// Why a formula cannot be made, or a question about it is not answered.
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
    /// The variable or gate of this name is misused in a circuit, as the second field says.
    #[error("{} {}", quote(.0), .1)]
    Name(String, &'static str),
    /// A wire was given to a circuit that did not make it.
    #[error("a wire belongs to another circuit")]
    ForeignWire,
    /// The formula has no such variable.
    #[error("variable {0} is not in the formula")]
    Unknown(Var),
    /// An assumption is about this variable, which is not in the outermost block.
    #[error("variable {0} cannot be assumed: it is not in the outermost block")]
    NotOutermost(Var),
    /// The budget of a search ran out.
    #[error(transparent)]
    Unsolved(#[from] solver_engine::Error),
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
