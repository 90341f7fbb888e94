//! Sums over a vertex's neighbours, which are most of the work in a key.

use super::{
    batch::{Lanes, each},
    lanes::{Word, without_lowest},
};

const LISTED: usize = 4;

/// One side's rows, with the first few members of each listed. Most rows are short and their lengths
/// cannot be predicted, so a short list is filled up with the index of the padding.
pub(super) struct Neighbours<W, const N: usize> {
    listed: [[W; N]; LISTED],
    rest: [W; N],
}

impl<W: Word, const N: usize> Neighbours<W, N> {
    #[inline(always)]
    pub(super) fn new(rows: &[W; N]) -> Self {
        let (mut listed, mut rest) = ([[W::zero(); N]; LISTED], *rows);
        for members in &mut listed {
            for lane in 0..N {
                members[lane] = W::truncate(rest[lane].trailing_zeros().into());
                rest[lane] = without_lowest(rest[lane]);
            }
        }
        Self { listed, rest }
    }

    /// The padding of `values` must be zero.
    #[inline(always)]
    pub(super) fn sum<T: Word>(&self, vertex: usize, values: &W::Padded<Lanes<T>>) -> Lanes<T> {
        let (values, mut sum) = (values.as_ref(), [T::zero(); _]);
        for members in &self.listed {
            let value = &values[members[vertex % N].widen() as usize];
            sum = each(|l| sum[l].wrapping_add(&value[l]));
        }
        let mut rest = self.rest[vertex % N];
        while rest != W::zero() {
            for _ in 0..LISTED {
                let value = &values[rest.trailing_zeros() as usize];
                sum = each(|l| sum[l].wrapping_add(&value[l]));
                rest = without_lowest(rest);
            }
        }
        sum
    }
}
