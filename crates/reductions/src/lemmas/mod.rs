//! The papers' lemmas as checks that run on your own instances.
//!
//! Each function returns a [`Counterexample`], or `None` if the statement holds. None of them
//! searches with a solver that assumes the statement being checked.

#[cfg(feature = "qbf-to-atropos")]
mod atropos_k;
#[cfg(feature = "avoider-enforcer-to-paintbucket")]
mod paintbucket;
mod winner;

use std::fmt;

use solver_engine::Notation;

#[cfg(feature = "qbf-to-atropos")]
pub use atropos_k::{atropos_never_jumps, atropos_theorem_2};
#[cfg(feature = "avoider-enforcer-to-paintbucket")]
pub use paintbucket::{
    lemma_3_1, lemma_3_2, lemma_3_3, lemma_4_2, lemma_4_3, lemma_4_4, proposition_4_5, remark_2_2,
    remark_2_3, theorem_4_1,
};
pub use winner::{same_winner, same_winner_throughout};

/// An instance on which a statement fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    instance: String,
    fault: String,
}

impl Counterexample {
    pub(crate) fn new(game: &impl Notation, fault: impl fmt::Display) -> Self {
        Self { instance: game.write_start(), fault: fault.to_string() }
    }

    /// The instance, as its game's [`Notation::write_start`] writes it.
    pub fn instance(&self) -> &str {
        &self.instance
    }

    /// What goes wrong, in words.
    pub fn fault(&self) -> &str {
        &self.fault
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, in\n{}", self.fault, self.instance)
    }
}
