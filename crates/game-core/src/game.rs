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
    /// This player is to move, and loses if there is no legal move.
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
}

/// The rules of a finite two-player game of perfect information.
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

    /// The position to solve.
    fn start(&self) -> Self::State;

    /// Who is to move, or how the game ended. Turns need not alternate.
    fn status(&self, state: &Self::State) -> Status;

    /// Adds every legal move to `out`. Called only while the game is not over.
    fn moves(&self, state: &Self::State, out: &mut MoveList<Self::Move>);

    /// The position after a legal move. [`Game::play`] is the checked form.
    fn apply(&self, state: &Self::State, mv: Self::Move) -> Self::State;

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
                self.legal_moves(state).is_empty().then_some(Outcome::Win(mover.opponent()))
            }
        }
    }
}
