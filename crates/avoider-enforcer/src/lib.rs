#![doc = include_str!("../README.md")]

#[cfg(feature = "proptest")]
pub mod arbitrary;
mod claiming;
mod error;
mod generate;
mod guide;
mod instance;
mod lemmas;
mod notation;
#[cfg(feature = "picture")]
mod picture;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod text;
mod word;

pub use claiming::{Claiming, Claims};
pub use error::Error;
pub use guide::AvoiderEnforcerGuide;
pub use instance::{AvoiderEnforcer, Cell};
pub use rules::Position;
