//! The rules of a game, and nothing else.

use std::{fmt::Debug, hash::Hash};

use crate::{Error, MoveList};

/// One of the two sides. Either may be the one to move at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Player {
    /// The side that usually starts, such as Black in Paintbucket.
    First,
    /// The other side.
    Second,
}

impl Player {
    /// Both players, in the order of [`Player::index`].
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    #[must_use]
    #[inline]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 or 1, for arrays with an entry for each player.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// This player wins.
    Win(Player),
    /// Nobody wins.
    Draw,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player) => Some(player),
            Self::Draw => None,
        }
    }

    /// The outcome with the other winner.
    #[must_use]
    #[inline]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Win(player) => Self::Win(player.opponent()),
            Self::Draw => Self::Draw,
        }
    }

    /// A win for the first player if `value` is positive, for the second if negative, or a draw.
    #[inline]
    pub const fn from_sign(value: i32) -> Self {
        match value {
            1.. => Self::Win(Player::First),
            0 => Self::Draw,
            _ => Self::Win(Player::Second),
        }
    }

    /// 1, 0 or −1 for a win, draw or loss of `player`.
    #[inline]
    pub fn score(self, player: Player) -> i8 {
        match self {
            Self::Win(winner) if winner == player => 1,
            Self::Win(_) => -1,
            Self::Draw => 0,
        }
    }
}

/// Whether play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// This player is to move. With no legal move, [`Game::stalemate`] says who has won.
    Turn(Player),
    /// The game has ended.
    Over(Outcome),
}

impl Status {
    /// The player to move, or `None` once the game has ended.
    pub const fn mover(self) -> Option<Player> {
        match self {
            Self::Turn(mover) => Some(mover),
            Self::Over(_) => None,
        }
    }

    /// The outcome, once the game has ended.
    pub const fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Turn(_) => None,
            Self::Over(outcome) => Some(outcome),
        }
    }
}

/// The rules of a two-player game of perfect information. Play that can go on for ever is a draw.
///
/// `self` is one instance and holds whatever never changes during play. The search keeps one state
/// for each ply, so a large board belongs in a [`SharedVec`](crate::SharedVec).
pub trait Game: Sync {
    /// A position, including who is to move.
    ///
    /// Two states are the same position only if `Eq` says so. A poor `Hash` costs time, never an
    /// answer.
    type State: Clone + Eq + Hash + Send + Sync;
    /// A move.
    type Move: Copy + Eq + Debug + Send + Sync;

    /// A promise that no position can come twice in one play. It only saves a short check for
    /// repetition when a winning move is asked for.
    const ACYCLIC: bool = false;

    /// The position to solve.
    fn start(&self) -> Self::State;

    /// Who is to move, or how the game ended. Turns need not alternate.
    fn status(&self, state: &Self::State) -> Status;

    /// Adds every legal move to `out`. Called only while the game is not over.
    fn moves(&self, state: &Self::State, out: &mut MoveList<Self::Move>);

    /// The position after a legal move. [`Game::play`] is the checked form.
    fn apply(&self, state: &Self::State, mv: Self::Move) -> Self::State;

    /// How the game ends when `mover` has no legal move. By default the mover loses.
    #[inline(always)]
    fn stalemate(&self, state: &Self::State, mover: Player) -> Outcome {
        _ = state;
        Outcome::Win(mover.opponent())
    }

    /// The first player's margin in a game that has ended. By default a win counts 1. The solver takes
    /// `i32::MIN`, which has no negation, as one more.
    fn score(&self, state: &Self::State) -> i32 {
        self.ending(state).map_or(0, |outcome| outcome.score(Player::First).into())
    }

    /// A guess at how good an unfinished position is for the first player, on any scale. It steers
    /// the search, and chooses moves where there is no time to solve. No proved result rests on it.
    #[inline(always)]
    fn evaluate(&self, state: &Self::State) -> i32 {
        _ = state;
        0
    }

    /// The legal moves; none once the game is over.
    fn legal_moves(&self, state: &Self::State) -> Vec<Self::Move> {
        let mut out = MoveList::new();
        if let Status::Turn(_) = self.status(state) {
            self.moves(state, &mut out);
        }
        out.into_vec()
    }

    /// The position after a move, which is checked first.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if the rules do not allow `mv` here.
    fn play(&self, state: &Self::State, mv: Self::Move) -> Result<Self::State, Error> {
        if self.legal_moves(state).contains(&mv) {
            Ok(self.apply(state, mv))
        } else {
            Err(Error::IllegalMove(format!("{mv:?}")))
        }
    }

    /// How the game ended, if it is over or the player to move has no move.
    fn ending(&self, state: &Self::State) -> Option<Outcome> {
        match self.status(state) {
            Status::Over(outcome) => Some(outcome),
            Status::Turn(mover) => {
                self.legal_moves(state).is_empty().then(|| self.stalemate(state, mover))
            }
        }
    }
}
