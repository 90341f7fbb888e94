//! Sound null moves: a player who is far ahead, and not to move, accepts a handicap.
//!
//! If that player wins even so, one smaller search stands for all of the opponent's moves. If not,
//! those moves are searched. The same player stays last in both handicaps.
//!
//! - **The enforcer takes the lightest cell out of turn.** That only closes sets, which never hurts
//!   the avoider.
//! - **The avoider pairs two cells.** She answers a claim of one with the other, and otherwise leaves
//!   both to the end. So she gets exactly one, and the sets that hold both are closed. In the other
//!   sets she counts both as hers.

use solver_engine::Player;

use super::{
    numbering::Weights,
    potential::{AVOIDER, lane_weight, weight, widened},
    sets::Sets,
};
use crate::word::Word;

/// One cell of the pair is among so many of the lightest.
const LIGHT_CELLS: usize = 4;

/// Whether the enforcer is likely to win with this `potential` left of so many `cells`. The
/// numbers here and below were tuned on node counts, with random families of 18 to 22 cells.
#[inline(always)]
pub(super) fn enforcer_can_afford(potential: u32, cells: usize, last: Player) -> bool {
    let hundredths = if last == AVOIDER { 45 } else { 135 } + 3 * cells as u64;
    100 * widened(potential) >= hundredths * weight(0)
}

/// The same for the avoider.
#[inline(always)]
pub(super) fn avoider_can_afford(potential: u32, cells: usize, last: Player) -> bool {
    let hundredths = if last == AVOIDER { 20 } else { 130 } + 5 * cells as u64;
    100 * widened(potential) < hundredths * weight(0)
}

/// The pair that leaves the least potential, if she can afford it. The cells are numbered from the
/// lightest.
#[inline(always)]
pub(super) fn best_pair<W: Word>(sets: &Sets<W>, cells: W, last: Player) -> Option<(u8, u8)> {
    let potential = sets.reduce(0, lane_weight, u32::wrapping_add);
    let weights = Weights::new(sets, cells, potential);
    let (alone, count, mut best) = (weights.of_cells.as_ref(), cells.len(), (i32::MAX, 0, 0));
    for a in 0..LIGHT_CELLS.min(count) {
        let shared = weights.shared_with(sets, cells, a);
        for b in a + 1..count {
            // A set with one of the two doubles its weight, and a set with both loses it.
            let growth =
                i32::from(alone[a]) + i32::from(alone[b]) - 3 * i32::from(shared.as_ref()[b]);
            best = std::hint::select_unpredictable(growth < best.0, (growth, a, b), best);
        }
    }
    let (growth, a, b) = best;
    let after = potential.saturating_add_signed(growth << weights.shift);
    avoider_can_afford(after, count, last).then_some((a as u8, b as u8))
}

/// The minimal sets once she has paired `a` and `b`.
#[inline(always)]
pub(super) fn paired<W: Word>(sets: &Sets<W>, a: W, b: W) -> Sets<W> {
    let mut open = sets.clone();
    open.update(|set| set.only_if(!set.contains(a | b)));
    open.claimed(a, W::zero()).claimed(b, W::zero())
}
