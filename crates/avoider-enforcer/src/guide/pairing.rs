//! Pairing strategies.
//!
//! Given disjoint pairs of cells, either player can make sure that the avoider gets exactly one
//! cell of each pair, or none if it suits her. The player who is not last can also leave one further
//! cell, the spare, to the other.

use smallvec::smallvec;
use solver_engine::Player;

use super::potential::{AVOIDER, ENFORCER};
use crate::word::{PerCell, Sets, Word};

/// Whether a greedy search finds pairs such that every set holds a pair or the spare.
#[inline(always)]
pub(super) fn avoider_wins<W: Word>(sets: &[W], last: Player) -> bool {
    let mut unmet = Sets::from_slice(sets);
    let (mut unpaired, mut has_spare) = (!W::zero(), last == ENFORCER);
    while let Some(choices) = unmet.iter().map(|&set| set & unpaired).min_by_key(|set| set.len()) {
        let mut best = (0, choices);
        if choices.len() < 2 && (choices.is_zero() || !std::mem::take(&mut has_spare)) {
            return false;
        }
        for a in choices.cells() {
            for b in choices.cells().take_while(|&b| b < a) {
                let pair = W::bit(a) | W::bit(b);
                best = best.max((unmet.iter().filter(|set| set.contains(pair)).count(), pair));
            }
        }
        let (_, pair) = best;
        unpaired = unpaired & !pair;
        unmet.retain(|set| !set.contains(pair));
    }
    true
}

/// Whether the sets of two cells alone, seen as the edges of a graph, let the enforcer win.
///
/// If the avoider is last, a path a–b–c does: he pairs a with c and leaves her b. Otherwise a
/// 4-cycle does, by pairing opposite corners, and so do two disjoint such paths, since she must be
/// last in one of them.
#[inline(always)]
pub(super) fn enforcer_wins<W: Word>(sets: &[W], last: Player) -> bool {
    let edges = || sets.iter().copied().filter(|set| set.len() == 2);
    let (mut touched, mut centres) = (W::zero(), W::zero());
    for edge in edges() {
        centres = centres | touched & edge;
        touched = touched | edge;
    }
    if last == AVOIDER || centres.len() < 2 {
        return last == AVOIDER && !centres.is_zero();
    }
    let mut neighbours: PerCell<W> = smallvec![W::zero(); touched.width()];
    for edge in edges() {
        edge.cells().for_each(|cell| neighbours[cell] = neighbours[cell] | edge ^ W::bit(cell));
    }
    centres.cells().any(|a| {
        centres.cells().take_while(|&b| b < a).any(|b| {
            let (of_a, of_b) = (neighbours[a] & !W::bit(b), neighbours[b] & !W::bit(a));
            (of_a & of_b).len() >= 2 || of_a.len().min(of_b.len()) >= 2 && (of_a | of_b).len() >= 4
        })
    })
}
