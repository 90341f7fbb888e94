//! Noise for the move order.

use solver_engine::Key;

/// An odd multiplier, or none for no noise.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shuffle(Option<u64>);

impl Shuffle {
    pub(super) fn new(seed: u64) -> Self {
        Self(Some(Key::digest(seed) as u64 | 1))
    }

    /// A number from 0 to 15 that depends on `word`, or always 0 without a seed.
    #[inline]
    pub(super) fn noise(self, word: u64) -> u32 {
        self.0.map_or(0, |odd| (word.wrapping_add(1).wrapping_mul(odd) >> 60) as u32)
    }
}
