//! What a reduction adds to a game in the terminal.

use anyhow::Result;
use reductions::{MoveOf, Replay};
use solver_engine::{Game, Notation};

use crate::reduced::CliReduction;

pub trait Commentary<G: Game> {
    fn restart(&mut self) {}

    fn observe(&mut self, _mv: G::Move) -> Result<()> {
        Ok(())
    }

    /// What a move would mean in the source game.
    fn describe(&self, _mv: G::Move) -> Option<String> {
        None
    }

    /// The next move, if it is a step that needs no decision.
    fn forced(&self) -> Option<G::Move> {
        None
    }

    /// The move that makes the source game's move `text`.
    fn lift(&self, _text: &str) -> Option<G::Move> {
        None
    }
}

/// For a game that is played as itself.
pub struct Silent;

impl<G: Game> Commentary<G> for Silent {}

/// For a game that stands for another.
pub struct Narrated<'r, R: CliReduction>(pub &'r R, pub Replay<'r, R>);

impl<R: CliReduction> Commentary<R::Target> for Narrated<'_, R> {
    fn restart(&mut self) {
        self.1 = Replay::new(self.0);
    }

    fn observe(&mut self, mv: MoveOf<R::Target>) -> Result<()> {
        self.1.play(mv)?;
        Ok(())
    }

    fn describe(&self, mv: MoveOf<R::Target>) -> Option<String> {
        self.1.describe(mv)
    }

    fn forced(&self) -> Option<MoveOf<R::Target>> {
        self.1.forced()
    }

    fn lift(&self, text: &str) -> Option<MoveOf<R::Target>> {
        self.1.lift(self.0.source().read_move(self.1.source(), text).ok()?)
    }
}
