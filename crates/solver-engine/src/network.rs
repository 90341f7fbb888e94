//! A network of one hidden layer that rates moves, 16 at a time, for a guide to order them by.
//!
//! It can make a search slow, but never wrong. The program in the repository's `tools` fits its
//! weights to what moves cost in real searches.

/// The number of moves that are rated at once.
pub const BATCH: usize = 16;
/// The number of counts that describe a move.
pub const FEATURES: usize = 24;

/// A `T` for each move of a batch.
pub type Lanes<T> = [T; BATCH];

/// The weights of the features, then a bias.
pub type Unit = [i16; FEATURES + 1];

/// Rates every lane, higher for a better move: the rectified units are added and subtracted in turn.
/// The number of units is a multiple of four.
///
/// Whole numbers make the order the same on every processor. Saturating sums cannot be reordered,
/// which keeps the compiler vectorising across lanes and not across features.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "indexed lanes are what the compiler vectorises")]
pub fn rate(units: &[Unit], features: &[Lanes<i16>; FEATURES]) -> Lanes<i16> {
    let mut ratings = [0_i16; BATCH];
    for four in units.as_chunks::<4>().0 {
        let bias = |unit: usize| [four[unit][FEATURES]; BATCH];
        let [mut a, mut b, mut c, mut d] = [bias(0), bias(1), bias(2), bias(3)];
        for feature in 0..FEATURES {
            for lane in 0..BATCH {
                let term = |unit: usize| features[feature][lane].wrapping_mul(four[unit][feature]);
                a[lane] = a[lane].saturating_add(term(0));
                b[lane] = b[lane].saturating_add(term(1));
                c[lane] = c[lane].saturating_add(term(2));
                d[lane] = d[lane].saturating_add(term(3));
            }
        }
        for lane in 0..BATCH {
            ratings[lane] = ratings[lane]
                .saturating_add(a[lane].max(0) - b[lane].max(0))
                .saturating_add(c[lane].max(0) - d[lane].max(0));
        }
    }
    ratings
}
