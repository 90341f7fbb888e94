//! Players, and games between them.

use std::collections::HashMap;

use ahash::RandomState;

use crate::{Error, Game, Outcome, Status};

/// A way to play one game from its start. A solver is one, and so is a closure from a position
/// to a move.
pub trait Strategy<G: Game> {
    /// A move in `state`, where the game is not over.
    ///
    /// # Errors
    ///
    /// Whatever keeps the strategy from a move, such as a solver's budget running out.
    fn choose(&mut self, state: &G::State) -> Result<G::Move, Error>;

    /// Hears of every move, by either player, with the position that it is made in.
    fn observe(&mut self, state: &G::State, mv: G::Move) {
        _ = (state, mv);
    }

    /// Forgets the moves observed. To take a move back, restart and observe the earlier ones again.
    fn restart(&mut self) {}
}

impl<G: Game, F: FnMut(&G::State) -> G::Move> Strategy<G> for F {
    fn choose(&mut self, state: &G::State) -> Result<G::Move, Error> {
        Ok(self(state))
    }
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Playout<M> {
    /// Every move, in order.
    pub moves: Vec<M>,
    /// How it ended.
    pub outcome: Outcome,
}

/// Plays a game from its start, checking every move. `players` is indexed by
/// [`Player::index`](crate::Player::index); both are restarted first. The game is a draw once a
/// position has come for the third time.
///
/// # Errors
///
/// [`Error::IllegalMove`] if a strategy breaks the rules, or the strategy's own error.
pub fn play_out<G: Game>(
    game: &G,
    mut players: [&mut dyn Strategy<G>; 2],
) -> Result<Playout<G::Move>, Error> {
    players.iter_mut().for_each(|player| player.restart());
    let (mut state, mut moves) = (game.start(), Vec::new());
    let mut visits = HashMap::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
    loop {
        let mover = match (game.status(&state), game.ending(&state)) {
            (Status::Over(outcome), _) | (_, Some(outcome)) => {
                return Ok(Playout { moves, outcome });
            }
            (Status::Turn(mover), None) => mover,
        };
        if !G::ACYCLIC && *visits.entry(state.clone()).and_modify(|n| *n += 1).or_insert(1) == 3 {
            return Ok(Playout { moves, outcome: Outcome::Draw });
        }
        let mv = players[mover.index()].choose(&state)?;
        let next = game.play(&state, mv)?;
        players.iter_mut().for_each(|player| player.observe(&state, mv));
        moves.push(mv);
        state = next;
    }
}
