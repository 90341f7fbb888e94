//! The search on machine words.

use std::{borrow::Cow, hash::Hasher};

use solver_engine::{
    Effort, Guide, Key, KeySpace, MoveList, Outcome, Previews,
    network::{Unit, rate},
};

use super::{
    batch::{BATCH, Batch},
    key::Matrices,
    lanes::{Word, bits, ranks, without_lowest},
    packed::{DenseGame, Packed, unpacked},
    position::Dense,
};

/// With at most this many vertices in all, searching again is cheaper than the table.
const MAX_TRIVIAL: u32 = 9;

/// The guide of the private games that positions are handed over to.
#[derive(Clone, Debug)]
pub(crate) struct InnerGuide {
    pub leaf_lemma: bool,
    /// Indexed by [`tier`].
    pub networks: [Cow<'static, [Unit]>; 3],
}

/// Which network orders the moves among this many vertices. Small positions are by far the most
/// numerous, so they get the cheapest network.
#[inline(always)]
fn tier(size: u32) -> usize {
    usize::from(size > 20) + usize::from(size > 30)
}

impl InnerGuide {
    pub(crate) fn new(networks: [&'static [Unit]; 3]) -> Self {
        Self { leaf_lemma: true, networks: networks.map(Cow::from) }
    }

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
    fn order<W: Word, const N: usize>(&self, dense: &Dense<W, N>, out: &mut MoveList<u8>) {
        let candidates = dense.candidates(self.leaf_lemma);
        if without_lowest(candidates) == W::zero() {
            return out.extend(bits(candidates).map(|vertex| vertex as u8));
        }
        let (mut rest, mut costs) = (candidates, [0; N]);
        while rest != W::zero() {
            let (batch, lanes) = Batch::take(dense, &mut rest);
            let ratings = rate(&self.networks[tier(dense.size())], &batch.features());
            for lane in bits(lanes) {
                // The XOR makes the highest signed rating the lowest cost. The vertex breaks ties.
                let vertex = batch.vertex(lane);
                costs[usize::from(vertex) % N] =
                    u32::from(ratings[lane % BATCH] as u16 ^ 0x7fff) << 8 | u32::from(vertex);
            }
        }
        let (places, mut sorted) = (ranks(&costs, candidates.widen()), [0; N]);
        for vertex in bits(candidates) {
            sorted[places[vertex % N] as usize % N] = vertex as u8;
        }
        // A copy of fixed length is cheaper than one of just the candidates.
        out.extend(sorted);
        out.truncate(out.len() - N + candidates.count_ones() as usize);
    }

    /// Gives the keys after all moves for the engine's enhanced transposition cut-offs. Making 16 at
    /// once takes half the time of making them one by one.
    #[inline(always)]
    fn preview_in<W: Word, const N: usize>(&self, dense: &Dense<W, N>, out: &mut Previews<'_, u8>) {
        let mut rest = dense.candidates(self.leaf_lemma);
        while rest != W::zero() {
            let (batch, lanes) = Batch::take(dense, &mut rest);
            let mut matrices = Matrices::new();
            batch.fill(&mut matrices);
            for lane in bits(lanes) {
                out.push(
                    batch.vertex(lane),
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
}

impl Guide<DenseGame> for InnerGuide {
    const KEYS: KeySpace = KeySpace::universal("paintbucket/dense");

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self { leaf_lemma: false, ..self.clone() })
    }

    /// This is not forced inline, since nearly all keys come from [`Guide::preview`].
    fn key(&self, _: &DenseGame, packed: &Packed, key: &mut Key) {
        self.begin_key(key);
        unpacked!(packed, |dense| dense.write_key(key));
    }

    #[inline(always)]
    fn preview(&self, _: &DenseGame, packed: &Packed, out: &mut Previews<'_, u8>) {
        unpacked!(packed, |dense| self.preview_in(dense, out));
    }

    #[inline(always)]
    fn decide(&self, _: &DenseGame, packed: &Packed) -> Option<Outcome> {
        unpacked!(packed, |dense| dense.known_outcome(self.leaf_lemma))
    }

    #[inline(always)]
    fn moves(&self, _: &DenseGame, packed: &Packed, out: &mut MoveList<u8>) {
        unpacked!(packed, |dense| self.order(dense, out));
    }

    #[inline(always)]
    fn effort(&self, _: &DenseGame, packed: &Packed) -> Effort {
        if packed.size() <= MAX_TRIVIAL { Effort::Trivial } else { Effort::Heavy }
    }
}
