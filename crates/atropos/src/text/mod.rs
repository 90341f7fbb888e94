//! The text formats: our triangle, and the string of Burke's course referee.

pub(crate) mod referee;
mod triangle;

use std::str::FromStr;

use solver_engine::text::ParseError;

use crate::Atropos;

/// Reads the triangle that `Display` writes, or the referee's string.
/// Without a `k:` line the reach is 1.
impl FromStr for Atropos {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if referee::is_referee_string(text) { referee::read(text) } else { triangle::read(text) }
    }
}
