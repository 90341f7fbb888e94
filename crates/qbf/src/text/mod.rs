//! The text formats.

mod infix;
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

/// Reads QDIMACS, QCIR or infix notation. The first statement tells them apart.
impl FromStr for Reading {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Titles and comments are passed over, so that the right reader reports what is wrong.
        let reader = numbered_lines(text).find_map(|(_, line)| reader_of(line.trim()));
        let plain = if infix::has_operator(text) { Self::from_infix } else { Self::from_qdimacs };
        reader.unwrap_or(plain)(text)
    }
}

type Reader = fn(&str) -> Result<Reading, ParseError>;

/// The reader of the one format that has such a line, if there is one.
fn reader_of(line: &str) -> Option<Reader> {
    let start = line.chars().filter(|c| !c.is_whitespace()).take(8);
    let start: String = start.map(|c| c.to_ascii_lowercase()).collect();
    let starts = |words: &[&str]| words.iter().any(|word| start.starts_with(word));
    if starts(&["#qcir", "free(", "exists(", "forall(", "output("]) {
        Some(Reading::from_qcir)
    } else if starts(&["pcnf"]) {
        Some(Reading::from_qdimacs)
    } else {
        infix::starts_with_quantifier(line).then_some(Reading::from_infix)
    }
}

/// Reads any of the formats, and drops the warnings of a [`Reading`].
impl FromStr for Qbf {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Reading::from_str(text)?.formula)
    }
}
