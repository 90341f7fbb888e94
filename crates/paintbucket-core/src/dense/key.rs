//! A key that merges most isomorphic positions, and no others.
//!
//! Colour refinement only chooses a numbering of the opponent's vertices. The key is then the whole
//! adjacency matrix under that numbering, with its rows sorted.

use std::hash::Hasher;

use solver_engine::Key;

use super::{
    Dense, Word,
    lanes::{bits, count, gather, ranks},
};

#[inline(always)]
fn scramble<W: Word, const N: usize>(mut colours: [W; N]) -> [W; N] {
    for lane in 0..N {
        let product = colours[lane].wrapping_mul(&W::truncate(0x9e37_79b9));
        colours[lane] = product ^ product >> 7;
    }
    colours
}

impl<W: Word, const N: usize> Dense<W, N> {
    #[inline(always)]
    pub(super) fn write_key(&self, key: &mut Key) {
        let ([own, theirs], [own_alive, their_alive]) = (&self.rows, self.alive);
        let mut colours = [W::zero(); N];
        for lane in 0..N {
            colours[lane] = count(own[lane]);
        }
        colours = gather(theirs, own_alive, &scramble(colours));
        colours = gather(own, their_alive, &scramble(colours));
        colours = gather(theirs, own_alive, &scramble(colours));
        // The lane number breaks ties, so that the ranks are a numbering.
        for lane in 0..N {
            colours[lane] = colours[lane] << N.ilog2() as usize | W::truncate(lane as u64);
        }
        let mut new_bits = ranks(&colours, their_alive.widen());
        for lane in 0..N {
            new_bits[lane] = W::one() << (new_bits[lane].widen() as usize % N);
        }
        let rows = gather(own, their_alive, &new_bits);

        // Equal rows share a place, and the gap after it says how many they are.
        let places = ranks(&rows, own_alive.widen());
        let mut sorted = [W::zero(); N];
        for vertex in bits(own_alive) {
            sorted[places[vertex % N].widen() as usize % N] = rows[vertex % N];
        }
        key.write_u64(u64::from(own_alive.count_ones()) << 8 | N as u64);
        for rows in sorted.chunks(64 / N) {
            key.write_u64((0..rows.len()).map(|i| rows[i].widen() << (i * N)).sum());
        }
    }
}
