use qbf::Qbf;
use reductions::{Error, EvenGame, QbfToFlagColoring, Reduction};
use solver_engine::{Game, Notation, Outcome, Player, Solver, verify};

use crate::{formula, random_formula};

const DIFFER: &[&[i32]] = &[&[1, 2], &[-1, -2]];

fn reduce(formula: &Qbf) -> QbfToFlagColoring {
    QbfToFlagColoring::new(formula).unwrap()
}

fn size(reduction: &QbfToFlagColoring) -> (usize, usize) {
    (reduction.target().vertices().len(), reduction.second().edge_count())
}

#[test]
fn small_formulas_have_their_known_boards() {
    for (formula, expected, winner) in [
        (formula("", &[]), (16, 17), Player::First),
        (formula("e", &[&[1]]), (24, 32), Player::First),
        (formula("e", &[&[1, 1]]), (24, 32), Player::First),
        (formula("a", &[&[1]]), (30, 41), Player::Second),
        (formula("e", &[&[1], &[-1]]), (33, 48), Player::Second),
        (formula("ae", DIFFER), (39, 67), Player::First),
        (formula("ea", DIFFER), (39, 66), Player::Second),
    ] {
        let reduction = reduce(&formula);
        assert_eq!(size(&reduction), expected, "{formula}");
        let outcome = Solver::new(reduction.target()).solve().unwrap().outcome;
        assert_eq!(outcome, Outcome::Win(winner), "{formula}");
    }
}

#[test]
fn the_size_is_linear_and_as_the_manual_says() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (n, m) in [(1, 1), (2, 5), (3, 3), (40, 101), (2000, 5000)] {
        let formula = random_formula(&mut rng, n, m);
        let reduction = reduce(&formula);
        let distinct = |clause: &[_]| std::collections::HashSet::<_>::from_iter(clause).len();
        let (levels, literals) = (reduction.first().levels(), formula.clauses().map(distinct));
        let (p, d, l) = (levels.len() - n - 1, (n + m) % 2, literals.sum::<usize>());
        let edges = 8 * n + 4 * p + 10 * m + 4 * l + 12 - levels[0].len() + 2 * d;
        assert_eq!(size(&reduction), (5 * n + 3 * p + 7 * m + 12 + 2 * d, edges));
    }
}

#[test]
fn only_the_right_literal_wins() {
    let reduction = reduce(&formula("ae", DIFFER));
    let board = reduction.target();
    let play = |at, text| board.apply(&at, board.read_move(&at, text).unwrap());
    let position = ["pass1", "x1"].into_iter().fold(board.start(), play);
    let moves = Solver::new(board).all_moves(&position).unwrap().into_iter();
    let winning = moves.filter(|&(_, outcome)| outcome == Outcome::Win(Player::First));
    assert_eq!(Vec::from_iter(winning.map(|(mv, _)| board.write_move(&position, mv))), ["~x2"]);
}

#[test]
fn a_board_reads_back_and_has_a_certificate() {
    let reduction = reduce(&formula("e", &[&[1]]));
    let board = reduction.target();
    assert_eq!(&board.to_string().parse::<paintbucket_core::FlagColoring>().unwrap(), board);
    let proof = Solver::new(board).certificate().unwrap();
    assert_eq!(verify(board, proof.as_str()), Ok(Outcome::Win(Player::First)));
}

#[test]
fn what_is_too_large_or_no_even_game_is_refused() {
    let huge = Qbf::builder().exists([1]).clauses((0..600_000).map(|_| [1])).build().unwrap();
    assert!(matches!(QbfToFlagColoring::new(&huge), Err(Error::TooLarge(_))));
    assert!(matches!(EvenGame::new(usize::MAX, [[0]]), Err(Error::TooLarge(_))));
    assert_eq!(EvenGame::new(2, [vec![0], vec![]]), Err(Error::BadSet(2)));
    assert_eq!(EvenGame::new(2, [[0, 2]]), Err(Error::BadSet(1)));
}

#[cfg(feature = "picture")]
#[test]
fn the_picture_names_every_vertex_and_has_a_dot_for_each_member() {
    for formula in [formula("", &[]), formula("ae", DIFFER), formula("aa", &[&[1], &[], &[2]])] {
        let reduction = reduce(&formula);
        let (board, svg) = (reduction.target(), reduction.draw().unwrap().to_svg());
        let has = |text: &str| svg.split(['<', '>']).any(|part| part.trim() == text);
        assert!(board.vertices().all(|vertex| has(&board.name(vertex))));
        let members: usize = reduction.first().target().sets().map(|(_, set)| set.len()).sum();
        assert_eq!(svg.matches("<circle").count(), members + usize::from(has("dud")));
        assert_eq!(has("∀ sets x1 to true, or to false"), !formula.prefix().is_empty());
    }
}
