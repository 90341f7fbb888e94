//! Who starts, and which moves the checked `play` accepts.

use paintbucket_core::{FlagColoring, Grid, Paintbucket};
use solver_engine::{Game, Status};

#[test]
fn either_player_can_be_made_to_start() {
    let mut game = Paintbucket::new(Grid::checkerboard(2, 2).unwrap());
    for first in [Paintbucket::WHITE, Paintbucket::BLACK] {
        game = game.with_first(first);
        assert_eq!(game.status(&game.start()), Status::Turn(first));
    }
}

#[test]
fn flag_coloring_accepts_any_group_until_the_game_is_over() {
    let game = FlagColoring::new(Grid::checkerboard(1, 2).unwrap());
    let moves = game.legal_moves(&game.start());
    assert_eq!(moves.len(), 2);
    for mv in moves {
        let end = game.play(&game.start(), mv).unwrap();
        assert!(game.ending(&end).is_some() && game.play(&end, mv).is_err());
    }
}
