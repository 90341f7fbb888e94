//! The papers' lemmas as checks that run on your own instances.
//!
//! Each function returns a [`Counterexample`], or `None` if the statement holds. None of them
//! searches with a solver that assumes the statement being checked.
//!
//! # Examples
//!
//! ```
//! # #[cfg(feature = "avoider-enforcer-to-paintbucket")] {
//! use reductions::{Gk, lemmas};
//! use solver_engine::Budget;
//!
//! let game = "cells: a b\n{}".parse()?;
//! assert_eq!(lemmas::lemma_4_4(&Gk::new(&game)?)?, None);
//!
//! // With K too small, a shenanigan wins.
//! let found = lemmas::lemma_4_2(&Gk::with_k(&game, 2)?, &Budget::new())?;
//! assert!(found.is_some_and(|counterexample| counterexample.fault().contains("shenanigan")));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "qbf-to-atropos")]
mod atropos_k;
#[cfg(feature = "qbf-to-flag-coloring")]
mod flag_coloring;
#[cfg(feature = "avoider-enforcer-to-paintbucket")]
mod paintbucket;

pub use crate::check::{same_winner, same_winner_throughout};
pub use crate::counterexample::Counterexample;
#[cfg(feature = "qbf-to-atropos")]
pub use atropos_k::{atropos_never_jumps, atropos_theorem_1, atropos_theorem_2};
#[cfg(feature = "qbf-to-flag-coloring")]
pub use flag_coloring::{
    flag_coloring_lemma_1, flag_coloring_lemma_2, flag_coloring_lemma_3, flag_coloring_theorem,
};
#[cfg(feature = "avoider-enforcer-to-paintbucket")]
pub use paintbucket::{
    lemma_3_1, lemma_3_2, lemma_3_3, lemma_4_2, lemma_4_3, lemma_4_4, proposition_4_5, remark_2_2,
    remark_2_3, theorem_4_1,
};
