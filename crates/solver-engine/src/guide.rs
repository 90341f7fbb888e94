//! What is known about a game beyond its rules.

use std::ops::RangeInclusive;

use crate::{
    Error, Game, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Previews, Search,
    certificate::ProofWriter,
};

/// Knowledge that makes the search of a game smaller. Every method is optional.
///
/// The methods are called only on positions that are not over, and each must be right on any such
/// position. A wrong guide gives wrong winners: test it with [`check_guide`](crate::check_guide).
///
/// Keys, pruning and hand-overs need only keep the winner. So they are not used for scores,
/// distances or misère play, unless [`Guide::keeping_scores`] or [`Guide::keeping_tree`] allows it.
#[allow(unused_variables)]
pub trait Guide<G: Game>: Sync {
    /// Which other searches may read this guide's table entries.
    const KEYS: KeySpace = KeySpace::PRIVATE;

    /// Writes what the result depends on. Two positions may write the same only if they have the
    /// same result *for the player to move*, so write a whole equivalent position, never just an
    /// invariant of it. The transposition table keeps a 120-bit fingerprint of what is written.
    ///
    /// By default there is no key: the table keeps whole states and compares them with `Eq`.
    #[inline]
    fn key(&self, game: &G, state: &G::State, key: &mut Key) {
        key.decline();
    }

    /// The outcome under best play, where a lemma gives it without search.
    #[inline]
    fn decide(&self, game: &G, state: &G::State) -> Option<Outcome> {
        None
    }

    /// Whether `player` is known to get a draw at best. Only games with draws need this.
    #[inline]
    fn cannot_win(&self, game: &G, state: &G::State, player: Player) -> bool {
        false
    }

    /// Adds the moves worth searching, the most promising first. A best move must be among them,
    /// unless every move loses.
    ///
    /// By default these are all the legal moves, and the search finds an order for itself.
    #[inline]
    fn moves(&self, game: &G, state: &G::State, out: &mut MoveList<G::Move>) {
        game.moves(state, out);
        out.is_unordered = true;
    }

    /// Adds moves with the keys of the positions after them, where making those together is much
    /// cheaper than one by one. Add none, or legal moves in any order that include all those of
    /// [`Guide::moves`]. The keys stand for those of [`Guide::key`], under the same condition.
    /// For a move that ends the game, name either player, and write a key that no unfinished position
    /// has.
    ///
    /// It is called where the effort is [`Effort::Heavy`], and then `moves` only if the table leaves
    /// a choice. Matching the two lists takes quadratic time: this is for dozens of moves.
    #[inline]
    fn preview(&self, game: &G, state: &G::State, out: &mut Previews<'_, G::Move>) {}

    /// A guess at the work below a position. It affects speed only.
    #[inline]
    fn effort(&self, game: &G, state: &G::State) -> Effort {
        Effort::Normal
    }

    /// Solves the position as one of another game, with [`Search::solve`]: for instance in machine
    /// words, once it has become small enough. `None` goes on with this game's moves.
    ///
    /// # Errors
    ///
    /// The [`Interrupt`] that [`Search::solve`] gave.
    #[inline]
    fn hand_over(
        &self,
        game: &G,
        state: &G::State,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        Ok(None)
    }

    /// Writes the winner's strategy with [`ProofWriter::strategy`], in a form with lemmas that
    /// [the checker knows](crate::Notation::check_with_lemmas). If it writes none, the certificate
    /// uses the rules alone.
    ///
    /// # Errors
    ///
    /// Those of [`ProofWriter::strategy`].
    fn prove(&self, game: &G, writer: &mut ProofWriter<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// A range that holds the first player's final [score](Game::score) under best play.
    ///
    /// The search is asking whether that score is at least `threshold`. Any true range will do, but
    /// one that lies wholly on one side of it ends the search here, so work on other bounds is wasted.
    #[inline]
    fn score_bounds(&self, game: &G, state: &G::State, threshold: i32) -> RangeInclusive<i32> {
        i32::MIN..=i32::MAX
    }

    /// The number of moves that are left, if every play from here has the same length.
    #[inline]
    fn plies_left(&self, game: &G, state: &G::State) -> Option<u32> {
        None
    }

    /// This guide, or a weaker form of it, whose keys and pruning keep the mover's exact score. If it
    /// hands over, it is to a game with the same scores.
    fn keeping_scores(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// This guide, or a weaker form of it, that keeps the whole game tree, as symmetry does: equal
    /// keys mean the same game for the mover, and a move is left out only if one that is kept leads
    /// to the same game. If it hands over, it is to the same game, move for move, and it returns
    /// what [`Search::solve`] gives. Distances and misère play use it, without its lemmas.
    fn keeping_tree(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// How much the table is worth at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Searching is cheaper than making a key: the table is not used.
    Trivial,
    /// The position is looked up and stored.
    Normal,
    /// Also, all moves are looked up before any is searched.
    Heavy,
}

/// The guide that knows nothing: only equal states are the same position, and no move is pruned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl<G: Game> Guide<G> for Plain {}

/// A game that comes with a guide of its own, so that its users write
/// [`Solver::new(&game)`](crate::Solver::new) and need not know the guide's name.
pub trait Guided: Game + Sized {
    /// The guide's type.
    type Guide: Guide<Self>;

    /// The best guide for this instance.
    fn guide(&self) -> Self::Guide;
}
