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
mod sparse;

use std::hash::Hash;

use solver_engine::{Guide, Guided, Interrupt, Key, MoveList, Outcome, Player, Search};

use crate::{AvoiderEnforcer, Cell, Position};
use sparse::Sparse;

const AVOIDER: Player = AvoiderEnforcer::AVOIDER;
const ENFORCER: Player = AvoiderEnforcer::ENFORCER;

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

/// The player to move if `player` is last, and equally the last player if `player` is to move.
fn other_end(player: Player, free_cells: usize) -> Player {
    if free_cells % 2 == 1 { player } else { player.opponent() }
}

/// 2^−size in fixed point, rounded up: the chance that coin tosses give the avoider a whole set.
/// A cell's weight is the sum over its sets, and both players prefer light cells.
fn weight(size: usize) -> u64 {
    1 << 32_usize.saturating_sub(size)
}

/// Whether the sum of all sets' weights shows that the avoider wins. Her lightest cell adds no more
/// to it than the enforcer's reply takes away, and a last move without a reply at most doubles it,
/// so it stays below 1, the weight of a completed set.
fn is_light(potential: u64, last: Player) -> bool {
    potential < weight(usize::from(last == AVOIDER))
}
