//! Partial knowledge of an outcome.

use crate::{Outcome, Player};

/// The least and the most that a position can be worth: 1 is a win, 0 a draw and −1 a loss.
///
/// The search counts for [`Player::First`]; the table counts for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: i8,
    pub most: i8,
}

impl Bounds {
    pub(crate) const UNKNOWN: Self = Self { least: -1, most: 1 };

    #[inline]
    pub(crate) fn exactly(outcome: Outcome) -> Self {
        let score = outcome.score(Player::First);
        Self { least: score, most: score }
    }

    /// All that is known is that `player` does not win.
    #[inline]
    pub(crate) fn no_win_for(player: Player) -> Self {
        Self { least: -1, most: 0 }.seen_by(player)
    }

    /// Changes between the first player's view and `player`'s, in either direction.
    #[inline]
    pub(crate) fn seen_by(self, player: Player) -> Self {
        match player {
            Player::First => self,
            Player::Second => Self { least: -self.most, most: -self.least },
        }
    }

    /// The worth of a choice between two positions, when `mover` chooses.
    #[inline]
    pub(crate) fn or(self, other: Self, mover: Player) -> Self {
        let (a, b) = (self.seen_by(mover), other.seen_by(mover));
        Self { least: a.least.max(b.least), most: a.most.max(b.most) }.seen_by(mover)
    }

    /// What two facts about one position say together.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// Whether `champion` wins, if these bounds say.
    #[inline]
    pub(crate) fn win_for(self, champion: Player) -> Option<bool> {
        let Self { least, most } = self.seen_by(champion);
        (least == 1 || most < 1).then_some(least == 1)
    }

    #[inline]
    pub(crate) fn outcome(self) -> Option<Outcome> {
        match (self.least, self.most) {
            (1, _) => Some(Outcome::Win(Player::First)),
            (_, -1) => Some(Outcome::Win(Player::Second)),
            (0, 0) => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// Three bits, of which 0 stands for nothing known. A win or a loss takes a code of its own, so
    /// that contradictory bounds from a wrong guide cannot spill into other bits.
    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        match (self.least, self.most) {
            (1, _) => 4,
            (_, -1) => 5,
            (least, most) => u64::from(least == 0) | u64::from(most == 0) << 1,
        }
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        const LEAST: [i8; 8] = [-1, 0, -1, 0, 1, -1, -1, -1];
        const MOST: [i8; 8] = [1, 1, 0, 0, 1, -1, 1, 1];
        Self { least: LEAST[bits as usize & 7], most: MOST[bits as usize & 7] }
    }
}
