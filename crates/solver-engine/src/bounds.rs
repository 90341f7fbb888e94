//! Partial knowledge of a position's value.

use crate::{Outcome, Player};

/// Greater than any value. Its negation is less than any.
pub(crate) const INFINITY: i32 = i32::MAX;

/// The least and the greatest value that a position may have. A win is positive, a draw 0 and a
/// loss negative.
///
/// Values are the first player's, except where a comment says that they are the mover's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub(crate) const UNKNOWN: Self = Self { lower: -INFINITY, upper: INFINITY };
    /// What the mover has before any move is searched.
    pub(crate) const WORST: Self = Self::exactly(-INFINITY);

    #[inline(always)]
    pub(crate) const fn exactly(value: i32) -> Self {
        Self { lower: value, upper: value }
    }

    #[inline(always)]
    pub(crate) const fn at_least(lower: i32) -> Self {
        Self { lower, upper: INFINITY }
    }

    #[inline(always)]
    pub(crate) const fn at_most(upper: i32) -> Self {
        Self { lower: -INFINITY, upper }
    }

    #[inline(always)]
    pub(crate) const fn within(size: i32) -> Self {
        Self { lower: -size, upper: size }
    }

    /// All the values that stand for `outcome`.
    #[inline(always)]
    pub(crate) fn of(outcome: Outcome) -> Self {
        outcome.winner().map_or(Self::exactly(0), |winner| Self::at_least(1).seen_by(winner))
    }

    /// Changes between the first player's view and `player`'s, in either direction.
    #[inline(always)]
    pub(crate) fn seen_by(self, player: Player) -> Self {
        let negated = Self { lower: -self.upper, upper: -self.lower };
        std::hint::select_unpredictable(player == Player::First, self, negated)
    }

    /// Bounds on the greater of two values: what a choice between two moves is worth to the mover.
    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// What two facts about one position say together.
    #[inline(always)]
    pub(crate) fn intersect(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// Whether these bounds say if the value is at least `threshold`.
    #[inline(always)]
    pub(crate) fn settle(self, threshold: i32) -> bool {
        (self.lower >= threshold) | (self.upper < threshold)
    }

    /// The outcome, if the bounds allow only one.
    #[inline]
    pub(crate) fn outcome(self) -> Option<Outcome> {
        match (self.lower, self.upper) {
            (1.., _) => Some(Outcome::Win(Player::First)),
            (_, ..0) => Some(Outcome::Win(Player::Second)),
            (0, 0) => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// The signs of the bounds in three bits, of which 0 stands for nothing known. Contradictory
    /// bounds from a wrong guide get a code too, so that they cannot spill into other bits.
    #[inline(always)]
    pub(crate) fn to_bits(self) -> u64 {
        const CODES: [[u8; 3]; 3] = [[5, 2, 0], [5, 3, 1], [4, 4, 4]];
        CODES[(self.lower.signum() + 1) as usize][(self.upper.signum() + 1) as usize].into()
    }

    #[inline(always)]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self::from_bits_for(bits, false)
    }

    /// The bounds that `bits` stand for, or their negation, in one look-up.
    #[inline(always)]
    pub(crate) fn from_bits_for(bits: u64, negated: bool) -> Self {
        const BOUNDS: [[Bounds; 2]; 8] = {
            let (win, no_loss) = (Bounds::at_least(1), Bounds::at_least(0));
            let (loss, no_win) = (Bounds::at_most(-1), Bounds::at_most(0));
            let (draw, any) = ([Bounds::exactly(0); 2], [Bounds::UNKNOWN; 2]);
            [any, [no_loss, no_win], [no_win, no_loss], draw, [win, loss], [loss, win], any, any]
        };
        BOUNDS[bits as usize % 8][usize::from(negated)]
    }
}

/// The threshold at which the first player's value says whether `prover` wins.
#[inline(always)]
pub(crate) fn win_threshold(prover: Player) -> i32 {
    threshold_seen_by(1, prover)
}

/// Changes a threshold between the first player's view and `player`'s, in either direction. The
/// second player's value reaches `1 - t` exactly when the first player's stays below `t`.
#[inline(always)]
pub(crate) fn threshold_seen_by(threshold: i32, player: Player) -> i32 {
    std::hint::select_unpredictable(player == Player::First, threshold, 1 - threshold)
}
