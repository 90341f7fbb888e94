//! The three colours.

use std::fmt;

/// The colour of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Colour {
    /// `R` in files.
    Red,
    /// `G` in files.
    Green,
    /// `B` in files.
    Blue,
}

impl Colour {
    /// All three, in the order of [`Colour::index`].
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    /// 0, 1 or 2, for arrays with an entry for each colour.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `R`, `G` or `B`.
    pub const fn letter(self) -> char {
        ['R', 'G', 'B'][self.index()]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["red", "green", "blue"][self.index()]
    }

    /// The colour that would make a rainbow with these two, if they differ.
    #[inline]
    pub(crate) fn third(self, other: Self) -> Option<Self> {
        (self != other).then(|| Self::ALL[3 - self.index() - other.index()])
    }
}

/// The name in lower case.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How a node is written: its letter, or `.` if it is empty.
pub(crate) fn symbol(colour: Option<Colour>) -> char {
    colour.map_or('.', Colour::letter)
}
