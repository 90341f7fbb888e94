//! The text formats.

mod qcir;
mod qdimacs;

use std::str::FromStr;

use solver_engine::text::{ParseError, numbered_lines};

use crate::Qbf;

/// A formula from a file, with what was odd about the file.
///
/// # Examples
///
/// ```
/// let reading: qbf::Reading = "p cnf 2 1\n1 2 0\n-1 0".parse()?;
/// assert_eq!(reading.formula.clauses().len(), 2);
/// assert_eq!(reading.warnings[0].cause(), "the header says 1 clauses, but the file has 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The formula.
    pub formula: Qbf,
    /// Counts in the header that the body contradicts in a way that cannot affect the answer: more
    /// clauses than it says, or another largest variable.
    pub warnings: Vec<ParseError>,
}

/// Reads QDIMACS or QCIR. No text is valid in both, and the first statement tells them apart.
impl FromStr for Reading {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if is_qcir(text) { Self::from_qcir(text) } else { Self::from_qdimacs(text) }
    }
}

/// Whether the first line that only one of the formats has is QCIR's. Titles and comments are passed
/// over, so that the right reader reports what is wrong.
fn is_qcir(text: &str) -> bool {
    const QCIR: [&str; 5] = ["#qcir", "free(", "exists(", "forall(", "output("];
    let format = numbered_lines(text).find_map(|(_, line)| {
        let start = line.chars().filter(|c| !c.is_whitespace()).take(8);
        let start: String = start.map(|c| c.to_ascii_lowercase()).collect();
        let is_qcir = QCIR.iter().any(|word| start.starts_with(word));
        (is_qcir || start.starts_with("pcnf")).then_some(is_qcir)
    });
    format == Some(true)
}

/// Reads QDIMACS or QCIR, and drops the warnings of a [`Reading`].
impl FromStr for Qbf {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Reading::from_str(text)?.formula)
    }
}
