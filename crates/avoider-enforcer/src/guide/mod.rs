//! What is known about avoider-enforcer games.
//!
//! A cell in no set is a best move for either player, so all such cells can be deleted as long as
//! the same player stays *last*, the one to claim the final cell. A position is therefore a family
//! of sets and a last player, and the number of cells that occur says who is to move. The search
//! runs on such positions: [`sparse`] for any size, and [`dense`] once they fit in machine words.

mod dense;
mod domination;
mod family;
mod handicap;
mod numbering;
mod pairing;
mod potential;
mod prove;
mod sets;
mod sparse;

use std::hash::Hash;

use solver_engine::{
    Error, Guide, Guided, Interrupt, Key, MoveList, Outcome, Search, certificate::ProofWriter,
};

use crate::{AvoiderEnforcer, Cell, Position};
use sparse::Sparse;

/// The guide that [`Solver::new`](solver_engine::Solver::new) uses for an [`AvoiderEnforcer`].
#[derive(Clone, Copy, Debug, Default)]
pub struct AvoiderEnforcerGuide {
    /// Whether to use only that cells in no set are all alike, which holds in misère play too.
    keeps_tree: bool,
}

impl Guided for AvoiderEnforcer {
    type Guide = AvoiderEnforcerGuide;

    fn guide(&self) -> AvoiderEnforcerGuide {
        AvoiderEnforcerGuide::default()
    }
}

impl Guide<AvoiderEnforcer> for AvoiderEnforcerGuide {
    fn key(&self, game: &AvoiderEnforcer, position: &Position, key: &mut Key) {
        if !self.keeps_tree {
            return position.hash(key);
        }
        let mut live = position.clone();
        for (cell, weight) in sparse::weights(game, position).into_iter().enumerate() {
            live.free.set(cell, weight > 0);
        }
        (live, position.free.count_ones()).hash(key);
    }

    fn decide(&self, _: &AvoiderEnforcer, position: &Position) -> Option<Outcome> {
        position.settled().map(Outcome::Win)
    }

    fn moves(&self, game: &AvoiderEnforcer, position: &Position, out: &mut MoveList<Cell>) {
        if !self.keeps_tree {
            return sparse::lightest_first(game, position, out);
        }
        // In misère play the avoider wants a whole set, and heavy cells are the best for both.
        let weights = sparse::weights(game, position);
        out.extend(position.free_cells().filter(|cell| weights[cell.index()] > 0));
        out.sort_by_key(|cell| std::cmp::Reverse(weights[cell.index()]));
        out.extend(position.free_cells().find(|cell| weights[cell.index()] == 0));
    }

    fn hand_over(
        &self,
        game: &AvoiderEnforcer,
        position: &Position,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let sparse = Sparse(game);
        let solve = || search.solve(&sparse, &sparse, &sparse.simplify(position.clone()));
        (!self.keeps_tree).then(solve).transpose()
    }

    fn prove(&self, game: &AvoiderEnforcer, writer: &mut ProofWriter<'_>) -> Result<(), Error> {
        if self.keeps_tree { Ok(()) } else { prove::prove(game, writer) }
    }

    fn plies_left(&self, _: &AvoiderEnforcer, position: &Position) -> Option<u32> {
        u32::try_from(position.free.count_ones()).ok()
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self { keeps_tree: true })
    }
}
