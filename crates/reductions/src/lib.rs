#![doc = include_str!("../README.md")]

#[cfg(feature = "avoider-enforcer-to-paintbucket")]
mod avoider_enforcer_to_paintbucket;
mod check;
mod checker;
mod composed;
mod counterexample;
mod error;
pub mod lemmas;
#[cfg(feature = "picture")]
mod picture;
#[cfg(feature = "qbf-to-atropos")]
mod qbf_to_atropos;
#[cfg(feature = "qbf-to-avoider-enforcer")]
mod qbf_to_avoider_enforcer;
#[cfg(feature = "qbf-to-flag-coloring")]
mod qbf_to_flag_coloring;
#[cfg(all(feature = "qbf-to-avoider-enforcer", feature = "avoider-enforcer-to-paintbucket"))]
mod qbf_to_paintbucket;
mod reduction;
mod replay;
mod transfer;

#[cfg(feature = "avoider-enforcer-to-paintbucket")]
pub use avoider_enforcer_to_paintbucket::{
    AvoiderEnforcerToPaintbucket, AvoiderFirst, AvoiderFirstTrace, EvenCells, EvenCellsTrace, Gk,
    GkTrace, Role,
};
pub use check::{check_reduction, check_reduction_within};
pub use checker::Coverage;
pub use composed::{Composed, ComposedTrace};
pub use counterexample::Counterexample;
pub use error::Error;
#[cfg(feature = "qbf-to-atropos")]
pub use qbf_to_atropos::{Gadget, QbfToAtropos, QbfToAtroposTrace, Wire};
#[cfg(feature = "qbf-to-avoider-enforcer")]
pub use qbf_to_avoider_enforcer::{QbfToAvoiderEnforcer, QbfToAvoiderEnforcerTrace};
#[cfg(feature = "qbf-to-flag-coloring")]
pub use qbf_to_flag_coloring::{
    EvenGame, EvenGamePosition, EvenGameToFlagColoring, EvenGameToFlagColoringTrace, QbfToEvenGame,
    QbfToFlagColoring,
};
#[cfg(all(feature = "qbf-to-avoider-enforcer", feature = "avoider-enforcer-to-paintbucket"))]
pub use qbf_to_paintbucket::QbfToPaintbucket;
pub use reduction::{Advice, Meaning, MoveOf, Reduction, StateOf};
pub use replay::Replay;
pub use transfer::Fallback;
