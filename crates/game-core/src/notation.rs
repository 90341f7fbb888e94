//! A game in its users' words.

use crate::{
    Error, Game, Outcome, Player,
    certificate::{CheckError, Checker},
};

/// How a game's players, moves and start are written, in certificates and on the command line.
pub trait Notation: Game {
    /// The instance and its start, with the player to move, as text. Different instances must
    /// differ here, and the text must never change: stored files are bound to it.
    fn write_start(&self) -> String;

    /// A legal move, as one word without white space.
    fn write_move(&self, state: &Self::State, mv: Self::Move) -> String;

    /// The legal move that `text` names. Override this to accept other spellings too.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalMove`] if no legal move has that name.
    fn read_move(&self, state: &Self::State, text: &str) -> Result<Self::Move, Error> {
        let text = text.trim();
        (self.legal_moves(state).into_iter())
            .find(|&mv| self.write_move(state, mv) == text)
            .ok_or_else(|| Error::IllegalMove(text.to_owned()))
    }

    /// A position for a terminal, ending in a line break. It is for people, and may change. By
    /// default it lists the legal moves.
    fn diagram(&self, state: &Self::State) -> String {
        let moves = self.legal_moves(state).into_iter();
        format!(
            "moves:{}\n",
            String::from_iter(moves.map(|mv| format!(" {}", self.write_move(state, mv))))
        )
    }

    /// The part of the [diagram](Self::diagram) that matters to a choice among `moves`, for a board
    /// too large to read. By default it is the whole.
    fn diagram_near(&self, state: &Self::State, moves: &[Self::Move]) -> String {
        _ = moves;
        self.diagram(state)
    }

    /// A player's name, as one lower-case word.
    fn player_name(&self, player: Player) -> &'static str {
        ["first", "second"][player.index()]
    }

    /// The winner's name, or `draw`.
    fn outcome_name(&self, outcome: Outcome) -> &'static str {
        outcome.winner().map_or("draw", |winner| self.player_name(winner))
    }

    /// [Offers](Checker::offer) the checker of a certificate each [`Form`](crate::certificate::Form)
    /// with lemmas that this instance has. By default it has none, and proofs use the rules alone.
    ///
    /// # Errors
    ///
    /// Those of [`Checker::offer`].
    fn check_with_lemmas(&self, checker: &mut Checker<'_, '_>) -> Result<(), CheckError> {
        _ = checker;
        Ok(())
    }
}
