//! The crate as its users see it.

mod edge_cases;
mod guide;
mod known;
mod perft;
mod text;

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::{Game, Player, Solver};

const A: Player = AvoiderEnforcer::AVOIDER;
const E: Player = AvoiderEnforcer::ENFORCER;

fn winner(game: &AvoiderEnforcer) -> Player {
    Solver::new(game).outcome(&game.start()).unwrap().winner().unwrap()
}
