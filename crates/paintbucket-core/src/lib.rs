#![doc = include_str!("../README.md")]

mod adjacency;
#[cfg(feature = "proptest")]
pub mod arbitrary;
mod board;
mod classes;
mod dense;
mod error;
mod flag_coloring;
mod generate;
mod graph;
mod graph6;
mod grid;
mod guide;
#[cfg(feature = "petgraph")]
mod interop;
mod netpbm;
#[cfg(feature = "picture")]
mod picture;
mod pixels;
mod rules;
#[cfg(all(test, feature = "petgraph"))]
mod tests;
mod text;

pub use board::{Board, Colour, Vertex};
pub use error::Error;
pub use flag_coloring::{FlagColoring, FlagColoringGuide};
pub use graph::{Graph, GraphBuilder};
pub use grid::Grid;
pub use guide::PaintbucketGuide;
pub use rules::{Paintbucket, Position};
