//! The numbers of plays of each length.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::{Game, perft};

/// Play goes on after the winner is settled, so the counts are falling factorials.
#[test]
fn six_cells_are_claimed_in_every_order() {
    let game = AvoiderEnforcer::triangles(4).unwrap();
    for (depth, count) in [1, 6, 30, 120, 360, 720, 720, 0].into_iter().enumerate() {
        assert_eq!(perft(&game, &game.start(), depth), count);
        assert_eq!(perft(&game.claiming(), &game.claiming().start(), depth), count);
    }
}
