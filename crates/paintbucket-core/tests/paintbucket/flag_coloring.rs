use std::collections::HashMap;

use paintbucket_core::{FlagColoring, Grid, Position, arbitrary};
use proptest::prelude::*;
use solver_engine::{Game, Solver, check_guide};

/// The least number that is no option's value.
fn mex(game: &FlagColoring, position: &Position, known: &mut HashMap<Position, u32>) -> u32 {
    if !known.contains_key(position) {
        let moves = game.legal_moves(position).into_iter();
        let options: Vec<_> = moves.map(|mv| mex(game, &game.apply(position, mv), known)).collect();
        known.insert(position.clone(), (0..).find(|value| !options.contains(value)).unwrap());
    }
    known[position]
}

fn checkerboard_value(rows: usize, columns: usize) -> u32 {
    let game = FlagColoring::new(Grid::checkerboard(rows, columns).unwrap());
    Solver::new(&game).grundy(&game.start()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn grundy_values_follow_the_mex_rule(game in arbitrary::game(1..=11).prop_map(FlagColoring::from)) {
        let value = mex(&game, &game.start(), &mut HashMap::new());
        prop_assert_eq!(Solver::new(&game).grundy(&game.start()), Ok(value));
        prop_assert_eq!(Solver::plain(&game).grundy(&game.start()), Ok(value));
        prop_assert_eq!(check_guide(&game, solver_engine::Guided::guide(&game)), Ok(None));
    }
}

#[test]
fn paths_and_small_checkerboards_have_their_known_values() {
    for cells in 1..=12 {
        assert_eq!(checkerboard_value(1, cells), (cells as u32 - 1) % 3);
    }
    assert_eq!([checkerboard_value(3, 4), checkerboard_value(4, 4)], [2, 2]);
}

#[test]
fn a_position_starts_a_game_with_the_first_player_to_move() {
    let game: FlagColoring = "BWBW".parse().unwrap();
    let position = game.apply(&game.start(), game.legal_moves(&game.start())[0]);
    assert_eq!(game.starting_at(&position).unwrap(), "WWBW".parse().unwrap());
}
