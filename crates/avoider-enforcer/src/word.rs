//! Sets of cells as bit masks.

use std::hash::Hash;

use num_traits::{PrimInt, WrappingAdd};

/// A set of cells.
pub(crate) trait Word: PrimInt + WrappingAdd + Hash + Send + Sync {
    const KEY_SPACE: &str;
    const BITS: usize = 8 * size_of::<Self>();

    /// The word of half the width, or this one if there is none.
    type Half: Word;
    /// A `T` for each cell.
    type PerCell<T: Copy>: AsRef<[T]> + AsMut<[T]>;

    fn per_cell<T: Copy>(value: T) -> Self::PerCell<T>;

    fn low_half(self) -> Self::Half;

    /// The 16 cells from `first` on.
    fn sixteen(self, first: usize) -> u16;

    #[inline(always)]
    fn bit(cell: usize) -> Self {
        Self::one() << (cell % Self::BITS)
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

    /// This set or the empty one, without a branch.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        self & if condition { !Self::zero() } else { Self::zero() }
    }

    /// One more than the highest cell.
    #[inline(always)]
    fn width(self) -> usize {
        Self::BITS - self.leading_zeros() as usize
    }

    fn without_lowest(self) -> Self;

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = (!self.is_zero()).then(|| self.trailing_zeros() as usize % Self::BITS)?;
            self = self.without_lowest();
            Some(cell)
        })
    }
}

macro_rules! words {
    ($($word:ty => $half:ty),*) => {$(
        impl Word for $word {
            const KEY_SPACE: &str = concat!("avoider-enforcer/", stringify!($word));

            type Half = $half;
            type PerCell<T: Copy> = [T; <$word>::BITS as usize];

            #[inline(always)]
            fn per_cell<T: Copy>(value: T) -> Self::PerCell<T> {
                [value; _]
            }

            #[inline(always)]
            fn low_half(self) -> $half {
                self as $half
            }

            #[inline(always)]
            fn sixteen(self, first: usize) -> u16 {
                self.wrapping_shr(first as u32) as u16
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
words!(u16 => u16, u32 => u16, u64 => u32, u128 => u64);
