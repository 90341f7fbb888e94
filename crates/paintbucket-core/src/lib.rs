#![doc = include_str!("../README.md")]

mod adjacency;
#[cfg(feature = "proptest")]
pub mod arbitrary;
mod board;
mod colour;
mod error;
mod flag_coloring;
mod generate;
mod graph;
mod grid;
mod guide;
#[cfg(feature = "petgraph")]
mod interop;
mod lemmas;
mod netpbm;
mod notation;
#[cfg(feature = "picture")]
mod picture;
mod pixels;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod text;

pub use board::Board;
pub use colour::{Colour, Vertex};
pub use error::Error;
pub use flag_coloring::{Fill, FlagColoring, FlagPosition};
pub use graph::{Graph, GraphBuilder};
pub use grid::Grid;
#[cfg(feature = "train")]
pub use guide::train;
pub use guide::{FlagColoringGuide, PaintbucketGuide};
pub use rules::{Paintbucket, Position};
