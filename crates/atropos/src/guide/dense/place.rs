//! What lies around one site, as sets of up to 64 sites.

use std::iter;

/// The members of a set.
#[inline(always)]
pub(super) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The other two colours.
#[inline(always)]
pub(super) const fn others(c: usize) -> [usize; 2] {
    [(c == 0) as usize, 2 - (c == 2) as usize]
}

/// What lies around one site.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// Its neighbours.
    pub ring: u64,
    /// The other sites within its reach. If the reach is unlimited there are none, which makes
    /// every move free.
    pub near: u64,
    /// For each colour, the neighbours in a triangle with this site and a node of that colour that
    /// is not in the layout.
    pub beside_fixed: [u64; 3],
    /// Rotations that bring the neighbours above, beside and below to the bits 0–1, 2–4 and 5–6.
    pub turns: [u32; 3],
}

impl Place {
    /// A number below 128 for the neighbours in `set`.
    #[inline(always)]
    pub(super) fn pattern(&self, set: u64) -> usize {
        let ([above, beside, below], set) = (self.turns, set & self.ring);
        let pattern = set.rotate_right(above) & 0b11
            | set.rotate_right(beside) & 0b1_0100
            | set.rotate_right(below) & 0b110_0000;
        pattern as usize
    }
}
