//! What a value stands for. The search compares numbers, and is the same for every goal.

use crate::{Outcome, Player, bounds::Bounds};

/// For [`Goal::Distance`] and [`Goal::Estimate`], a win is worth this less the plies from the root.
pub(crate) const WIN: i32 = 1 << 30;
/// Values at least this great are wins, and no estimate reaches them.
pub(crate) const LEAST_WIN: i32 = WIN / 2;

/// The kind of value that a search is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Only the sign counts.
    Outcome,
    /// The final score.
    Score,
    /// The length of the game. A test looks only as deep as its threshold needs, so it ends even
    /// where positions repeat.
    Distance,
    /// The same, but the game's evaluation stands in for all that lies past this depth.
    Estimate(u16),
}

/// Is the first player's value at least `threshold`, in a position `ply` moves from the root?
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub goal: Goal,
    pub threshold: i32,
    pub ply: i32,
}

/// What the transposition table keeps for any goal but the outcome.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    /// For the mover, with plies counted from this position.
    bounds: Bounds,
    /// The depth that an estimate had left, or a mark for one of the other goals.
    draft: u16,
}

const SCORE: u16 = u16::MAX;
const DISTANCE: u16 = u16::MAX - 1;

/// The value of an ending `ply` moves from the root.
#[inline(always)]
pub(crate) fn value_at(outcome: Outcome, ply: i32) -> i32 {
    i32::from(outcome.score(Player::First)) * (WIN - ply)
}

impl Goal {
    /// Whether a line of play is cut off at some depth, so that repetition needs no care.
    #[inline(always)]
    pub(crate) fn has_horizon(self) -> bool {
        matches!(self, Self::Distance | Self::Estimate(_))
    }

    #[inline(always)]
    fn draft(self, ply: i32) -> u16 {
        match self {
            Self::Outcome | Self::Score => SCORE,
            Self::Distance => DISTANCE,
            Self::Estimate(depth) => depth.saturating_sub(ply as u16),
        }
    }

    /// Makes the wins and losses in `bounds` so many plies longer.
    #[inline(always)]
    fn delay(self, bounds: Bounds, plies: i32) -> Bounds {
        let delay = |value: i32| match value.abs() {
            LEAST_WIN..=WIN if self.has_horizon() => value - value.signum() * plies,
            _ => value,
        };
        Bounds { lower: delay(bounds.lower), upper: delay(bounds.upper) }
    }

    #[inline(always)]
    pub(super) fn record(self, bounds: Bounds, ply: i32) -> Record {
        Record { bounds: self.delay(bounds, -ply), draft: self.draft(ply) }
    }

    /// What a record shows at `ply`, and what it suggests: an estimate that is too shallow to trust
    /// still tells which moves to try first.
    #[inline(always)]
    pub(super) fn read(self, record: Record, ply: i32) -> [Bounds; 2] {
        let (bounds, draft) = (self.delay(record.bounds, ply), self.draft(ply));
        if record.draft.max(draft) >= DISTANCE {
            [if record.draft == draft { bounds } else { Bounds::UNKNOWN }; 2]
        } else if record.draft >= draft {
            [bounds; 2]
        } else if bounds.lower >= LEAST_WIN {
            [Bounds::at_least(bounds.lower), bounds]
        } else if bounds.upper <= -LEAST_WIN {
            [Bounds::at_most(bounds.upper), bounds]
        } else {
            [Bounds::UNKNOWN, bounds]
        }
    }
}

impl Record {
    /// Adds what an `older` record of the same position says. Estimates may contradict each other.
    #[inline(always)]
    pub(super) fn merge(self, older: Option<Self>) -> Self {
        let Some(older) = older else { return self };
        let bounds = self.bounds.intersect(older.bounds);
        if older.draft == self.draft && bounds.lower <= bounds.upper {
            Self { bounds, ..self }
        } else {
            self
        }
    }
}
