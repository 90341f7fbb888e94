#![doc = include_str!("../README.md")]

mod composed;
mod error;
pub mod lemmas;
mod reduction;
mod replay;
mod transfer;

pub use composed::Composed;
pub use error::Error;
pub use reduction::{Advice, Meaning, MoveOf, Reduction, StateOf};
pub use replay::Replay;
