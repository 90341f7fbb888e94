#![doc = include_str!("../README.md")]

#[cfg(feature = "proptest")]
pub mod arbitrary;
mod board;
mod colour;
mod error;
mod generate;
mod guide;
mod lattice;
mod notation;
#[cfg(feature = "picture")]
mod picture;
mod position;
mod referee;
mod rules;
mod sites;
mod text;

pub use board::{Board, BoardBuilder};
pub use colour::Colour;
pub use error::Error;
pub use guide::AtroposGuide;
pub use lattice::{Node, Reach, Symmetry};
pub use position::{Move, Position};
pub use rules::Atropos;
