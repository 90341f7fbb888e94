//! What is known about avoider-enforcer games.
//!
//! A cell in no set is a best move for either player, so all such cells can be deleted as long as
//! the same player stays *last*, the one to claim the final cell. A position is therefore a family
//! of sets and a last player, and the number of cells that occur says who is to move. The search
//! runs on such positions: [`sparse`] for any size, and [`dense`] once they fit in machine words.

mod dense;
mod domination;
mod family;
mod pairing;
mod potential;
mod sparse;

use std::hash::Hash;

use solver_engine::{Guide, Guided, Interrupt, Key, MoveList, Outcome, Search};

use crate::{AvoiderEnforcer, Cell, Position};
use sparse::Sparse;

/// The guide that [`Solver::new`](solver_engine::Solver::new) uses for an [`AvoiderEnforcer`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct AvoiderEnforcerGuide;

impl Guided for AvoiderEnforcer {
    type Guide = AvoiderEnforcerGuide;

    fn guide(&self) -> AvoiderEnforcerGuide {
        AvoiderEnforcerGuide
    }
}

impl Guide<AvoiderEnforcer> for AvoiderEnforcerGuide {
    fn key(&self, _: &AvoiderEnforcer, state: &Position, key: &mut Key) {
        state.hash(key);
    }

    fn decide(&self, _: &AvoiderEnforcer, position: &Position) -> Option<Outcome> {
        position.settled().map(Outcome::Win)
    }

    fn moves(&self, game: &AvoiderEnforcer, position: &Position, out: &mut MoveList<Cell>) {
        sparse::lightest_first(game, position, out);
    }

    fn hand_over(
        &self,
        game: &AvoiderEnforcer,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let sparse = Sparse(game);
        search.solve(&sparse, &sparse, &sparse.simplify(position.clone())).map(Some)
    }
}
