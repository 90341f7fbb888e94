//! The tuned search against plain search.

use avoider_enforcer::{AvoiderEnforcer, arbitrary};
use proptest::prelude::*;
use solver_engine::{
    Budget, Error, Game, Guided, Oracle, Outcome, Player, Solver, Table, check_guide,
};

use crate::{A, E, winner};

fn plain_winner(game: &AvoiderEnforcer) -> Player {
    Solver::plain(game).outcome(&game.start()).unwrap().winner().unwrap()
}

fn numbers(game: &AvoiderEnforcer) -> Vec<Vec<usize>> {
    game.sets().map(|set| set.iter().map(|cell| cell.index() + 1).collect()).collect()
}

/// `game` and, apart from it, a row of `extra` cells with every run of 25 as a set. The avoider wins
/// the row whoever is last, so an even one keeps the winner, but no rule removes it without play.
fn padded(game: &AvoiderEnforcer, extra: usize) -> AvoiderEnforcer {
    let cells = game.cells().len() + extra;
    let runs = (game.cells().len() + 1..=cells - 24).map(|start| (start..start + 25).collect());
    let sets = numbers(game).into_iter().chain(runs);
    AvoiderEnforcer::numbered(cells, sets).unwrap().with_first(game.first())
}

#[test]
fn the_guide_is_right_on_every_family_of_up_to_three_cells() {
    for game in (0..=3).flat_map(arbitrary::every_family) {
        for game in Player::BOTH.map(|first| game.clone().with_first(first)) {
            assert_eq!(check_guide(&game, game.guide()), Ok(None), "{game}");
        }
    }
}

proptest! {
    #[test]
    fn the_guide_is_right_at_every_position(game in arbitrary::game(4..=8, 0..=14)) {
        prop_assert_eq!(check_guide(&game, game.guide()), Ok(None));
    }

    #[test]
    fn a_game_that_starts_at_a_position_has_its_outcome(game in arbitrary::game(0..=6, 0..=8)) {
        let mut oracle = Oracle::new(&game);
        oracle.outcome(&game.start())?;
        for (position, outcome) in oracle.positions() {
            let rest = game.starting_at(position)?;
            prop_assert_eq!(Outcome::Win(plain_winner(&rest)), outcome);
            prop_assert!(rest.cells().map(|cell| rest.name(cell)).eq(position.free_cells().map(|cell| game.name(cell))));
        }
    }

    #[test]
    fn the_winning_move_wins(game in arbitrary::game(9..=11, 4..=18)) {
        let solution = Solver::new(&game).solve().unwrap();
        prop_assert_eq!(solution.outcome, Outcome::Win(plain_winner(&game)));
        prop_assert_eq!(solution.best_move.is_some(), solution.outcome == Outcome::Win(game.first()));
        if let Some(cell) = solution.best_move {
            prop_assert_eq!(plain_winner(&game.after(cell).unwrap()), game.first());
        }
    }

    #[test]
    fn wide_words_agree_with_narrow_ones(game in arbitrary::game(6..=9, 3..=12), pairs in prop_oneof![13..16_usize, 28..33_usize]) {
        prop_assert_eq!(winner(&padded(&game, 2 * pairs)), winner(&game));
    }

    /// With the minimal transversals for sets and the roles exchanged, the same person wins.
    #[test]
    fn duality(game in arbitrary::game(8..=12, 3..=20)) {
        let cells = game.cells().len();
        let sets: Vec<u32> = game.sets().map(|set| set.iter().map(|c| 1 << c.index()).sum()).collect();
        let transversals = (0..1 << cells).filter(|mask| sets.iter().all(|set| set & mask != 0));
        let members = |mask: u32| (1..=cells).filter(move |cell| mask >> (cell - 1) & 1 == 1);
        let dual = AvoiderEnforcer::numbered(cells, transversals.map(members)).unwrap();
        prop_assert_eq!(winner(&dual.with_first(game.first().opponent())), winner(&game).opponent());
    }
}

/// Repeating the sets keeps a game out of machine words until few of them are left.
#[test]
fn the_sparse_search_agrees_with_plain_search() {
    for seed in 0..6 {
        let game = AvoiderEnforcer::random(7, 6, 3..=3, seed)
            .unwrap()
            .with_first(Player::BOTH[seed as usize % 2]);
        let repeated = numbers(&game).into_iter().cycle().take(30_000);
        let repeated = AvoiderEnforcer::numbered(7, repeated).unwrap().with_first(game.first());
        assert_eq!(winner(&repeated), plain_winner(&game), "{game}");
    }
}

#[test]
fn threads_and_a_shared_table_change_no_winner() {
    let table = Table::with_mib(1).unwrap();
    for seed in 0..6 {
        let game = AvoiderEnforcer::random(20, 36, 3..=5, seed).unwrap();
        let outcome = Solver::new(&game).table(&table).threads(3).solve().unwrap().outcome;
        assert_eq!(outcome, Outcome::Win(winner(&game)), "{game}");
    }
}

#[test]
fn large_games_with_a_short_proof_are_solved_at_once() {
    let solve = |cells, sets: Vec<[usize; 2]>, first| {
        let game = AvoiderEnforcer::numbered(cells, sets).unwrap().with_first(first);
        Solver::new(&game).budget(Budget::new().max_nodes(100)).solve().unwrap().outcome
    };
    let matching: Vec<_> = (1..5000).map(|pair| [2 * pair, 2 * pair + 1]).collect();
    let with_a_path = [matching.clone(), vec![[1, 2]]].concat();
    assert_eq!(solve(20_000, matching.clone(), A), Outcome::Win(A));
    assert_eq!(solve(20_000, matching, E), Outcome::Win(A));
    assert_eq!(solve(20_000, with_a_path.clone(), A), Outcome::Win(A));
    assert_eq!(solve(20_000, with_a_path, E), Outcome::Win(E));
}

#[test]
fn a_budget_ends_a_hopeless_search() {
    let game = AvoiderEnforcer::random(300, 900, 5..=7, 1).unwrap();
    let result = Solver::new(&game).budget(Budget::new().max_nodes(500)).solve();
    assert_eq!(result, Err(Error::NodeLimit));
}

#[test]
fn generators_refuse_what_they_cannot_build() {
    assert!(AvoiderEnforcer::triangles(usize::MAX).is_err());
    assert!(AvoiderEnforcer::progressions(usize::MAX, 3).is_err());
    assert!(AvoiderEnforcer::progressions(5, 1).is_err());
    assert_eq!(AvoiderEnforcer::progressions(5, usize::MAX).unwrap().sets().len(), 0);
    assert!(AvoiderEnforcer::lines(3, usize::MAX).is_err());
    assert!(AvoiderEnforcer::lines(1, 2).is_err());
    assert!(AvoiderEnforcer::reverse_hex(0, 3).is_err());
    assert!(AvoiderEnforcer::reverse_hex(11, 11).is_err());
    assert!(AvoiderEnforcer::random(3, 1, 2..=4, 0).is_err());
}

/// Handicaps are taken most where families are too large for the oracle to list every position.
#[test]
fn middling_families_agree_with_plain_search() {
    let mut wins = [0; 2];
    for seed in 0..120 {
        let (sets, smallest) = [(9, 3), (22, 4), (60, 5)][seed as usize % 3];
        let game = AvoiderEnforcer::random(12, sets, smallest..=smallest + 1, seed).unwrap();
        let game = game.with_first(Player::BOTH[seed as usize % 2]);
        assert_eq!(winner(&game), plain_winner(&game), "{game}");
        wins[winner(&game).index()] += 1;
    }
    assert!(wins.iter().all(|&count| count > 10), "{wins:?}");
}
