//! Where a game lies among the numbers.
//!
//! A game's *sections* (Conway, *On Numbers and Games*) are its stops, each moved up or down by a hair
//! to say who is to move when the stop is reached. They settle every comparison with a number, and
//! whether a game is one. So no algorithm here needs a number's options.

use crate::{Dyadic, Player, Result, dyadic::BOUND};

/// For each player, in quarter units as that player counts them: the point below which are just
/// those numbers that the player beats by moving first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stops(pub [i64; 2]);

impl Stops {
    pub(crate) fn of_number(number: Dyadic) -> Self {
        Self([4 * number.units - 1, -4 * number.units - 1])
    }

    /// From those of each player's options. They are the game's own unless it is a
    /// [number](Stops::number).
    #[inline]
    pub(crate) fn of_options<I: Iterator<Item = Self>>(options: impl Fn(Player) -> I) -> Self {
        Self(Player::BOTH.map(|player| {
            let replies = options(player).map(|option| -option.0[player.opponent().index()]);
            replies.max().unwrap_or(-5 * BOUND)
        }))
    }

    /// Whether a number fits between the sections.
    #[inline]
    pub(crate) fn is_number(self) -> bool {
        self.0[0] < -self.0[1]
    }

    /// The simplest number that fits, which the game then equals.
    pub(crate) fn number(self) -> Result<Dyadic> {
        let [left, right] = self.0.map(|section| (section >> 2) + 1);
        Dyadic::simplest(left, -right)
    }

    #[inline]
    pub(crate) fn stop(self, player: Player) -> Dyadic {
        Dyadic { units: (self.0[player.index()] + 1) >> 2 }.seen_by(player)
    }

    pub(crate) fn wins_moving_first(self, player: Player) -> bool {
        self.0[player.index()] > 0
    }

    /// Whether this game is at most the other, if a number shows it: one between them, or one that
    /// they compare with in the wrong way.
    #[inline]
    pub(crate) fn is_at_most(self, other: Self) -> Option<bool> {
        let (Self([left, right]), Self([other_left, other_right])) = (self, other);
        if left < -other_right {
            Some(true)
        } else {
            (left > other_left || other_right > right).then_some(false)
        }
    }
}
