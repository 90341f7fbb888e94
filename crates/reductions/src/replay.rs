//! A play of the target, followed in both games.

use std::fmt;

use solver_engine::{Error, Game};

use crate::{Advice, Meaning, MoveOf, Reduction, StateOf};

/// A play of a reduction's target, together with the play of the source that it stands for.
///
/// To take a move back, keep a clone from before it.
///
/// # Examples
///
/// ```
/// # #[cfg(feature = "avoider-enforcer-to-paintbucket")] {
/// use reductions::{Gk, Meaning, Reduction, Replay};
///
/// let gk = Gk::new(&"cells: a b\na b".parse()?)?;
/// let (mut replay, b) = (Replay::new(&gk), gk.source().cell_named("b").unwrap());
/// let vertex = replay.lift(b).unwrap();
/// assert_eq!(replay.describe(vertex).unwrap(), "the avoider claims b");
/// assert_eq!(replay.play(vertex)?, Meaning::Source(b));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Replay<'r, R: Reduction> {
    pub(crate) reduction: &'r R,
    pub(crate) source: StateOf<R::Source>,
    pub(crate) target: StateOf<R::Target>,
    pub(crate) trace: R::Trace,
}

impl<'r, R: Reduction> Replay<'r, R> {
    /// Both games at their starts.
    pub fn new(reduction: &'r R) -> Self {
        let (source, target) = (reduction.source().start(), reduction.target().start());
        Self { reduction, source, target, trace: reduction.start() }
    }

    /// The position of the source game.
    pub fn source(&self) -> &StateOf<R::Source> {
        &self.source
    }

    /// The position of the target game.
    pub fn target(&self) -> &StateOf<R::Target> {
        &self.target
    }

    /// Makes a move of the target, and says what it meant.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if the target does not allow `mv` here. Nothing is changed.
    pub fn play(&mut self, mv: MoveOf<R::Target>) -> Result<Meaning<MoveOf<R::Source>>, Error> {
        let next = self.reduction.target().play(&self.target, mv)?;
        let meaning = self.reduction.follow(&mut self.trace, &self.target, mv);
        self.target = next;
        Ok(mirror(self.reduction.source(), &mut self.source, meaning))
    }

    /// What a move of the target would mean.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if the target does not allow `mv` here. Nothing is changed.
    pub fn meaning(&self, mv: MoveOf<R::Target>) -> Result<Meaning<MoveOf<R::Source>>, Error> {
        self.clone().play(mv)
    }

    /// What a move of the target would mean, in words; `None` for scaffolding or an illegal move.
    pub fn describe(&self, mv: MoveOf<R::Target>) -> Option<String> {
        let is_legal = self.reduction.target().play(&self.target, mv).is_ok();
        is_legal.then(|| self.reduction.describe(&self.trace, &self.target, mv))?
    }

    /// What the proof tells the player to move; `None` once the target game is over.
    pub fn advice(&self) -> Option<Advice<MoveOf<R::Target>>> {
        let goes_on = self.reduction.target().ending(&self.target).is_none();
        goes_on.then(|| self.reduction.advise(&self.trace, &self.target))
    }

    /// The next move, if it is a forced step that a viewer may skip.
    pub fn forced(&self) -> Option<MoveOf<R::Target>> {
        match self.advice()? {
            Advice::Forced(mv) => Some(mv),
            _ => None,
        }
    }

    /// The move of the target that makes the source move `mv` now, if one does.
    pub fn lift(&self, mv: MoveOf<R::Source>) -> Option<MoveOf<R::Target>> {
        let is_due = matches!(self.advice()?, Advice::Consult { .. })
            && self.reduction.source().legal_moves(&self.source).contains(&mv);
        is_due.then(|| self.reduction.lift(&self.trace, &self.target, mv))?
    }
}

impl<R: Reduction> Clone for Replay<'_, R> {
    fn clone(&self) -> Self {
        Self {
            reduction: self.reduction,
            source: self.source.clone(),
            target: self.target.clone(),
            trace: self.trace.clone(),
        }
    }
}

/// Shows no field, since a game's positions need not implement `Debug`.
impl<R: Reduction> fmt::Debug for Replay<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").finish_non_exhaustive()
    }
}

/// Makes the move of `game` that `meaning` names. A move that `game` does not allow, because it
/// has ended, becomes [`Meaning::Nothing`].
pub(crate) fn mirror<G: Game>(
    game: &G,
    state: &mut G::State,
    meaning: Meaning<G::Move>,
) -> Meaning<G::Move> {
    if let Meaning::Source(mv) = meaning {
        let Ok(next) = game.play(state, mv) else { return Meaning::Nothing };
        *state = next;
    }
    meaning
}
