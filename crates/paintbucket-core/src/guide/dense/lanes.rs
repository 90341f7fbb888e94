//! Operations on all the vertices of a side at once.

use std::{fmt::Debug, hash::Hash};

use num_traits::{PrimInt, WrappingAdd, WrappingMul, WrappingSub};

/// A set of vertices, or a number in a lane of the same width.
pub(crate) trait Word:
    PrimInt + WrappingAdd + WrappingSub + WrappingMul + Hash + Debug + Send + Sync + 'static
{
    /// `1 << i` at index `i`.
    const BIT: &'static [Self; 64];

    /// A `T` for each bit, and one more at the `trailing_zeros` of 0.
    type Padded<T: Copy>: AsRef<[T]> + AsMut<[T]>;

    fn padded<T: Copy>(value: T) -> Self::Padded<T>;

    fn truncate(word: u64) -> Self;

    fn widen(self) -> u64;

    /// A mask of all ones or all zeros in this width.
    #[inline(always)]
    fn mask(mask: u16) -> Self {
        Self::truncate(mask as i16 as u64)
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BIT: &'static [Self; 64] = &{
                let (mut bits, mut i) = ([0; 64], 0);
                while i < Self::BITS as usize {
                    bits[i] = 1 << i;
                    i += 1;
                }
                bits
            };

            type Padded<T: Copy> = [T; <$word>::BITS as usize + 1];

            #[inline(always)]
            fn padded<T: Copy>(value: T) -> Self::Padded<T> {
                [value; _]
            }

            #[inline(always)]
            fn truncate(word: u64) -> Self {
                word as Self
            }

            #[inline(always)]
            fn widen(self) -> u64 {
                self.into()
            }
        }
    )*};
}
words!(u16, u32, u64);

/// `value` or 0, without a branch.
#[inline(always)]
pub(super) fn when<W: Word>(condition: bool, value: W) -> W {
    W::zero().wrapping_sub(&W::truncate(u64::from(condition))) & value
}

#[inline(always)]
pub(super) fn count<W: Word>(set: W) -> W {
    W::truncate(u64::from(set.count_ones()))
}

#[inline(always)]
pub(super) fn without_lowest<W: Word>(set: W) -> W {
    set & set.wrapping_sub(&W::one())
}

/// The members of a set, in order.
#[inline(always)]
pub(crate) fn bits<W: Word>(set: W) -> impl Iterator<Item = usize> {
    let mut rest = set.widen();
    std::iter::from_fn(move || {
        let member = (rest != 0).then_some(rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(member)
    })
}

/// For each lane, the number of lanes in `alive` with a smaller value.
#[inline(always)]
pub(super) fn ranks<W: Word, const N: usize>(values: &[W; N], alive: u64) -> [W; N] {
    let mut ranks = [W::zero(); N];
    for member in bits(alive) {
        let value = values[member % N];
        for lane in 0..N {
            ranks[lane] = ranks[lane].wrapping_add(&when(value < values[lane], W::one()));
        }
    }
    ranks
}
