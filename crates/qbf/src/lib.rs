#![doc = include_str!("../README.md")]

#[cfg(feature = "proptest")]
pub mod arbitrary;
mod builder;
mod circuit;
mod error;
mod formula;
mod generate;
mod guide;
mod literal;
mod matrix;
mod notation;
#[cfg(feature = "picture")]
mod picture;
mod rules;
#[cfg(feature = "sat")]
mod sat;
#[cfg(feature = "serde")]
mod serialize;
mod subset;
mod text;
mod transform;

pub use builder::QbfBuilder;
pub use circuit::{Circuit, Wire};
pub use error::Error;
pub use formula::{Qbf, Quantifier};
pub use generate::RandomQbf;
pub use guide::QbfGuide;
pub use literal::{Lit, Var};
pub use rules::Position;
#[cfg(feature = "sat")]
pub use sat::{CheckError, Follower, Functions, IncrementalSolver, QbfSolver, Verdict};
pub use text::Reading;

type HashMap<K, V> = std::collections::HashMap<K, V, std::hash::BuildHasherDefault<ahash::AHasher>>;
