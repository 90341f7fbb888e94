use reductions::{
    Advice, EvenGame, EvenGameToFlagColoring, Meaning, QbfToEvenGame, QbfToFlagColoring, Reduction,
    Replay, check_reduction, check_reduction_within,
};
use solver_engine::{Budget, Game, Notation, Solver, Strategy, play_out};

use crate::{formula, random_formula};

#[test]
fn the_kit_passes_each_step() {
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 0..40 {
        let formula = random_formula(&mut rng, 1 + round % 5, round % 7);
        let coverage = check_reduction(&QbfToEvenGame::new(&formula).unwrap(), &Budget::new());
        assert_eq!(coverage.unwrap().unwrap().left_to_search, 0);

        let set = |_| [rng.usize(..4), rng.usize(..4)];
        let game = EvenGame::new(4, (0..round % 6).map(set)).unwrap();
        let coverage =
            check_reduction(&EvenGameToFlagColoring::new(&game).unwrap(), &Budget::new());
        assert_eq!(coverage.unwrap().unwrap().left_to_search, 0);
    }
}

#[test]
fn the_carried_strategy_beats_every_defence_with_no_search() {
    for formula in
        [formula("", &[]), formula("", &[&[]]), formula("e", &[&[1]]), formula("a", &[&[1]])]
    {
        let reduction = QbfToFlagColoring::new(&formula).unwrap();
        let coverage = check_reduction(&reduction, &Budget::new()).unwrap().unwrap();
        assert_eq!((coverage.left_to_search, coverage.skipped_defences), (0, 0));
    }
}

/// The orders in which the leaves of these boards can be flipped are too many to try.
#[test]
fn every_first_stray_move_is_punished_on_larger_boards() {
    let mut rng = fastrand::Rng::with_seed(6);
    for size in [2, 2, 2, 3, 3] {
        let reduction = QbfToFlagColoring::new(&random_formula(&mut rng, size, size)).unwrap();
        let coverage = check_reduction_within(&reduction, 1, &Budget::new()).unwrap().unwrap();
        assert!(coverage.left_to_search == 0 && coverage.source_moves >= 6, "{coverage}");
    }
}

#[test]
fn a_board_far_too_large_to_search_is_won() {
    let mut rng = fastrand::Rng::with_seed(7);
    for clauses in [3, 5, 8, 40] {
        let formula = random_formula(&mut rng, 20, clauses);
        let reduction = QbfToFlagColoring::new(&formula).unwrap();
        let (board, truth) = (reduction.target(), Solver::new(&formula).solve().unwrap().outcome);
        let carried = || reduction.transfer(Solver::new(&formula), Budget::new().max_nodes(0));
        assert_eq!(play_out(board, [&mut carried(), &mut carried()]).unwrap().outcome, truth);

        let mut random = |position: &_| rng.choice(board.legal_moves(position)).unwrap();
        let mut players: [&mut dyn Strategy<_>; 2] = [&mut carried(), &mut random];
        players.rotate_left(truth.winner().unwrap().index());
        assert_eq!(play_out(board, players).unwrap().outcome, truth);
    }
}

#[test]
fn moves_are_explained() {
    let reduction = QbfToFlagColoring::new(&formula("ae", &[&[1, 2], &[-1, -2]])).unwrap();
    let told = |line: &str| {
        let (mut replay, mut last) = (Replay::new(&reduction), None);
        for text in line.split(' ') {
            let mv = reduction.target().read_move(replay.target(), text).unwrap();
            last = Some((replay.describe(mv).unwrap_or_default(), replay.play(mv).unwrap()));
        }
        last.map(|(words, meaning)| (words, meaning, replay.advice())).unwrap()
    };
    for (line, words, is_stray) in [
        ("pass1", "", false),
        ("pass1 ~x1", "x1 is set to false", false),
        ("pass1 x1 ~x2 c2", "clause 2 (¬x1 ∨ ¬x2) is challenged", false),
        ("pass1 x1 ~x2 c2 ok2", "clause 2 (¬x1 ∨ ¬x2) is satisfied", false),
        ("x1", "x1 lies in an odd number of live sets, so this loses", true),
        ("link1", "link1 is a set, not a token, so this loses", true),
        ("g3", "g3 is in a hexagon, so this loses", true),
        ("pass1 link1", "flipping the hub leaves an odd number of leaves, so this loses", true),
        ("g3 hub", "the hub is flipped, which leaves an even number of leaves", false),
        ("g3 h3", "flipping the hub would have won", false),
    ] {
        let (said, meaning, advice) = told(line);
        assert_eq!((said.as_str(), meaning == Meaning::Departure), (words, is_stray), "{line}");
        assert_eq!(advice == Some(Advice::Search), line == "g3 h3", "{line}");
    }
}
