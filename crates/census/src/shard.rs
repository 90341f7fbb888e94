//! A share of a census.

use std::{fmt, str::FromStr};

use crate::Error;

/// Every `count`th instance of a census, written `3/64` for the third of 64 shards.
///
/// Instances are dealt in turn, so a family that grows harder is spread evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The whole census.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Shard `number`, from 1 to `count`.
    ///
    /// # Errors
    ///
    /// [`Error::BadShard`] for any other number.
    pub fn new(number: u64, count: u64) -> Result<Self, Error> {
        if !(1..=count).contains(&number) {
            return Err(Error::BadShard(format!("{number}/{count}")));
        }
        Ok(Self { number, count })
    }

    /// Whether the instance with this index, from 0, is in the shard.
    pub fn contains(self, index: u64) -> bool {
        index % self.count + 1 == self.number
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |part: &str| part.trim().parse().ok();
        match text.split_once('/').map(|(number, count)| (parse(number), parse(count))) {
            Some((Some(number), Some(count))) => Self::new(number, count),
            _ => Err(Error::BadShard(text.to_owned())),
        }
    }
}
