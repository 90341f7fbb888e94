//! A numbering of the cells under which most isomorphic families come out equal.
//!
//! Cells are numbered from the lightest, so their order is also the move order. Among equals, the
//! weights of the cells that share their sets decide. Any numbering would be sound.

use std::hint::black_box;

use super::{
    potential::lane_weight,
    sets::{Blocks, LANES, Lanes, Sets, each, keep_lanes},
};
use crate::word::Word;

/// Weights are scaled to a sum below this, so that they fit in 16 bits even when rounded up.
const MAX_TOTAL: u32 = 1 << 12;

/// For each cell, the sum of the `values` of the sets that hold it.
#[inline(always)]
fn sum_over_sets<W: Word>(sets: &Sets<W>, values: &Blocks<u16>, cells: W) -> W::PerCell<u16> {
    // Given these as constants, the compiler takes the last lane apart from the others.
    let (bits, mut sums) = (black_box(each(|l| 1_u16 << l)), W::per_cell(0));
    for (first, sums) in (0..cells.width()).step_by(LANES).zip(sums.as_mut().as_chunks_mut().0) {
        let mut total = [0_u16; LANES];
        for (set, &value) in sets.lanes().iter().zip(values.as_flattened()) {
            let part = set.sixteen(first);
            total = each(|l| total[l].wrapping_add(value.only_if(part & bits[l] == bits[l])));
            keep_lanes();
        }
        *sums = total;
    }
    sums
}

/// For each set of a block, the wrapping sum of the `values` of its cells.
#[inline(always)]
fn sum_over_cells<W: Word, T: Word>(block: &Lanes<W>, values: &[T], cells: W) -> Lanes<T> {
    let mut total = [T::zero(); LANES];
    for cell in cells.cells() {
        let (bit, value) = (W::bit(cell), values[cell]);
        total = each(|l| total[l].wrapping_add(&value.only_if(block[l].meets(bit))));
    }
    total
}

/// For each of the `cells`, the bit of its place in the order of `keys`, which all differ.
#[inline(always)]
fn places<W: Word>(keys: &[i32], cells: W) -> W::PerCell<W> {
    let mut bits = W::per_cell(W::zero());
    for first in (0..cells.width()).step_by(LANES) {
        let (own, mut ahead) = (&keys[first..first + LANES], [0_i32; LANES]);
        for cell in cells.cells() {
            ahead = each(|l| ahead[l] + i32::from(keys[cell] < own[l]));
        }
        bits.as_mut()[first..first + LANES].copy_from_slice(&each(|l| W::bit(ahead[l] as usize)));
    }
    bits
}

/// The weights of the sets and cells of a family, in a unit that keeps them within 16 bits.
pub(super) struct Weights<W: Word> {
    of_sets: Blocks<u16>,
    pub of_cells: W::PerCell<u16>,
    /// The unit is that of the potential, doubled so many times.
    pub shift: usize,
}

impl<W: Word> Weights<W> {
    /// `potential` is the sum of the sets' weights.
    #[inline(always)]
    pub(super) fn new(sets: &Sets<W>, cells: W, potential: u32) -> Self {
        let (shift, mut of_sets) = ((potential / MAX_TOTAL).width(), Blocks::new());
        for block in &sets.blocks {
            of_sets.push(each(|l| (lane_weight(block[l]) >> shift).max(1) as u16));
        }
        Self { of_cells: sum_over_sets(sets, &of_sets, cells), of_sets, shift }
    }

    /// About the weight of the lightest cell, in the unit of the potential.
    #[inline(always)]
    pub(super) fn lightest(&self) -> u32 {
        // A cell in no set weighs 0, and wraps around.
        let mut least = u16::MAX;
        for weight in self.of_cells.as_ref() {
            least = least.min(weight.wrapping_sub(1));
        }
        u32::from(least) << self.shift
    }

    /// For each cell, the weight of the sets that hold both it and `other`.
    #[inline(always)]
    pub(super) fn shared_with(&self, sets: &Sets<W>, cells: W, other: usize) -> W::PerCell<u16> {
        let mut of_sets = Blocks::new();
        for (block, own) in sets.blocks.iter().zip(&self.of_sets) {
            of_sets.push(each(|l| own[l].only_if(block[l].meets(W::bit(other)))));
        }
        sum_over_sets(sets, &of_sets, cells)
    }

    /// The `sets` with their `cells` renumbered, and sorted.
    #[inline(always)]
    pub(super) fn renumber(mut self, mut sets: Sets<W>, cells: W) -> Sets<W> {
        let weights = self.of_cells.as_ref();
        for (block, own) in sets.blocks.iter().zip(&mut self.of_sets) {
            let around = sum_over_cells(block, weights, cells);
            *own = each(|l| ((u32::from(around[l]) * u32::from(own[l])) >> 8) as u16);
        }
        let (around, mut keys) = (sum_over_sets(&sets, &self.of_sets, cells), W::per_cell(0));
        for (cell, key) in keys.as_mut().iter_mut().enumerate() {
            let rank = i32::from(weights[cell].min(4095)) << 12
                | i32::from(around.as_ref()[cell] >> 2 & 4095);
            *key = rank << 7 | cell as i32;
        }
        let bits = places(keys.as_ref(), cells);
        for block in &mut sets.blocks {
            *block = sum_over_cells(block, bits.as_ref(), cells);
        }
        sets.sorted()
    }
}
