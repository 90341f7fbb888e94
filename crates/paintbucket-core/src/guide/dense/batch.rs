//! The graphs after up to 16 moves, a lane for each, without playing any.
//!
//! They differ from the graph before only around the *hub*, the vertex that a move's neighbours
//! merge into. So one pass over that graph's rows, with masks, serves them all.

use std::hint::black_box;

pub(super) use solver_engine::network::{BATCH, Lanes};

use super::{
    lanes::{Word, bits, when, without_lowest},
    position::Dense,
};

#[inline(always)]
pub(super) fn each<T: Copy>(value: impl Fn(usize) -> T) -> Lanes<T> {
    let mut lanes = [value(0); BATCH];
    for lane in 0..BATCH {
        lanes[lane] = value(lane);
    }
    lanes
}

pub(crate) struct Batch<'a, W, const N: usize> {
    pub before: &'a Dense<W, N>,
    /// The vertex that each lane plays, as a set of one.
    pub played: Lanes<W>,
    /// The mover's vertices that become the hub.
    pub merged: Lanes<W>,
    /// The number of the opponent's vertices after any of the moves.
    pub their_count: usize,
}

impl<'a, W: Word, const N: usize> Batch<'a, W, N> {
    /// Takes up to 16 vertices out of `moves`, and returns their batch and the lanes that they have.
    #[inline(always)]
    pub(crate) fn take(before: &'a Dense<W, N>, moves: &mut W) -> (Self, u16) {
        let their_count = before.counts()[1] as usize - 1;
        if N == BATCH {
            let (played, merged) = (each(|l| W::BIT[l] & *moves), each(|l| before.rows[1][l]));
            let lanes = std::mem::replace(moves, W::zero()).widen() as u16;
            // Without this the compiler takes the lanes apart, and vectorises only some.
            let (played, merged) = black_box((played, merged));
            return (Self { before, played, merged, their_count }, lanes);
        }
        let (mut batch, mut lanes) = (Self { their_count, ..Self::of_no_move(before) }, 0);
        for (lane, vertex) in bits(*moves).take(BATCH).enumerate() {
            (batch.played[lane], batch.merged[lane]) =
                (W::BIT[vertex % N], before.rows[1][vertex % N]);
            (*moves, lanes) = (without_lowest(*moves), lanes << 1 | 1);
        }
        (batch, lanes)
    }

    /// The vertex that is played in `lane`.
    #[inline(always)]
    pub(crate) fn vertex(&self, lane: usize) -> u8 {
        if N == BATCH { lane as u8 } else { self.played[lane % BATCH].trailing_zeros() as u8 }
    }

    /// The graph as it stands, in every lane.
    #[inline(always)]
    pub(super) fn of_no_move(before: &'a Dense<W, N>) -> Self {
        let their_count = before.counts()[1] as usize;
        Self { before, played: [W::zero(); BATCH], merged: [W::zero(); BATCH], their_count }
    }

    /// Fills `masks`, and returns the hub's degree.
    #[inline(always)]
    pub(super) fn surround_hub(&self, masks: &mut Masks<'_, N>) -> Lanes<u16> {
        let Self { before, played, merged, .. } = *self;
        for vertex in bits(before.alive[0]) {
            let bit = W::BIT[vertex % N];
            masks.stays[vertex % N] = each(|l| when(merged[l] & bit == W::zero(), u16::MAX));
        }
        let mut degree = [0_u16; BATCH];
        for vertex in bits(before.alive[1]) {
            let row = before.rows[1][vertex % N];
            let shared = each(|l| when(played[l] != W::BIT[vertex % N], merged[l] & row));
            let joined = each(|l| when(shared[l] != W::zero(), u16::MAX));
            degree = each(|l| degree[l].wrapping_sub(joined[l]));
            masks.joined[vertex % N] = joined;
        }
        degree
    }
}

/// Conditions on each vertex, with all bits set in the lanes where they hold. They are kept in
/// memory, because the compiler vectorises stores more reliably than values in registers.
pub(super) struct Masks<'a, const N: usize> {
    /// For each of the mover's vertices, whether it stays out of the hub.
    pub stays: &'a mut [Lanes<u16>; N],
    /// For each of the opponent's, whether it is a neighbour of the hub.
    pub joined: &'a mut [Lanes<u16>; N],
}
