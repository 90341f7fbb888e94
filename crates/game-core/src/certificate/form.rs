//! What a strategy is checked against.

use std::hash::Hash;

use super::Claim;
use crate::{Notation, Player, Status};

/// Who is to move, or how the game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This player is to move, and has a move.
    Of(Player),
    /// The game is over, with this value for the first player.
    Over(i32),
}

impl Turn {
    /// The end of a game that `winner` has won.
    #[inline]
    pub fn won_by(winner: Player) -> Self {
        Self::Over(if winner == Player::First { 1 } else { -1 })
    }
}

/// What a lemma says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion<P> {
    /// The strategy's owner wins it.
    Won,
    /// The owner wins it if they win this one.
    ReducesTo(P),
}

/// A game as a certificate sees it. All of a form is trusted, so keep it plain, and test it with
/// [`check_form`](super::check_form). Stored certificates depend on every detail of it.
///
/// [`Rules`] is the form that every game has. Another is named by [`Notation::check_with_lemmas`],
/// has the same winner as the game, and proves only wins.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Form {
    /// A position, with the player to move.
    type Position: Clone;
    /// A move.
    type Move: Copy + Eq;
    /// A whole position, in as little memory as is convenient.
    type Kept: Eq + Hash;

    /// One word, which stands in the heading of a strategy.
    const NAME: &str;
    /// The lemmas by which this form has the winner of the game.
    const ASSUMES: &[&str] = &[];
    /// The lemmas of [`Form::cite`]. No two have the same initial.
    const LEMMAS: &[&str] = &[];
    /// The lemma of [`Form::dominates`], if there is one.
    const DOMINATION: Option<&str> = None;

    /// The game's start.
    fn start(&self) -> Self::Position;

    /// Who is to move, or how the game has ended.
    fn turn(&self, position: &Self::Position) -> Turn;

    /// The legal moves of a position that is not over.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move>;

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, mv: Self::Move) -> Self::Position;

    /// Adds the name of a move to `out`.
    fn write_move(&self, position: &Self::Position, mv: Self::Move, out: &mut String);

    /// The move that `word` names. It need not be legal.
    fn read_move(&self, position: &Self::Position, word: &str) -> Option<Self::Move>;

    /// A copy to compare later positions with.
    fn keep(&self, position: &Self::Position) -> Self::Kept;

    /// The memory that a copy counts as.
    fn bytes(kept: &Self::Kept) -> usize;

    /// What the lemma with this `initial` says for `owner` in a position that is not over, or `None`
    /// if it does not apply. The `witness` is any list of numbers below 64.
    fn cite(
        &self,
        position: &Self::Position,
        owner: Player,
        initial: u8,
        witness: &[u8],
    ) -> Option<Conclusion<Self::Position>> {
        None
    }

    /// Whether a lemma shows that if the legal move `worse` wins, so does the legal move `better`.
    fn dominates(&self, position: &Self::Position, better: Self::Move, worse: Self::Move) -> bool {
        false
    }
}

/// The form that is a game's rules and notation, and nothing else.
#[derive(Debug)]
pub struct Rules<'g, G> {
    game: &'g G,
    claim: Claim,
}

impl<'g, G> Rules<'g, G> {
    /// The rules, with endings valued as `claim` values them: by outcome or by score.
    pub fn new(game: &'g G, claim: Claim) -> Self {
        Self { game, claim }
    }
}

impl<G: Notation> Form for Rules<'_, G> {
    type Position = G::State;
    type Move = G::Move;
    type Kept = G::State;

    const NAME: &'static str = "rules";

    fn start(&self) -> G::State {
        self.game.start()
    }

    fn turn(&self, state: &G::State) -> Turn {
        match (self.game.status(state), self.game.ending(state)) {
            (Status::Turn(mover), None) => Turn::Of(mover),
            (Status::Over(outcome), _) | (_, Some(outcome)) => Turn::Over(match self.claim {
                Claim::Outcome(_) => outcome.score(Player::First).into(),
                Claim::Score(_) => self.game.score(state).max(-i32::MAX),
            }),
        }
    }

    fn moves(&self, state: &G::State) -> Vec<G::Move> {
        self.game.legal_moves(state)
    }

    fn play(&self, state: &G::State, mv: G::Move) -> G::State {
        self.game.apply(state, mv)
    }

    fn write_move(&self, state: &G::State, mv: G::Move, out: &mut String) {
        *out += &self.game.write_move(state, mv);
    }

    fn read_move(&self, state: &G::State, word: &str) -> Option<G::Move> {
        self.game.read_move(state, word).ok()
    }

    fn keep(&self, state: &G::State) -> G::State {
        state.clone()
    }

    /// A game does not say how large its states are.
    fn bytes(_: &G::State) -> usize {
        512
    }
}
