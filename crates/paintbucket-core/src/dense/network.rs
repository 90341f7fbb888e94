//! The network that orders moves. It can make a search slow, but never wrong.

use super::features::FEATURES;

/// The weights of the features, then a bias.
pub(crate) type Unit = [i16; FEATURES + 1];

/// Rates every lane, higher for a better move: the rectified units are added and subtracted in turn.
/// Whole numbers make the order the same on every processor. Saturating sums cannot be reordered,
/// which keeps the compiler vectorising across lanes and not across features.
#[inline(always)]
pub(crate) fn rate<const N: usize>(units: &[Unit], features: &[[i16; N]; FEATURES]) -> [i16; N] {
    let mut ratings = [0_i16; N];
    for [up, down] in units.as_chunks().0 {
        let (mut gain, mut loss) = ([up[FEATURES]; N], [down[FEATURES]; N]);
        for feature in 0..FEATURES {
            for lane in 0..N {
                let value = features[feature][lane];
                gain[lane] = gain[lane].saturating_add(value.wrapping_mul(up[feature]));
                loss[lane] = loss[lane].saturating_add(value.wrapping_mul(down[feature]));
            }
        }
        for lane in 0..N {
            ratings[lane] = ratings[lane].saturating_add(gain[lane].max(0) - loss[lane].max(0));
        }
    }
    ratings
}
