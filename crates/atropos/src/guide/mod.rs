//! What is known about Atropos beyond its rules.

use solver_engine::{Guide, Guided, MoveList};

use crate::{Atropos, Move, Position};

/// The knowledge that [`Solver::new`](solver_engine::Solver::new) uses for [`Atropos`].
#[derive(Clone, Debug)]
pub struct AtroposGuide(());

impl Guided for Atropos {
    type Guide = AtroposGuide;

    fn guide(&self) -> AtroposGuide {
        AtroposGuide(())
    }
}

impl Guide<Atropos> for AtroposGuide {
    fn moves(&self, game: &Atropos, position: &Position, out: &mut MoveList<Move>) {
        out.extend(game.safe_moves(position));
    }
}
