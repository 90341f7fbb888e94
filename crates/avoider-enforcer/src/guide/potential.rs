//! Who moves last, and the potential of Erdős and Selfridge, which weighs each set by its size.

use solver_engine::Player;

use crate::AvoiderEnforcer;

pub(super) const AVOIDER: Player = AvoiderEnforcer::AVOIDER;
pub(super) const ENFORCER: Player = AvoiderEnforcer::ENFORCER;

/// Converts between the player to move and the last player. Turns alternate, so given either one,
/// the parity of the free cells gives the other.
pub(super) fn other_end(player: Player, free_cells: usize) -> Player {
    if free_cells % 2 == 1 { player } else { player.opponent() }
}

/// 2^−size in fixed point, rounded up: the chance that coin tosses give the avoider a whole set.
/// A cell's weight is the sum over its sets, and both players prefer light cells.
pub(super) fn weight(size: usize) -> u64 {
    1 << 32_usize.saturating_sub(size)
}

/// Whether the sum of all sets' weights shows that the avoider wins. Her lightest cell adds no more
/// to it than the enforcer's reply takes away, and a last move without a reply at most doubles it,
/// so it stays below 1, the weight of a completed set.
pub(super) fn is_light(potential: u64, last: Player) -> bool {
    potential < weight(usize::from(last == AVOIDER))
}
