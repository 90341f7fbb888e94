//! Cells that need not be tried.
//!
//! A cell *a* dominates *b* if, in any set that holds *a* but not *b*, putting *b* for *a* gives
//! cells that still contain a set. Then *b* is at least as dangerous as *a*, and both players would
//! rather claim *a*: the avoider to stay safe, the enforcer to leave the danger to her.
//! The relation is transitive. Cells that dominate each other are twins: exchanging them changes
//! nothing, so each player can be given one at once.

use super::sets::Sets;
use crate::word::Word;

pub(super) enum Domination<W> {
    /// Two cells that dominate each other.
    Twins(u8, u8),
    /// There are no twins, and a best move is among these cells.
    Undominated(W),
}

/// Compares all `cells` of the minimal `sets` at once.
#[inline(always)]
pub(super) fn analyse<W: Word>(sets: &Sets<W>, cells: W) -> Domination<W> {
    // For each cell, the others that it may still dominate; `candidates` has the cells with any.
    let (mut dominated, mut candidates) = (W::per_cell(cells), cells);
    let dominated = dominated.as_mut();
    for &set in sets.lanes() {
        if !set.meets(candidates) {
            continue;
        }
        // A set with one cell outside this one lets that cell stand in for any that it lacks.
        let is_near = |other: W| (other & !set).without_lowest().is_zero();
        for cell in (set & candidates).cells() {
            let bit = W::bit(cell);
            let stand_ins =
                set ^ bit | sets.union(|other| other.only_if(is_near(other) & !other.meets(bit)));
            dominated[cell] = dominated[cell] & stand_ins;
            candidates = candidates ^ bit.only_if(dominated[cell].is_zero());
        }
    }
    let mut undominated = cells;
    for a in candidates.cells() {
        if let Some(b) = dominated[a].cells().find(|&b| dominated[b].meets(W::bit(a))) {
            return Domination::Twins(a as u8, b as u8);
        }
        undominated = undominated & !dominated[a];
    }
    Domination::Undominated(undominated)
}
