//! Why a board or a position is refused.

use solver_engine::TooLarge;

use crate::{Colour, Node};

/// Why a board or a position is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No legal board has fewer than four rows.
    #[error("a board has at least 4 rows, boundary included, and this one has {0}")]
    TooFewRows(u64),
    /// The board would have too many rows or empty nodes.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The system refused the memory for a board of this many rows.
    #[error("there is not enough memory for a board of {0} rows")]
    OutOfMemory(u32),
    /// A node lies outside the triangle.
    #[error("node {0} is not on the board")]
    OffBoard(Node),
    /// A node of the boundary has no colour.
    #[error("node {0} is on the boundary, so it must be coloured")]
    EmptyBoundary(Node),
    /// Two corners have the same colour.
    #[error("the corners {0} and {1} are both {2}, but the three corners must differ")]
    EqualCorners(Node, Node, Colour),
    /// A node of the boundary has the colour of the opposite corner.
    #[error("boundary node {0} is {1}, but a side takes only the colours of its two corners")]
    BoundaryColour(Node, Colour),
    /// Three nodes that touch have three colours.
    #[error("nodes {}, {} and {} form a rainbow triangle, so the game is over", .0[0], .0[1], .0[2])]
    Rainbow([Node; 3]),
    /// The node said to be coloured last has no colour.
    #[error("the last move is on node {0}, which is empty")]
    LastIsEmpty(Node),
    /// This text, or the number 0, is no reach.
    #[error("the reach k must be a positive integer or `inf`, found {0}")]
    Reach(String),
    /// The referee's format leaves the corners out, so it cannot hold others than the standard ones.
    #[error("the referee's format needs a green top, a red left and a blue right corner")]
    RefereeCorners,
}
