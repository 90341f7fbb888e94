//! The guided search, against plain search on the plain rules.

use std::error::Error;

use atropos::{Atropos, AtroposGuide, Board, Node, Reach, Symmetry, arbitrary};
use proptest::prelude::*;
use solver_engine::{Budget, Game, Guided, Outcome, Solver, Table, check_guide};

use crate::rules::sea;

const HERO_WINS: Outcome = Outcome::Win(Atropos::HERO);

/// Every move is compared, since a fault deep in the search seldom changes the winner at the top.
fn agrees_with_plain_search(game: &Atropos, guide: AtroposGuide) -> Result<(), TestCaseError> {
    let expected = Solver::plain(game).all_moves(&game.start())?;
    let mut solver = Solver::with_guide(game, guide).table(&Table::with_entries(1 << 12)?);
    let best = solver.solve()?.best_move;
    prop_assert_eq!(best.is_some(), expected.iter().any(|&(_, outcome)| outcome == HERO_WINS));
    prop_assert!(best.is_none_or(|mv| expected.contains(&(mv, HERO_WINS))));
    prop_assert_eq!(solver.all_moves(&game.start())?, expected);
    Ok(())
}

proptest! {
    #[test]
    fn the_guide_is_right_at_every_position(game in arbitrary::game(2..=8, 6)) {
        prop_assert_eq!(check_guide(&game, game.guide())?, None);
    }

    /// These boards fall apart into regions with values, and loony ones among them.
    #[test]
    fn regions_add_up_as_heaps(game in arbitrary::game(4..=7, 12), seed: u64) {
        agrees_with_plain_search(&game, AtroposGuide::new().shuffled(seed))?;
    }

    #[test]
    fn open_boards_have_the_winners_of_plain_search(reach in arbitrary::reach(), plies in 4..7_usize, seed: u64) {
        let game = Atropos::new(Board::standard(5)?, reach).after_random_moves(plies, seed)?;
        agrees_with_plain_search(&game, game.guide())?;
    }

    /// Small boards with few colours are often symmetric, and more often nearly so.
    #[test]
    fn symmetric_moves_are_pruned_soundly(board in arbitrary::board(2..=4, 14), reach in arbitrary::reach()) {
        let game = Atropos::new(board, reach);
        agrees_with_plain_search(&game, game.guide())?;
    }
}

#[test]
fn the_empty_boards_follow_burkes_conjecture() -> Result<(), Box<dyn Error>> {
    for (reach, largest) in [(Reach::ADJACENT, 6), (Reach::new(2)?, 5), (Reach::UNLIMITED, 6)] {
        for size in 1..=largest {
            let game = Atropos::new(Board::standard(size)?, reach);
            let hero_wins = Solver::new(&game).threads(2).solve()?.outcome == HERO_WINS;
            assert_eq!(hero_wins, [0, 3].contains(&(size % 4)), "size {size}, k = {reach}");
        }
    }
    Ok(())
}

#[test]
fn the_guide_is_right_throughout_the_symmetric_boards() -> Result<(), Box<dyn Error>> {
    for (size, k) in [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2)] {
        let game = Atropos::new(Board::standard(size)?, Reach::new(k)?);
        assert_eq!(check_guide(&game, game.guide())?, None);
    }
    Ok(())
}

#[test]
fn a_seed_changes_the_search() -> Result<(), Box<dyn Error>> {
    let game = Atropos::new(Board::standard(5)?, Reach::ADJACENT);
    let nodes =
        |guide| Solver::with_guide(&game, guide).solve().map(|solution| solution.stats.nodes);
    assert_eq!(nodes(AtroposGuide::new().shuffled(1))?, nodes(AtroposGuide::new().shuffled(1))?);
    assert_ne!(nodes(AtroposGuide::new().shuffled(1))?, nodes(AtroposGuide::new().shuffled(2))?);
    assert_ne!(nodes(AtroposGuide::new().shuffled(1))?, nodes(game.guide())?);
    Ok(())
}

#[test]
fn hundreds_of_holes_are_decided_by_their_parity() -> Result<(), Box<dyn Error>> {
    for (holes, reach) in [(200, Reach::ADJACENT), (201, Reach::ADJACENT), (201, Reach::UNLIMITED)]
    {
        let game = Atropos::new(sea(420, (0..holes).map(|i| Node::new(10 + 2 * i, 3)))?, reach);
        let solution = Solver::new(&game).budget(Budget::new().max_nodes(10_000)).solve()?;
        assert_eq!(solution.outcome == HERO_WINS, holes % 2 == 1);
    }
    Ok(())
}

#[test]
fn a_long_path_is_decided_by_its_parity_in_every_orientation() -> Result<(), Box<dyn Error>> {
    for length in [300, 301] {
        let path = (0..length).map(|i| Node::new(10 + 2 * i, 3));
        let game = Atropos::new(sea(620, path)?, Reach::new(2)?).with_last(Node::new(8, 3))?;
        for symmetry in Symmetry::ALL {
            let outcome = Solver::new(&game.transformed(symmetry)).solve()?.outcome;
            assert_eq!(outcome == HERO_WINS, length % 2 == 1);
        }
    }
    Ok(())
}

/// Copies cancel in pairs, so each of these boards has the winner of one copy or of two.
#[test]
fn many_copies_of_a_large_region_cancel() -> Result<(), Box<dyn Error>> {
    for (reach, length) in [(Reach::ADJACENT, 7), (Reach::ADJACENT, 8), (Reach::UNLIMITED, 7)] {
        let game = |copies| {
            let strip =
                |copy: u32| (0..length).map(move |i| Node::new(20 + 4 * copy + i % 2, 3 + i / 2));
            sea(80, (0..copies).flat_map(strip)).map(|board| Atropos::new(board, reach))
        };
        for (few, many) in [(1, 11), (2, 12)] {
            let expected = Solver::new(&game(few)?).solve()?.outcome;
            assert_eq!(Solver::new(&game(many)?).solve()?.outcome, expected);
        }
    }
    Ok(())
}

/// With more than 64 live nodes at the start, each later position gets a layout of its own.
#[test]
fn late_positions_of_a_large_board_share_one_table() -> Result<(), Box<dyn Error>> {
    let game = Atropos::new(Board::standard(12)?, Reach::UNLIMITED);
    let (mut guided, mut plain) = (Solver::new(&game), Solver::plain(&game));
    for seed in 0..20 {
        let (mut rng, mut line) = (fastrand::Rng::with_seed(seed), vec![game.start()]);
        while let Some(mv) = rng.choice(game.safe_moves(&line[line.len() - 1])) {
            line.push(game.apply(&line[line.len() - 1], mv));
        }
        for position in line.iter().rev().take(7) {
            assert_eq!(guided.outcome(position)?, plain.outcome(position)?);
        }
    }
    Ok(())
}

#[test]
fn a_long_list_of_moves_is_whole() -> Result<(), Box<dyn std::error::Error>> {
    let game = Atropos::new(Board::standard(200)?, Reach::new(100)?);
    let (start, mut moves) = (game.start(), solver_engine::MoveList::new());
    solver_engine::Guide::moves(&game.guide(), &game, &start, &mut moves);
    moves.sort();
    assert!(moves[..] == game.safe_moves(&start));
    Ok(())
}

#[test]
fn a_line_that_would_take_gigabytes_is_an_error() -> Result<(), Box<dyn std::error::Error>> {
    let game = Atropos::new(Board::standard(700)?, Reach::ADJACENT);
    let result = Solver::new(&game).budget(solver_engine::Budget::new().max_nodes(500_000)).solve();
    assert!(matches!(result, Err(solver_engine::Error::MemoryLimit(_))), "{result:?}");
    Ok(())
}

#[test]
fn one_guide_serves_several_games() -> Result<(), Box<dyn std::error::Error>> {
    let (guide, small) = (AtroposGuide::new(), Atropos::new(Board::standard(3)?, Reach::ADJACENT));
    let larger = Atropos::new(Board::standard(4)?, Reach::ADJACENT);
    for game in [small.clone(), small.with_reach(Reach::UNLIMITED), larger] {
        let outcomes = Solver::with_guide(&game, guide.clone()).all_moves(&game.start())?;
        assert_eq!(outcomes, Solver::plain(&game).all_moves(&game.start())?);
    }
    Ok(())
}
