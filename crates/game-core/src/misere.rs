//! Misère play of any game.

use std::{fmt, ops::Deref};

use crate::{Error, Game, MoveList, Notation, Outcome, Player, Status};

/// The game in which every ending has the other winner. Draws stay draws, and scores are negated.
///
/// It holds any pointer to the game: `Misere(&game)`, or `Misere(Box::new(game))` to own it.
#[derive(Clone, Copy, Debug)]
pub struct Misere<P>(pub P);

impl<G: Game, P: Deref<Target = G> + Sync> Game for Misere<P> {
    type State = G::State;
    type Move = G::Move;

    const ACYCLIC: bool = G::ACYCLIC;

    fn start(&self) -> G::State {
        self.0.start()
    }

    #[inline(always)]
    fn status(&self, state: &G::State) -> Status {
        match self.0.status(state) {
            Status::Over(outcome) => Status::Over(outcome.reversed()),
            turn => turn,
        }
    }

    #[inline(always)]
    fn moves(&self, state: &G::State, out: &mut MoveList<G::Move>) {
        self.0.moves(state, out);
    }

    #[inline(always)]
    fn apply(&self, state: &G::State, mv: G::Move) -> G::State {
        self.0.apply(state, mv)
    }

    #[inline(always)]
    fn stalemate(&self, state: &G::State, mover: Player) -> Outcome {
        self.0.stalemate(state, mover).reversed()
    }

    fn score(&self, state: &G::State) -> i32 {
        self.0.score(state).saturating_neg()
    }

    fn play(&self, state: &G::State, mv: G::Move) -> Result<G::State, Error> {
        self.0.play(state, mv)
    }

    fn ending(&self, state: &G::State) -> Option<Outcome> {
        self.0.ending(state).map(Outcome::reversed)
    }
}

impl<G: Notation, P: Deref<Target = G> + Sync> Notation for Misere<P> {
    /// Differs from the normal game's, so that neither accepts the other's certificate or journal.
    fn write_start(&self) -> String {
        format!("misere\n{}", self.0.write_start())
    }

    fn write_move(&self, state: &G::State, mv: G::Move) -> String {
        self.0.write_move(state, mv)
    }

    fn read_move(&self, state: &G::State, text: &str) -> Result<G::Move, Error> {
        self.0.read_move(state, text)
    }

    fn diagram(&self, state: &G::State) -> String {
        self.0.diagram(state)
    }

    fn player_name(&self, player: Player) -> &'static str {
        self.0.player_name(player)
    }
}

/// The instance, as the normal game writes it.
impl<P: Deref<Target: fmt::Display>> fmt::Display for Misere<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
