//! What a reduction says about the play of the game that it builds.

#[cfg(feature = "picture")]
use solver_engine::{
    Error, Notation,
    picture::{Draw, Picture},
};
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
    /// It makes this move of the source game, or is the last of the target moves that do.
    Source(M),
    /// It leaves the play that the proof intends: a shenanigan, or a wrong turn.
    Departure,
    /// It leaves the source game as it is: a step along a path, the first part of a source move, or
    /// play after the source is decided.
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
    /// Make the source game's next move, or its next part, through [`Reduction::lift`].
    Consult {
        /// An intended move, for when the source game is already over.
        otherwise: M,
    },
    /// The proof does not say.
    Search,
}

impl<M> Advice<M> {
    /// The move that comes with the advice, if one does.
    pub(crate) fn suggestion(self) -> Option<M> {
        match self {
            Self::Forced(mv) | Self::Play(mv) | Self::Consult { otherwise: mv } => Some(mv),
            Self::Search => None,
        }
    }
}

/// A target game built from a source game, with the correspondence between their plays.
///
/// An implementation says what single moves mean. [`Replay`](crate::Replay) follows a whole play,
/// [`Reduction::transfer`] carries a strategy across, and [`Reduction::then`] composes.
/// [`check_reduction`](crate::check_reduction) tests all that an implementation claims. The manual's
/// guide *Your own reduction* has a complete example.
///
/// In each method, `state` is a position of the target that is not over, `trace` has followed every
/// move that led to it, and a move is legal.
pub trait Reduction: Sized {
    /// The game that is reduced.
    type Source: Game;
    /// The game that it is reduced to.
    type Target: Guided;
    /// What the proof remembers of a play of the target. To be checked, it needs `Eq` and `Hash`.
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

    /// The next target move towards the legal source move `mv`. Asked after [`Advice::Consult`].
    ///
    /// A source move may take several target moves: advise `Consult` at each, and let
    /// [`follow`](Self::follow) report the source move at the last. `None` is only for a move that
    /// can no longer be made, because part of another one has been.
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

    /// What parts of the target stand for, in the source's words. A part is given by a move that is
    /// made there, and is named in the key of a picture as that move is written at the start.
    fn labels(&self) -> Vec<(MoveOf<Self::Target>, String)> {
        Vec::new()
    }

    /// The target moves that stand for the source move `mv` in any play, if it has a fixed place.
    /// In a composition they inherit the [labels](Self::labels) that the earlier steps give `mv`.
    fn counterparts(&self, mv: MoveOf<Self::Source>) -> Vec<MoveOf<Self::Target>> {
        _ = mv;
        Vec::new()
    }

    /// The target at its start, with a key to its [labels](Self::labels).
    ///
    /// # Errors
    ///
    /// If the picture would have too many shapes.
    #[cfg(feature = "picture")]
    fn draw(&self) -> Result<Picture, Error>
    where
        Self::Target: Draw + Notation,
    {
        self.draw_with(&self.target().start(), &[], &self.labels())
    }

    /// The same picture of any position, with some legal moves marked and with any labels. Override
    /// this for a figure that shows the construction better than the target's own picture does.
    ///
    /// # Errors
    ///
    /// If the picture would have too many shapes.
    #[cfg(feature = "picture")]
    fn draw_with(
        &self,
        state: &StateOf<Self::Target>,
        marked: &[MoveOf<Self::Target>],
        labels: &[(MoveOf<Self::Target>, String)],
    ) -> Result<Picture, Error>
    where
        Self::Target: Draw + Notation,
    {
        let (target, start) = (self.target(), self.target().start());
        let name = |mv| target.write_move(&start, mv);
        crate::picture::with_key(target.draw(state, marked)?, labels, name)
    }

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
