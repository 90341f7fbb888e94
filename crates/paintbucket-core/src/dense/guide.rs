//! The search on machine words.

use std::{borrow::Cow, hash::Hasher, marker::PhantomData};

use solver_engine::{
    Effort, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Previews, Search,
};

use super::{
    Dense, DenseGame, Word,
    batch::{BATCH, Batch},
    key::Matrices,
    lanes::{bits, count, ranks, when, without_lowest},
    network::{Unit, rate},
    weights,
};

/// With at most this many vertices in all, searching again is cheaper than the table.
const MOST_TRIVIAL: u32 = 9;

/// The settings of the tuned search.
#[derive(Clone, Debug)]
pub(crate) struct Knowledge {
    pub leaf_lemma: bool,
    /// Indexed by [`Dense::tier`].
    pub networks: [Cow<'static, [Unit]>; 3],
}

impl Default for Knowledge {
    fn default() -> Self {
        Self {
            leaf_lemma: true,
            networks: [weights::SMALL.into(), weights::MIDDLE.into(), weights::LARGE.into()],
        }
    }
}

/// The winner, where the numbers of vertices and of leaves on one vertex decide; the mover's come
/// first in both. A player left with one vertex loses it, unless the mover takes the other's only
/// one first. The rest is Lemma 3.1 and its dual.
#[inline(always)]
pub(crate) fn verdict(mover: Player, [own, theirs]: [u32; 2], leaves: [u32; 2]) -> Option<Outcome> {
    if theirs == 1 || leaves[0] >= theirs {
        Some(Outcome::Win(mover))
    } else if own == 1 || leaves[1] > own {
        Some(Outcome::Win(mover.opponent()))
    } else {
        None
    }
}

impl<W: Word, const N: usize> Dense<W, N> {
    /// Which network orders the moves. Small positions are many, so theirs is cheap; the largest are
    /// beyond what can be labelled, so theirs is simple enough to extrapolate.
    #[inline(always)]
    pub(crate) fn tier(&self) -> usize {
        let [own, theirs] = self.counts();
        usize::from(own + theirs > 20) + usize::from(own + theirs > 44)
    }

    /// The most leaves that `side` has on one vertex.
    #[inline(always)]
    fn most_leaves(&self, side: usize) -> u32 {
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
}

impl Knowledge {
    /// A search without the lemma must not read results that rest on it from a shared table.
    #[inline(always)]
    pub(crate) fn begin_key(&self, key: &mut Key) {
        if !self.leaf_lemma {
            key.write(b"no lemma");
        }
    }

    pub(crate) fn shuffle(&mut self, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for weight in self.networks.iter_mut().flat_map(|units| units.to_mut().as_flattened_mut()) {
            *weight += rng.i16(-2..=2);
        }
    }

    #[inline(always)]
    pub(crate) fn solve<W: Word, const N: usize>(
        &self,
        dense: &Dense<W, N>,
        search: &mut Search<'_>,
    ) -> Result<Outcome, Interrupt> {
        search.solve(&DenseGame(PhantomData), self, dense)
    }

    #[inline(always)]
    pub(crate) fn order<W: Word, const N: usize>(
        &self,
        dense: &Dense<W, N>,
        out: &mut MoveList<u8>,
    ) {
        let moves = dense.describe_moves(self.leaf_lemma);
        if without_lowest(moves.candidates) == 0 {
            return out.extend(bits(moves.candidates).map(|vertex| vertex as u8));
        }
        let ratings = rate(&self.networks[dense.tier()], &moves.features);
        let mut costs = [0_u16; N];
        for lane in 0..N {
            // The lane number breaks ties.
            costs[lane] = (ratings[lane] as u16 ^ 0x7fff) & !(N as u16 - 1) | lane as u16;
        }
        let (places, mut sorted) = (ranks(&costs, moves.candidates), [0; N]);
        for vertex in bits(moves.candidates) {
            sorted[usize::from(places[vertex % N]) % N] = vertex as u8;
        }
        out.extend(sorted);
        out.truncate(out.len() - N + moves.candidates.count_ones() as usize);
    }
}

impl<W: Word, const N: usize> Guide<DenseGame<W, N>> for Knowledge {
    const KEYS: KeySpace = KeySpace::universal("paintbucket/dense");

    #[inline(always)]
    fn key(&self, _: &DenseGame<W, N>, dense: &Dense<W, N>, key: &mut Key) {
        self.begin_key(key);
        dense.write_key(key);
    }

    #[inline(always)]
    fn preview(&self, _: &DenseGame<W, N>, dense: &Dense<W, N>, out: &mut Previews<'_, u8>) {
        let mut rest = dense.alive[1];
        while rest != W::zero() {
            let (batch, lanes) = Batch::take(dense, &mut rest);
            let mut matrices = Matrices::new();
            batch.fill(&mut matrices);
            for lane in bits(lanes) {
                let mv = batch.played[lane % BATCH].trailing_zeros() as u8;
                out.push(
                    mv,
                    dense.mover.opponent(),
                    #[inline(always)]
                    |key| {
                        self.begin_key(key);
                        matrices.write(lane, key);
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn decide(&self, _: &DenseGame<W, N>, dense: &Dense<W, N>) -> Option<Outcome> {
        let leaves =
            if self.leaf_lemma { [dense.most_leaves(0), dense.most_leaves(1)] } else { [0; 2] };
        verdict(dense.mover, dense.counts(), leaves)
    }

    #[inline(always)]
    fn moves(&self, _: &DenseGame<W, N>, dense: &Dense<W, N>, out: &mut MoveList<u8>) {
        self.order(dense, out);
    }

    #[inline(always)]
    fn effort(&self, _: &DenseGame<W, N>, dense: &Dense<W, N>) -> Effort {
        let [own, theirs] = dense.counts();
        match own + theirs {
            _ if N > 16 && dense.fits(16) => Effort::Trivial,
            ..=MOST_TRIVIAL => Effort::Trivial,
            _ => Effort::Heavy,
        }
    }

    #[inline(always)]
    fn hand_over(
        &self,
        _: &DenseGame<W, N>,
        dense: &Dense<W, N>,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        if N > 16 && dense.fits(16) {
            self.solve(&dense.narrow::<u16, 16>(), search).map(Some)
        } else if N > 32 && dense.fits(32) {
            self.solve(&dense.narrow::<u32, 32>(), search).map(Some)
        } else {
            Ok(None)
        }
    }
}
