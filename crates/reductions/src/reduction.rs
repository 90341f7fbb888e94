//! What a reduction says about the play of the game that it builds.

use solver_engine::{Game, Guided, Player, Strategy};

use crate::{Composed, Fallback, transfer::Transfer};

/// The positions of the game `G`.
pub type StateOf<G> = <G as Game>::State;
/// The moves of the game `G`.
pub type MoveOf<G> = <G as Game>::Move;

/// What a move of the target game is to the source game, whose moves are `M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning<M> {
    /// It makes this move of the source game.
    Source(M),
    /// It leaves the play that the proof intends: a shenanigan, or a wrong turn.
    Departure,
    /// It leaves the source game as it is: a step along a path, or play after the source is decided.
    Nothing,
}

/// What the proof tells the player to move in the target game, whose moves are `M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice<M> {
    /// There is no real choice: this move is as good as any, so a viewer may skip it.
    Forced(M),
    /// Play this: an intended move, the punishment of a departure, or any move once all is lost.
    Play(M),
    /// Make the source game's next move, through [`Reduction::lift`].
    Consult {
        /// An intended move, for when the source game is already over.
        otherwise: M,
    },
    /// The proof does not say.
    Search,
}

/// A target game built from a source game, with the correspondence between their plays.
///
/// An implementation says what single moves mean. [`Replay`](crate::Replay) follows a whole play,
/// [`Reduction::transfer`] carries a strategy across, and [`Reduction::then`] composes.
///
/// In each method, `state` is a position of the target that is not over, `trace` has followed every
/// move that led to it, and a move is legal.
pub trait Reduction: Sized {
    /// The game that is reduced.
    type Source: Game;
    /// The game that it is reduced to.
    type Target: Guided;
    /// What the proof remembers of a play of the target.
    type Trace: Clone;

    /// The instance that was reduced.
    fn source(&self) -> &Self::Source;

    /// The instance that was built.
    fn target(&self) -> &Self::Target;

    /// The player of the target who stands for `player` of the source.
    fn target_player(&self, player: Player) -> Player {
        player
    }

    /// The trace before any move.
    fn start(&self) -> Self::Trace;

    /// Adds a move to the trace, and says what it means. A source move that is not legal, because
    /// the source game ended early, is ignored by the callers in this crate.
    fn follow(
        &self,
        trace: &mut Self::Trace,
        state: &StateOf<Self::Target>,
        mv: MoveOf<Self::Target>,
    ) -> Meaning<MoveOf<Self::Source>>;

    /// What the proof tells the player to move, whether that player is winning or not.
    fn advise(
        &self,
        trace: &Self::Trace,
        state: &StateOf<Self::Target>,
    ) -> Advice<MoveOf<Self::Target>>;

    /// The target move that makes the source move `mv`, if one does. Asked after
    /// [`Advice::Consult`].
    fn lift(
        &self,
        trace: &Self::Trace,
        state: &StateOf<Self::Target>,
        mv: MoveOf<Self::Source>,
    ) -> Option<MoveOf<Self::Target>>;

    /// A move's meaning in words, such as "x2 is set to false", or `None` for mere scaffolding.
    /// `trace` has not yet followed the move.
    fn describe(
        &self,
        trace: &Self::Trace,
        state: &StateOf<Self::Target>,
        mv: MoveOf<Self::Target>,
    ) -> Option<String>;

    /// Turns a strategy of the source into one of the target, for either player. If `strategy` wins
    /// for a player, the result wins for that player's [counterpart](Reduction::target_player).
    ///
    /// Where the proof does not say what to play, the result asks the target's solver. It does so
    /// too in a position whose moves it has not observed. `fallback` is that solver's
    /// [`Budget`](solver_engine::Budget) for each move, or a [`Fallback`] that also gives it a
    /// transposition table and threads.
    fn transfer<S: Strategy<Self::Source>>(
        &self,
        strategy: S,
        fallback: impl Into<Fallback>,
    ) -> impl Strategy<Self::Target> {
        Transfer::new(self, strategy, fallback.into())
    }

    /// Reduces the target further, with the reduction that `reduce` builds from it.
    ///
    /// # Errors
    ///
    /// Whatever `reduce` returns.
    fn then<R: Reduction<Source = Self::Target>, E>(
        self,
        reduce: impl FnOnce(&Self::Target) -> Result<R, E>,
    ) -> Result<Composed<Self, R>, E> {
        let second = reduce(self.target())?;
        Ok(Composed { first: self, second })
    }
}
