//! Who moves last, and the potential of Erdős and Selfridge, which weighs each set by its size.

use solver_engine::Player;

use crate::{AvoiderEnforcer, word::Word};

pub(super) const AVOIDER: Player = AvoiderEnforcer::AVOIDER;
pub(super) const ENFORCER: Player = AvoiderEnforcer::ENFORCER;
const SHORT_BITS: u32 = 17;

/// Converts between the player to move and the last player. Turns alternate, so given either one,
/// the parity of the free cells gives the other.
pub(super) fn other_end(player: Player, free_cells: usize) -> Player {
    if free_cells % 2 == 1 { player } else { player.opponent() }
}

/// 2^−size in fixed point, rounded up: the chance that coin tosses give the avoider a whole set.
/// A cell's weight is the sum over its sets, and both players prefer light cells.
#[inline(always)]
pub(super) fn weight(size: usize) -> u64 {
    1 << 32_usize.saturating_sub(size)
}

/// The same more coarsely, so that the sum of a family in machine words fits in 32 bits.
#[inline(always)]
pub(super) fn short_weight(size: usize) -> u32 {
    (1 << SHORT_BITS) >> (size as u32).min(SHORT_BITS)
}

/// The short weight of the set in a lane, or 0 if there is none.
#[inline(always)]
pub(super) fn lane_weight<W: Word>(set: W) -> u32 {
    short_weight(set.len()).only_if(!set.is_zero())
}

#[inline(always)]
pub(super) fn widened(short_weight: u32) -> u64 {
    u64::from(short_weight) << (32 - SHORT_BITS)
}

/// Whether the sum of all sets' weights shows that the avoider wins. Her lightest cell adds no more
/// to it than the enforcer's reply takes away, and a last move without a reply at most doubles it,
/// so it stays below 1, the weight of a completed set.
pub(super) fn is_light(potential: u64, last: Player) -> bool {
    potential < weight(usize::from(last == AVOIDER))
}
