//! The sets of instances that a census can go through.

use std::{fmt, ops::RangeInclusive, path::PathBuf, str::FromStr};

use crate::{Error, Result};

/// The instances of a census.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// Files, or folders of files. Each holds one instance, unless its format has one on each line.
    Files(Vec<PathBuf>),
    /// Files, or folders of files, with a graph on each line whatever their extensions; also `-`.
    Graph6(Vec<PathBuf>),
    /// The name and the text of each instance.
    Texts(Vec<(String, String)>),
    /// Every checkerboard up to this size.
    Checkerboards(Size),
    /// Every grid of this size.
    Grids(Size),
    /// Grids drawn uniformly, with replacement.
    RandomGrids {
        /// The size of each.
        size: Size,
        /// How many.
        count: u64,
        /// The same seed gives the same grids.
        seed: u64,
    },
    /// The game's standard start at each of these sizes.
    Sizes(RangeInclusive<u32>),
}

/// One instance of a family: its name in the table, and how to build it. Building is left until it
/// is needed, since other shards and a journal's rows skip most instances.
pub type Member<G> = (String, Box<dyn Fn() -> Result<G> + Send>);
/// The instances of a family, in order.
pub type Members<G> = Box<dyn Iterator<Item = Result<Member<G>>> + Send>;

/// The rows and columns of a board, written `7x9`, or `7` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Ok(Self { rows, columns }),
            _ => Err(Error::Usage("expected rows and columns, such as 7x9".into())),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
