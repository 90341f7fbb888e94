//! What a failed check returns.

use std::fmt;

use solver_engine::Notation;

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
