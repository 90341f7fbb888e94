#![doc = include_str!("../README.md")]

#[cfg(feature = "proptest")]
pub mod arbitrary;
mod board;
mod colour;
mod error;
mod generate;
mod guide;
mod lattice;
mod lemmas;
mod notation;
#[cfg(feature = "picture")]
mod picture;
mod position;
mod reach;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod sites;
mod text;

pub use board::{Board, BoardBuilder};
pub use colour::Colour;
pub use error::Error;
pub use guide::AtroposGuide;
#[cfg(feature = "train")]
pub use guide::train;
pub use lattice::{Node, Symmetry};
pub use position::{Move, Position};
pub use reach::Reach;
pub use rules::Atropos;
