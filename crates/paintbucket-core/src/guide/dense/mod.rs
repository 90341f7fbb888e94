//! Positions of at most 16, 32 or 64 groups a side, with a machine word for each vertex.
//!
//! Every loop over `lane` compiles to vector instructions. A lane is one of a side's vertices or, in
//! a batch, one of 16 moves: with 16 groups, either fills one AVX2 register. The code is forced
//! inline so that it becomes part of the engine's loop, which is compiled for each kind of processor.

#![allow(clippy::needless_range_loop, reason = "indexed lanes are what the compiler vectorises")]

pub(crate) mod batch;
pub(crate) mod features;
mod guide;
pub(crate) mod key;
pub(crate) mod lanes;
mod lemmas;
mod neighbours;
pub(crate) mod packed;
mod position;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

pub(crate) use guide::InnerGuide;
pub(crate) use lanes::Word;
pub(crate) use lemmas::known_outcome;
pub(crate) use packed::{DenseGame, Packed};

pub(crate) use position::Dense;
