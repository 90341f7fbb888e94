//! What the preprocessor gives a search, and what it gets back.

use game_core::Lists;

use crate::{Quantifier, matrix::Code};

/// A formula without tautologies, in which every clause is sorted and ends in an existential literal.
pub(super) struct Problem {
    pub quantifiers: Vec<Quantifier>,
    pub clauses: Lists<Code>,
}

/// The winner, and a value for each variable. Those of the outermost block win, if its owner does.
pub(super) type Answer = (Quantifier, Vec<bool>);
