//! QCIR-G14: quantified circuits, prenex or not, with their gates in any order.

mod circuit;
mod encode;
mod parse;

use solver_engine::text::ParseError;

use super::Reading;

impl Reading {
    /// Reads QCIR. Quantifier gates move into the prefix, and each other gate that the output
    /// reaches becomes an innermost existential variable. A name that is a number stays that
    /// number; for other names see [`Qbf::name`](crate::Qbf::name).
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, a name is undefined or defined twice, or the gates
    /// form a cycle.
    pub fn from_qcir(text: &str) -> Result<Self, ParseError> {
        Ok(Self { formula: encode::encode(&parse::parse(text)?)?, warnings: Vec::new() })
    }
}
