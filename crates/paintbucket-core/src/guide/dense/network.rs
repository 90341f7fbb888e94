//! The network that orders moves. It can make a search slow, but never wrong.
//!
//! Dearer ways to order moves do not pay. History and killer moves save at best an eighth of the
//! nodes. A graph network of 8 channels and up to 6 layers saves none. Playouts and narrow searches
//! choose clearly better only when they cost more than the proof. Little is left to gain from
//! guessing winners: an order that is told which moves win saves a factor of 2.4.

use super::{
    batch::{BATCH, Lanes},
    features::FEATURES,
};

/// The weights of the features, then a bias.
#[allow(unreachable_pub, reason = "the `train` feature exports it")]
pub type Unit = [i16; FEATURES + 1];

/// Rates every lane, higher for a better move: the rectified units are added and subtracted in turn.
/// The number of units is a multiple of four.
///
/// Whole numbers make the order the same on every processor. Saturating sums cannot be reordered,
/// which keeps the compiler vectorising across lanes and not across features.
#[inline(always)]
pub(super) fn rate(units: &[Unit], features: &[Lanes<i16>; FEATURES]) -> Lanes<i16> {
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
