//! A position in machine words, and what a move does to it.

use solver_engine::Player;

use super::lanes::{Word, bits, when};

/// The contracted graph. Index 0 is the mover's side and 1 the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dense<W, const N: usize> {
    /// Each vertex's neighbours on the other side; 0 for a vertex that is gone.
    pub(super) rows: [[W; N]; 2],
    /// The vertices of each side that are left.
    pub(super) alive: [W; 2],
    pub(super) mover: Player,
}

impl<W: Word, const N: usize> Dense<W, N> {
    /// A graph whose sides use their first `counts` rows.
    #[inline(always)]
    pub(crate) fn new(rows: [[W; N]; 2], counts: [usize; 2], mover: Player) -> Self {
        let first = |count| W::truncate(((1_u128 << count) - 1) as u64);
        Self { rows, alive: [first(counts[0]), first(counts[1])], mover }
    }

    #[inline(always)]
    pub(crate) fn counts(&self) -> [u32; 2] {
        [self.alive[0].count_ones(), self.alive[1].count_ones()]
    }

    #[inline(always)]
    pub(super) fn size(&self) -> u32 {
        let [own, theirs] = self.counts();
        own + theirs
    }

    #[inline(always)]
    pub(super) fn fits(&self, width: u32) -> bool {
        let [own, theirs] = self.counts();
        own.max(theirs) <= width
    }

    /// The position in narrower words, which it must fit. Vertices keep their order.
    #[inline(always)]
    pub(super) fn narrow<V: Word, const M: usize>(&self) -> Dense<V, M> {
        let mut rows = [[V::zero(); M]; 2];
        for side in 0..2 {
            let mut kept = [W::zero(); M];
            for (new, old) in bits(self.alive[side]).enumerate() {
                kept[new % M] = self.rows[side][old % N];
            }
            for (new, old) in bits(self.alive[1 - side]).enumerate() {
                let (old, new) = (W::BIT[old % N], W::BIT[new % M]);
                for lane in 0..M {
                    // No bit moves up, so none lands on one that has yet to move.
                    kept[lane] = kept[lane] & !old | when(kept[lane] & old != W::zero(), new);
                }
            }
            for lane in 0..M {
                rows[side][lane] = V::truncate(kept[lane].widen());
            }
        }
        let [own, theirs] = self.counts();
        Dense::new(rows, [own as usize, theirs as usize], self.mover)
    }

    /// The same graph with the other player to move.
    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        let ([own, theirs], [own_alive, their_alive]) = (self.rows, self.alive);
        Self { rows: [theirs, own], alive: [their_alive, own_alive], mover: self.mover.opponent() }
    }

    /// The mover fills the opponent's `vertex`; its neighbours merge into the first of them.
    #[inline(always)]
    pub(crate) fn play(&self, vertex: u8) -> Self {
        let [own, theirs] = &self.rows;
        let (played, merged) =
            (W::one() << (usize::from(vertex) % N), theirs[usize::from(vertex) % N]);
        let kept = merged & !merged.wrapping_sub(&W::one());
        let lane_bits = W::BIT;
        let mut reached = W::zero();
        for lane in 0..N {
            reached = reached | when(merged & lane_bits[lane] != W::zero(), own[lane]);
        }
        let mut rows = [[W::zero(); N]; 2];
        for lane in 0..N {
            let bit = lane_bits[lane];
            let joined = theirs[lane] & !merged | when(theirs[lane] & merged != W::zero(), kept);
            rows[0][lane] = when(bit != played, joined);
        }
        for lane in 0..N {
            let bit = lane_bits[lane];
            rows[1][lane] =
                when(merged & bit == W::zero(), own[lane]) | when(bit == kept, reached & !played);
        }
        let alive = [self.alive[1] & !played, self.alive[0] & !merged | kept];
        Self { rows, alive, mover: self.mover.opponent() }
    }
}
