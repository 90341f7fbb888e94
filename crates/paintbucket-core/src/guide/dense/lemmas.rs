//! What is known without search: who wins by Lemma 3.1, and which moves need no search.
//!
//! The lemma is used as the paper states it. Deciding positions with one leaf fewer saves 2 to 7% of
//! the nodes, and no time.

use solver_engine::{Outcome, Player};

use super::{
    lanes::{Word, bits, count, when, without_lowest},
    position::Dense,
};

/// The winner, if it follows from each side's number of vertices and its most leaves on one vertex.
/// The mover's number comes first in both pairs.
/// A player left with one vertex loses it, unless the mover takes the other's only one first. The
/// rest is Lemma 3.1 and its dual.
#[inline(always)]
pub(crate) fn known_outcome(
    mover: Player,
    [own, theirs]: [u32; 2],
    leaves: [u32; 2],
) -> Option<Outcome> {
    if theirs == 1 || leaves[0] >= theirs {
        Some(Outcome::Win(mover))
    } else if own == 1 || leaves[1] > own {
        Some(Outcome::Win(mover.opponent()))
    } else {
        None
    }
}

impl<W: Word, const N: usize> Dense<W, N> {
    #[inline(always)]
    pub(super) fn known_outcome(&self, leaf_lemma: bool) -> Option<Outcome> {
        let [own, theirs] = self.counts();
        // Only the side with more vertices can have enough leaves for the lemma.
        let side = usize::from(theirs > own);
        let most = if leaf_lemma { self.max_leaves(side) } else { 0 };
        known_outcome(self.mover, [own, theirs], if side == 0 { [most, 0] } else { [0, most] })
    }

    /// The most leaves that `side` has on one vertex.
    #[inline(always)]
    fn max_leaves(&self, side: usize) -> u32 {
        let (mut leaves, mut most) = (W::zero(), W::zero());
        for lane in 0..N {
            let is_leaf = without_lowest(self.rows[side][lane]) == W::zero();
            leaves = leaves | when(is_leaf, W::BIT[lane]);
        }
        if (leaves & self.alive[side]).count_ones() < self.alive[1 - side].count_ones() {
            // Too few for the lemma wherever they hang, which is the usual case.
            return 0;
        }
        for lane in 0..N {
            most = most.max(count(self.rows[1 - side][lane] & leaves));
        }
        most.widen() as u32
    }

    /// The vertices worth playing: the last of each set of twins. `leaf_lemma` also drops a move after
    /// which the opponent has as many leaves on one vertex as the mover has vertices.
    #[inline(always)]
    pub(crate) fn candidates(&self, leaf_lemma: bool) -> W {
        let (merged, zero, one) = (&self.rows[1], W::zero(), W::one());
        let [mut leaves, mut below_last_twin] = [[zero; N]; 2];
        for vertex in bits(self.alive[1]) {
            let (bit, row) = (W::BIT[vertex % N], merged[vertex % N]);
            for lane in 0..N {
                leaves[lane] = leaves[lane].wrapping_add(&when(row & !merged[lane] == zero, one));
                let earlier = when(row == merged[lane], bit.wrapping_sub(&one));
                below_last_twin[lane] = below_last_twin[lane] | earlier;
            }
        }
        // The played vertex counted as a leaf, and the merged ones will be one.
        let ([own, theirs], no_limit) = (self.counts(), 2 * N as u32);
        let most = if leaf_lemma && theirs > 1 { own + 1 } else { no_limit };
        let mut candidates = zero;
        for lane in 0..N {
            let loses = leaves[lane].wrapping_add(&count(merged[lane])) > W::truncate(most.into());
            candidates = candidates | when(!loses, !below_last_twin[lane] & W::BIT[lane]);
        }
        candidates & self.alive[1]
    }
}
