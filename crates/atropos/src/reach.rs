//! How far a move may lie from the one before.

use std::{fmt, str::FromStr};

use solver_engine::text::quote;

use crate::{Error, Node};

/// The k of Atropos-k: how far a move may lie from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reach(Option<u32>);

impl Reach {
    /// k = 1, the original game.
    pub const ADJACENT: Self = Self(Some(1));
    /// k = ∞: any empty node may be coloured.
    pub const UNLIMITED: Self = Self(None);

    /// A reach of `k` steps.
    ///
    /// # Errors
    ///
    /// If `k` is 0.
    pub fn new(k: u32) -> Result<Self, Error> {
        if k == 0 { Err(Error::Reach(quote("0"))) } else { Ok(Self(Some(k))) }
    }

    /// The number k, or `None` for ∞.
    pub const fn limit(self) -> Option<u32> {
        self.0
    }

    /// Whether two nodes are within reach of each other.
    pub fn joins(self, a: Node, b: Node) -> bool {
        self.0.is_none_or(|k| a.distance(b) <= u64::from(k))
    }
}

/// A positive integer, or `inf`, `infinity` or `∞`.
impl FromStr for Reach {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if ["inf", "infinity", "∞"].iter().any(|name| name.eq_ignore_ascii_case(text)) {
            return Ok(Self::UNLIMITED);
        }
        text.parse().map_err(|_| Error::Reach(quote(text))).and_then(Self::new)
    }
}

/// The number, or `inf`.
impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(k) => k.fmt(f),
            None => f.write_str("inf"),
        }
    }
}
