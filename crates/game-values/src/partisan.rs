//! A ruleset in which either player may be asked to move.

use std::hash::Hash;

use crate::{Key, MoveList, Player, Value};

/// The rules of a short game: play always ends, and a player who cannot move loses. Left is
/// [`Player::First`].
///
/// # Examples
///
/// ```
/// use game_values::{Calculator, MoveList, Partisan, Player};
///
/// /// Left takes one or two counters, and Right one or three.
/// struct Subtraction;
///
/// impl Partisan for Subtraction {
///     type Position = u32;
///     type Move = u32;
///
///     fn moves(&self, &heap: &u32, player: Player, out: &mut MoveList<u32>) {
///         out.extend([[1, 2], [1, 3]][player.index()].into_iter().filter(|&take| take <= heap));
///     }
///     fn apply(&self, heap: &u32, _: Player, take: u32) -> u32 {
///         heap - take
///     }
/// }
///
/// assert_eq!(Calculator::new().value(&Subtraction, &2)?.to_string(), "^");
/// # Ok::<(), game_values::Error>(())
/// ```
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Partisan: Sync {
    /// A position, without a player to move.
    type Position: Clone + Eq + Hash + Send + Sync;
    /// A move.
    type Move: Copy;

    /// Adds the moves of `player`. One may be left out only if one that is kept is as good *in every
    /// sum*, as a symmetric one is. A move that merely loses must stay.
    fn moves(&self, position: &Self::Position, player: Player, out: &mut MoveList<Self::Move>);

    /// The position after one of those moves.
    fn apply(&self, position: &Self::Position, player: Player, mv: Self::Move) -> Self::Position;

    /// Positions whose sum is this one. Each is then solved by itself, and only once, so give like
    /// parts in one form. Those with no moves may be left out. By default there are none, and then the
    /// position is taken whole.
    #[inline]
    fn parts(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        std::iter::empty()
    }

    /// Writes a whole position of the same value, with the same player as Left, never just an
    /// invariant. Only a 128-bit fingerprint of it is kept.
    ///
    /// By default there is no key: whole positions are kept, and compared with `Eq`.
    #[inline]
    fn key(&self, position: &Self::Position, key: &mut Key) {
        key.decline();
    }
}

/// A position's value, and all the moves that a player could need in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis<M> {
    /// The value.
    pub value: Value,
    /// For each player, and each of their [options](Value::options) in order, a move that is at
    /// least as good.
    pub moves: [Vec<M>; 2],
}

impl<M> Analysis<M> {
    /// The same, with each move put in other terms.
    pub fn map<N>(self, mut convert: impl FnMut(M) -> N) -> Analysis<N> {
        let moves = self.moves.map(|moves| moves.into_iter().map(&mut convert).collect());
        Analysis { value: self.value, moves }
    }
}
