//! What an interactive viewer needs to know about a picture. None of it is drawn.

use crate::Point;

/// A part of a picture that can be pointed at. Where a move is made, its name is the move's, or the
/// move's up to a last comma: the Atropos move `3,1,R` is made at the spot `3,1`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Its name, which several spots may share.
    pub name: String,
    /// The middle of its rectangle.
    pub centre: Point,
    /// The width and height.
    pub size: (f64, f64),
    /// Whether the rectangle's shorter sides are half circles.
    pub is_round: bool,
}

impl Spot {
    /// A rectangle.
    pub fn rectangle(name: impl ToString, centre: Point, size: (f64, f64)) -> Self {
        Self { name: name.to_string(), centre, size, is_round: false }
    }

    /// A circle, or a pill if the width and height differ.
    pub fn round(name: impl ToString, centre: Point, size: (f64, f64)) -> Self {
        Self { is_round: true, ..Self::rectangle(name, centre, size) }
    }
}

/// How a picture shows one of a game's colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swatch {
    /// The colour as the game's files write it.
    pub name: String,
    /// What it is filled with.
    pub fill: &'static str,
    /// The colour of text on it.
    pub ink: &'static str,
}
