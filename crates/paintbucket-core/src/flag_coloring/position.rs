//! The colours of a board during play.

use solver_engine::Player;

/// The colours of a Flag Coloring board during play, and who is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FlagPosition {
    /// The colour of each region of the start. The search keeps a position for each ply, so they are
    /// packed: two colours take one bit a region.
    words: Box<[u32]>,
    /// A power of two, so that no colour straddles two words.
    bits: u8,
    pub(crate) mover: Player,
}

impl FlagPosition {
    /// Regions with these `colours`, each less than `count`, and the first player to move.
    pub(super) fn new(count: usize, colours: impl ExactSizeIterator<Item = u32>) -> Self {
        let bits = count.next_power_of_two().ilog2().next_power_of_two() as u8;
        let words = vec![0; (colours.len() * usize::from(bits)).div_ceil(32)].into();
        let mut position = Self { words, bits, mover: Player::First };
        colours.enumerate().for_each(|(region, colour)| position.paint(region, colour));
        position
    }

    /// The player to move, or who would be if the game were not over.
    pub fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    pub(crate) fn colour(&self, region: usize) -> u32 {
        let at = region * usize::from(self.bits);
        self.words[at / 32] >> (at % 32) & u32::MAX >> (32 - self.bits)
    }

    #[inline]
    pub(super) fn paint(&mut self, region: usize, colour: u32) {
        let at = region * usize::from(self.bits);
        self.words[at / 32] ^= (self.colour(region) ^ colour) << (at % 32);
    }
}
