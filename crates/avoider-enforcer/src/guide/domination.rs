//! Cells that need not be tried.
//!
//! A cell *a* dominates *b* if, in any set that holds *a* but not *b*, putting *b* for *a* gives
//! cells that still contain a set. Then *b* is at least as dangerous as *a*, and both players would
//! rather claim *a*: the avoider to stay safe, the enforcer to leave the danger to her.
//! The relation is transitive. Cells that dominate each other are twins: exchanging them changes
//! nothing, so each player can be given one at once.

use smallvec::smallvec;

use super::family::{PerCell, Word};

pub(super) enum Finding<W> {
    /// Two cells that dominate each other.
    Twins(W, W),
    /// There are no twins, and a best move is among these cells.
    Undominated(W),
}

/// Compares all `cells` of the minimal `sets` at once.
#[inline(always)]
pub(super) fn analyse<W: Word>(sets: &[W], cells: W) -> Finding<W> {
    // For each cell, the others that it may still dominate; `hopeful` has the cells with any.
    let mut beaten: PerCell<W> = (0..cells.width()).map(|cell| cells & !W::bit(cell)).collect();
    let mut stand_ins: PerCell<W> = smallvec![W::zero(); cells.width()];
    let (beaten, stand_ins) = (&mut beaten[..], &mut stand_ins[..]);
    let mut hopeful = cells;
    for &set in sets {
        let asked = set & hopeful;
        if asked.is_zero() {
            continue;
        }
        asked.cells().for_each(|cell| stand_ins[cell] = set);
        // A set with one cell outside this one lets that cell stand in for any that it lacks.
        for &other in sets.iter().filter(|&&other| (other & !set).len() == 1) {
            (asked & !other).cells().for_each(|cell| stand_ins[cell] = stand_ins[cell] | other);
        }
        for cell in asked.cells() {
            beaten[cell] = beaten[cell] & stand_ins[cell];
            if beaten[cell].is_zero() {
                hopeful = hopeful ^ W::bit(cell);
            }
        }
    }
    let mut undominated = cells;
    for a in hopeful.cells() {
        if let Some(b) = beaten[a].cells().find(|&b| beaten[b].meets(W::bit(a))) {
            return Finding::Twins(W::bit(a), W::bit(b));
        }
        undominated = undominated & !beaten[a];
    }
    Finding::Undominated(undominated)
}
