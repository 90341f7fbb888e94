//! The state of the dense search.

use solver_engine::Player;

use super::{
    layout::Layout,
    masks::Masks,
    pairing::is_paired,
    regions::{self, Heap, LOONY},
};

/// A position beside a Nim heap, which stands for the [`regions`] taken off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub masks: Masks,
    pub heap: Heap,
    pub mover: Player,
}

impl State {
    #[inline(always)]
    pub(super) fn new(layout: &Layout, masks: &Masks, heap: Heap, mover: Player) -> Self {
        if !layout.is_unlimited && masks.has_trap(layout) {
            return Self { masks: Masks { playable: Masks::FREE, ..*masks }, heap: LOONY, mover };
        }
        let (masks, heap) = regions::simplify(layout, masks, heap);
        // A heap larger than the board is as good as a loony region.
        let heap = if u32::from(heap) > masks.live.count_ones() { LOONY } else { heap };
        if layout.tries_pairing && heap == 0 && is_paired(layout, &masks) {
            return Self { masks: Masks::STUCK, heap, mover };
        }
        Self { masks, heap, mover }
    }

    /// A free move beside a loony region wins. Any position known to be won is given this form.
    #[inline(always)]
    pub(super) fn is_won(&self) -> bool {
        self.heap == LOONY && self.masks.is_free()
    }

    /// Any position known to be lost is given this form.
    #[inline(always)]
    pub(super) fn is_lost(&self) -> bool {
        self.masks.playable == 0
    }
}
