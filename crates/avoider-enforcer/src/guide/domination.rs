//! Cells that need not be tried.
//!
//! A cell *a* dominates *b* if, in any set that holds *a* but not *b*, putting *b* for *a* gives
//! cells that still contain a set. Then *b* is at least as dangerous as *a*, and both players would
//! rather claim *a*: the avoider to stay safe, the enforcer to leave the danger to her.
//! The relation is transitive. Cells that dominate each other are twins: exchanging them changes
//! nothing, so each player can be given one at once.

use smallvec::smallvec;

use crate::word::{PerCell, Word};

pub(super) enum Domination<W> {
    /// Two cells that dominate each other.
    Twins(W, W),
    /// There are no twins, and a best move is among these cells.
    Undominated(W),
}

/// Compares all `cells` of the minimal `sets` at once.
#[inline(always)]
pub(super) fn analyse<W: Word>(sets: &[W], cells: W) -> Domination<W> {
    // For each cell, the others that it may still dominate; `candidates` has the cells with any.
    let mut dominated: PerCell<W> = (0..cells.width()).map(|cell| cells & !W::bit(cell)).collect();
    let mut stand_ins: PerCell<W> = smallvec![W::zero(); cells.width()];
    let (dominated, stand_ins) = (&mut dominated[..], &mut stand_ins[..]);
    let mut candidates = cells;
    for &set in sets {
        let asked = set & candidates;
        if asked.is_zero() {
            continue;
        }
        asked.cells().for_each(|cell| stand_ins[cell] = set);
        // A set with one cell outside this one lets that cell stand in for any that it lacks.
        for &other in sets.iter().filter(|&&other| (other & !set).len() == 1) {
            (asked & !other).cells().for_each(|cell| stand_ins[cell] = stand_ins[cell] | other);
        }
        for cell in asked.cells() {
            dominated[cell] = dominated[cell] & stand_ins[cell];
            if dominated[cell].is_zero() {
                candidates = candidates ^ W::bit(cell);
            }
        }
    }
    let mut undominated = cells;
    for a in candidates.cells() {
        if let Some(b) = dominated[a].cells().find(|&b| dominated[b].meets(W::bit(a))) {
            return Domination::Twins(W::bit(a), W::bit(b));
        }
        undominated = undominated & !dominated[a];
    }
    Domination::Undominated(undominated)
}
