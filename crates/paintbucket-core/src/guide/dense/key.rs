//! A key that merges most isomorphic positions, and no others, made for a [`Batch`] at once.
//!
//! Colour refinement only chooses a numbering of one side's vertices. The key is then the whole
//! adjacency matrix under that numbering, with its rows sorted. It is the same in words of any
//! width. A finer numbering, which merges more isomorphic positions, saves only 3 to 7% of the nodes.

use std::hash::Hasher;

use super::{
    batch::{BATCH, Batch, Lanes, Masks, each},
    lanes::{Word, bits, when, without_lowest},
    neighbours::Neighbours,
    position::Dense,
};

/// The matrices after a batch of moves. Rows fall in value, so those of no vertex are zeros at the
/// end.
pub(crate) struct Matrices<W, const N: usize> {
    rows: [Lanes<W>; N],
    columns: usize,
}

impl<W: Word, const N: usize> Matrices<W, N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { rows: [[W::zero(); BATCH]; N], columns: 0 }
    }

    /// Writes the blocks of 16 by 16 that one lane's matrix takes.
    #[inline(always)]
    pub(crate) fn write(&self, lane: usize, key: &mut impl Hasher) {
        let (lane, bands) = (lane % BATCH, self.rows.as_chunks::<16>().0);
        let mut high = 1;
        for band in &bands[1..] {
            high += usize::from(band[0][lane] != W::zero());
        }
        let wide = self.columns.div_ceil(16).clamp(1, N / 16);
        // The width follows from the height and the number of words.
        if high * wide > 1 {
            key.write_u64(high as u64);
        }
        for band in &bands[..high] {
            for block in 0..wide {
                for four in band.as_chunks::<4>().0 {
                    let part =
                        |i: usize| (four[i][lane].widen() >> (16 * block) & 0xffff) << (16 * i);
                    key.write_u64(part(0) | part(1) | part(2) | part(3));
                }
            }
        }
    }
}

#[inline(always)]
fn scramble(colour: u16) -> u16 {
    let product = colour.wrapping_mul(0x79b9);
    product ^ product >> 7
}

/// Puts the larger in `high`, lane by lane.
#[inline(always)]
fn exchange<W: Word>(high: &mut Lanes<W>, low: &mut Lanes<W>) {
    (*high, *low) = (each(|l| high[l].max(low[l])), each(|l| high[l].min(low[l])));
}

/// Sorts the first `count` rows in each lane, by inserting four at a time.
#[inline(always)]
fn sort<W: Word>(rows: &mut [Lanes<W>], count: usize) {
    let fours = rows.as_chunks_mut::<4>().0;
    for next in 0..count.div_ceil(4).min(fours.len()) {
        let [mut a, mut b, mut c, mut d] = fours[next];
        exchange(&mut a, &mut b);
        exchange(&mut c, &mut d);
        exchange(&mut a, &mut c);
        exchange(&mut b, &mut d);
        exchange(&mut b, &mut c);
        for [p, q, r, s] in &mut fours[..next] {
            // Batcher's merge of two sorted fours.
            exchange(p, &mut a);
            exchange(q, &mut b);
            exchange(r, &mut c);
            exchange(s, &mut d);
            exchange(r, &mut a);
            exchange(s, &mut b);
            exchange(q, r);
            exchange(s, &mut a);
            exchange(&mut b, &mut c);
        }
        fours[next] = [a, b, c, d];
    }
}

impl<W: Word, const N: usize> Dense<W, N> {
    #[inline(always)]
    pub(super) fn write_key(&self, key: &mut impl Hasher) {
        // A batch gives keys for the opponent to move.
        let mut matrices = Matrices::new();
        Batch::of_no_move(&self.passed()).fill(&mut matrices);
        matrices.write(0, key);
    }
}

impl<W: Word, const N: usize> Batch<'_, W, N> {
    /// Fills new `matrices`, which are too large to return cheaply.
    #[inline(always)]
    pub(crate) fn fill(&self, matrices: &mut Matrices<W, N>) {
        let ([own_rows, their_rows], [own_alive, their_alive]) =
            (&self.before.rows, self.before.alive);
        let neighbours = [&Neighbours::new(own_rows), &Neighbours::new(their_rows)];
        let (mut colours, mut ranks) = (W::padded([0; BATCH]), W::padded([0; BATCH]));
        let (mut stays, mut joined) = ([[0; BATCH]; N], [[0; BATCH]; N]);
        let mut masks = Masks { stays: &mut stays, joined: &mut joined };
        let hub_degree = self.surround_hub(&mut masks);
        self.refine(neighbours, &masks, &hub_degree, &mut ranks, &mut colours);
        rank(&colours.as_ref()[..their_alive.count_ones() as usize], ranks.as_mut());

        let (mut columns, mut hub) = (W::padded([W::zero(); BATCH]), [W::zero(); BATCH]);
        for (vertex, rank) in bits(their_alive).zip(ranks.as_ref()) {
            let (column, joined) =
                (each(|l| W::one() << (usize::from(rank[l]) % N)), &masks.joined[vertex % N]);
            hub = each(|l| hub[l] | column[l] & W::mask(joined[l]));
            columns.as_mut()[vertex % N] = column;
        }

        // The hub takes the row of the first vertex that merges into it.
        let first = each(|l| self.merged[l] & !without_lowest(self.merged[l]));
        for (vertex, row) in bits(own_alive).zip(&mut matrices.rows) {
            let (sum, stays) = (neighbours[0].sum(vertex, &columns), &masks.stays[vertex % N]);
            let hub = each(|l| when(first[l] == W::BIT[vertex % N], hub[l]));
            *row = each(|l| sum[l] & W::mask(stays[l]) | hub[l]);
        }
        sort(&mut matrices.rows, own_alive.count_ones() as usize);
        matrices.columns = self.their_count;
    }

    /// Leaves at the start of `theirs` a colour for each of the opponent's vertices, from what lies
    /// within three steps. The played one, and no other, gets the least as a signed number, so that
    /// it ranks last and the others fill the columns that are written. `own` is scratch space.
    #[inline(always)]
    fn refine(
        &self,
        [own_neighbours, their_neighbours]: [&Neighbours<W, N>; 2],
        masks: &Masks<'_, N>,
        hub_degree: &Lanes<u16>,
        own: &mut W::Padded<Lanes<u16>>,
        theirs: &mut W::Padded<Lanes<u16>>,
    ) {
        let ([own_rows, _], [own_alive, their_alive]) = (&self.before.rows, self.before.alive);
        for vertex in bits(own_alive) {
            let colour = scramble(own_rows[vertex % N].count_ones() as u16);
            own.as_mut()[vertex % N] = each(|l| colour & masks.stays[vertex % N][l]);
        }
        let hub = each(|l| scramble(hub_degree[l]));

        let mut around_hub = [0_u16; BATCH];
        for vertex in bits(their_alive) {
            let (sum, joined) = (their_neighbours.sum(vertex, own), &masks.joined[vertex % N]);
            let colour = each(|l| scramble(sum[l].wrapping_add(hub[l] & joined[l])));
            around_hub = each(|l| around_hub[l].wrapping_add(colour[l] & joined[l]));
            theirs.as_mut()[vertex % N] = colour;
        }

        for vertex in bits(own_alive) {
            let sum = own_neighbours.sum(vertex, theirs);
            own.as_mut()[vertex % N] = each(|l| scramble(sum[l]) & masks.stays[vertex % N][l]);
        }
        let hub = each(|l| scramble(around_hub[l]));

        for (vertex, colour) in bits(their_alive).zip(theirs.as_mut()) {
            let (sum, joined) = (their_neighbours.sum(vertex, own), &masks.joined[vertex % N]);
            *colour = each(|l| {
                let odd = sum[l].wrapping_add(hub[l] & joined[l]) | 1;
                if self.played[l] == W::BIT[vertex % N] { 0x8000 } else { odd }
            });
        }
    }
}

/// Numbers the vertices from 0, by falling colour. Processors compare signed lanes in one step.
#[inline(always)]
fn rank(colours: &[Lanes<u16>], ranks: &mut [Lanes<u16>]) {
    for (place, colour) in colours.iter().enumerate() {
        // Of two vertices, exactly one counts the other as ahead of it.
        let mut own = [place as u16; BATCH];
        for (earlier, rank) in colours[..place].iter().zip(&mut *ranks) {
            let is_ahead = each(|l| u16::from(colour[l] as i16 > earlier[l] as i16));
            own = each(|l| own[l].wrapping_sub(is_ahead[l]));
            *rank = each(|l| rank[l].wrapping_add(is_ahead[l]));
        }
        ranks[place] = own;
    }
}
