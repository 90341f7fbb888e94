//! Sets of cells as bit masks.

use std::hash::Hash;

use num_traits::PrimInt;
use smallvec::SmallVec;

/// A set of cells.
pub(crate) trait Word: PrimInt + Hash + Send + Sync {
    const KEY_SPACE: &str;

    #[inline(always)]
    fn bit(cell: usize) -> Self {
        Self::one() << cell
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.count_ones() as usize
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_zero()
    }

    #[inline(always)]
    fn contains(self, other: Self) -> bool {
        !other.meets(!self)
    }

    /// One more than the highest cell.
    #[inline(always)]
    fn width(self) -> usize {
        size_of::<Self>() * 8 - self.leading_zeros() as usize
    }

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = (!self.is_zero()).then(|| self.trailing_zeros() as usize)?;
            self = self & (self - Self::one());
            Some(cell)
        })
    }

    #[inline(always)]
    fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::zero(), |union, &set| union | set)
    }
}

impl Word for u64 {
    const KEY_SPACE: &str = "avoider-enforcer/64";
}

impl Word for u128 {
    const KEY_SPACE: &str = "avoider-enforcer/128";
}

pub(crate) type Sets<W> = SmallVec<[W; 40]>;
pub(crate) type PerCell<T> = SmallVec<[T; 64]>;
