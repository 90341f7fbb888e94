//! Positions that are families of sets, and their relabelling.

use smallvec::SmallVec;

use crate::Player;

/// A position for a [`Form`](super::Form): a list of sets of the numbers below 64, and a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// Bit `i` of a set says whether it holds `i`.
    pub sets: Vec<u64>,
    /// The form says what this means.
    pub player: Player,
}

/// A whole [`Family`] in as few bytes as its sets need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PackedFamily(SmallVec<[u8; 32]>);

/// The numbers in a set, in ascending order.
#[inline]
pub fn members(mut set: u64) -> impl ExactSizeIterator<Item = u8> + Clone {
    (0..set.count_ones()).map(move |_| {
        let least = set.trailing_zeros() as u8;
        set &= set - 1;
        least
    })
}

impl Family {
    /// The numbers that are in some set.
    #[inline]
    pub fn points(&self) -> u64 {
        self.sets.iter().fold(0, |points, set| points | set)
    }

    /// The family in which `order[i]` is called `i`, with its sets in ascending order. It is `None`
    /// unless `order` lists each of the points once.
    pub fn relabelled(&self, order: &[u8]) -> Option<Self> {
        let (mut unlisted, mut image) = (self.points(), [0; 64]);
        for (new, &old) in order.iter().enumerate() {
            let bit = 1_u64.checked_shl(old.into()).filter(|bit| unlisted & bit != 0)?;
            unlisted ^= bit;
            image[usize::from(old)] = 1 << new;
        }
        let renamed = |&set: &u64| members(set).map(|old| image[usize::from(old)]).sum::<u64>();
        let mut sets = Vec::from_iter(self.sets.iter().map(renamed));
        sets.sort_unstable();
        (unlisted == 0).then_some(Self { sets, player: self.player })
    }

    /// A copy that is equal to another only if the families are equal.
    pub fn packed(&self) -> PackedFamily {
        let width = (self.points() | 1).ilog2() as usize / 8 + 1;
        let mut bytes = SmallVec::from_elem(0, 1 + width * self.sets.len());
        bytes[0] = (2 * width + self.player.index()) as u8;
        for (place, set) in bytes[1..].chunks_exact_mut(width).zip(&self.sets) {
            place.iter_mut().zip(set.to_le_bytes()).for_each(|(place, byte)| *place = byte);
        }
        PackedFamily(bytes)
    }
}

impl PackedFamily {
    /// The memory that it takes on a 64-bit machine.
    pub fn bytes(&self) -> usize {
        40 + if self.0.spilled() { self.0.len() } else { 0 }
    }
}
