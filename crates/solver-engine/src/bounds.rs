//! Partial knowledge of an outcome.

use crate::{Outcome, Player};

/// What is known of a position: two facts about the first player, then the same about the second.
///
/// In the table, the player to move takes the place of the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds(u8);

const WINS: u8 = 0b01;
const DOES_NOT_LOSE: u8 = 0b10;
const BOTH_FACTS: u8 = WINS | DOES_NOT_LOSE;

#[inline]
const fn about(player: Player, facts: u8) -> u8 {
    facts << (2 * player as u8)
}

impl Bounds {
    pub(crate) const UNKNOWN: Self = Self(0);
    const DRAW: Self =
        Self(about(Player::First, DOES_NOT_LOSE) | about(Player::Second, DOES_NOT_LOSE));

    #[inline]
    pub(crate) fn exactly(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::DRAW, |winner| Self(about(winner, BOTH_FACTS)))
    }

    /// All that is known is that `player` does not win.
    #[inline]
    pub(crate) fn no_win_for(player: Player) -> Self {
        Self(about(player.opponent(), DOES_NOT_LOSE))
    }

    /// Changes between the first player's view and `player`'s, in either direction.
    #[inline]
    pub(crate) fn seen_by(self, player: Player) -> Self {
        let shifted = about(player, self.0);
        Self((shifted | shifted >> 4) & 0b1111)
    }

    /// The worth of a choice between two positions, when `mover` chooses.
    #[inline]
    pub(crate) fn or(self, other: Self, mover: Player) -> Self {
        Self(self.0 & other.0 | (self.0 | other.0) & about(mover, BOTH_FACTS))
    }

    /// What two facts about one position say together.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether these bounds show that the answer to "does `champion` win?" is `answer`.
    #[inline]
    pub(crate) fn show(self, champion: Player, answer: bool) -> bool {
        let fact = if answer { about(champion, WINS) } else { Self::no_win_for(champion).0 };
        self.0 & fact != 0
    }

    /// Whether they show either answer.
    #[inline]
    pub(crate) fn settle(self, champion: Player) -> bool {
        self.0 & (about(champion, WINS) | Self::no_win_for(champion).0) != 0
    }

    #[inline]
    pub(crate) fn outcome(self) -> Option<Outcome> {
        let winner = Player::BOTH.into_iter().find(|&player| self.show(player, true));
        winner.map(Outcome::Win).or((self == Self::DRAW).then_some(Outcome::Draw))
    }

    /// Three bits, of which 0 stands for nothing known. Contradictory bounds from a wrong guide get
    /// a code too, so they cannot spill into other bits.
    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        const CODES: [u8; 16] = [0, 4, 1, 4, 5, 4, 5, 4, 2, 4, 3, 4, 5, 4, 5, 4];
        CODES[usize::from(self.0) % 16].into()
    }

    #[inline]
    pub(crate) fn from_bits(bits: u64) -> Self {
        const FACTS: [u8; 8] = [0, 0b0010, 0b1000, 0b1010, 0b0011, 0b1100, 0, 0];
        Self(FACTS[bits as usize % 8])
    }
}
