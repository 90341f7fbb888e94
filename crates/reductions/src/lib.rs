#![doc = include_str!("../README.md")]

mod composed;
mod error;
pub mod lemmas;
#[cfg(feature = "qbf-to-atropos")]
mod qbf_to_atropos;
#[cfg(feature = "qbf-to-avoider-enforcer")]
mod qbf_to_avoider_enforcer;
mod reduction;
mod replay;
mod transfer;

pub use composed::Composed;
pub use error::Error;
#[cfg(feature = "qbf-to-atropos")]
pub use qbf_to_atropos::{Gadget, QbfToAtropos, Wire};
#[cfg(feature = "qbf-to-avoider-enforcer")]
pub use qbf_to_avoider_enforcer::QbfToAvoiderEnforcer;
pub use reduction::{Advice, Meaning, MoveOf, Reduction, StateOf};
pub use replay::Replay;
