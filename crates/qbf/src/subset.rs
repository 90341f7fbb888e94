//! A set of clauses or variables that positions share.

use solver_engine::SharedVec;

/// A set of the numbers below some bound, which only shrinks and is cheap to keep at every ply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Subset {
    removed: SharedVec<u16>,
    len: usize,
}

impl Subset {
    const WORD: usize = u16::BITS as usize;

    pub(crate) fn full(len: usize) -> Self {
        Self { removed: std::iter::repeat_n(0, len.div_ceil(Self::WORD)).collect(), len }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn contains(&self, item: usize) -> bool {
        self.removed[item / Self::WORD] >> (item % Self::WORD) & 1 == 0
    }

    /// Removes `item`, and returns whether it was there.
    pub(crate) fn remove(&mut self, item: usize) -> bool {
        let was_there = self.contains(item);
        if was_there {
            let word = item / Self::WORD;
            self.removed.set(word, self.removed[word] | 1 << (item % Self::WORD));
            self.len -= 1;
        }
        was_there
    }
}
