//! Formulas and moves as text.

mod notation;
mod qdimacs;

use std::str::FromStr;

use solver_engine::text::ParseError;

use crate::Qbf;

/// A formula from a file, with what was odd about the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The formula.
    pub formula: Qbf,
    /// Faults that leave the meaning clear, such as wrong counts in the header.
    pub warnings: Vec<ParseError>,
}

impl FromStr for Qbf {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::read_qdimacs(text)?.formula)
    }
}
