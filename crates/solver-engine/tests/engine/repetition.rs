//! Play that can go on for ever is a draw, and a winner makes progress.

use proptest::prelude::*;
use solver_engine::{
    Algorithm, Budget, Choice, Error, Game, Key, MoveList, Oracle, Outcome, Player, Solver, Status,
    Table, verify,
};

use crate::{
    games::{Maze, cyclic_maze, random_maze},
    sound_guides::MazeGuide,
};

/// Whether every defence comes to an end against `choose`, which is asked afresh at each visit.
fn always_ends(
    game: &Maze,
    start: usize,
    winner: Player,
    mut choose: impl FnMut(usize) -> usize,
) -> bool {
    let mut rng = fastrand::Rng::with_seed(start as u64);
    let mut oracle = Oracle::new(game);
    (0..4).all(|round| {
        let mut at = start;
        for _ in 0..20 * game.0.len() {
            let moves = game.legal_moves(&at);
            at = match game.status(&at) {
                _ if moves.is_empty() => return true,
                Status::Turn(mover) if mover == winner => choose(at),
                _ if round == 0 => {
                    moves.into_iter().max_by_key(|to| oracle.plies(to).unwrap()).unwrap()
                }
                _ if round == 1 => moves.into_iter().min().unwrap(),
                _ => rng.choice(moves).unwrap(),
            };
        }
        false
    })
}

proptest! {
    #[test]
    fn a_winner_makes_progress(game in cyclic_maze(), entries in prop_oneof![Just(4), Just(1 << 14)]) {
        let (mut oracle, table) = (Oracle::new(&game), Table::with_entries(entries).unwrap());
        let [_, tiered, pruning, _] = MazeGuide::all(&game);
        let mut kept = Solver::with_guide(&game, pruning).table(&table);
        let mut scorer = Solver::with_guide(&game, tiered).table(&table);
        for start in (0..game.0.len()).rev() {
            if let Outcome::Win(winner) = oracle.outcome(&start).unwrap() {
                let fresh = |at| Solver::plain(&game).table(&table).solve_from(&at).unwrap().best_move.unwrap();
                prop_assert!(always_ends(&game, start, winner, fresh));
                prop_assert!(always_ends(&game, start, winner, |at| kept.solve_from(&at).unwrap().best_move.unwrap()));
            }
            if let Outcome::Win(ahead) = Outcome::from_sign(oracle.score(&start).unwrap()) {
                prop_assert!(always_ends(&game, start, ahead, |at| scorer.solve_score(&at).unwrap().best_move.unwrap()));
            }
        }
    }

    #[test]
    fn every_outcome_has_a_certificate(game in cyclic_maze()) {
        let truth = Oracle::new(&game).outcome(&0).unwrap();
        let [.., pruning, _] = MazeGuide::all(&game);
        let certificate = Solver::with_guide(&game, pruning).certificate().unwrap();
        prop_assert_eq!(verify(&game, certificate.as_str()), Ok(truth));
    }
}

#[test]
fn a_ring_is_a_draw_and_a_ring_with_a_way_out_is_a_win() {
    for length in [2, 4, 3000] {
        let step = |at: usize| (Status::Turn(Player::BOTH[at % 2]), vec![(at + 1) % length]);
        let mut game = Maze((0..length).map(step).collect());
        for truth in [Outcome::Draw, Outcome::Win(Player::Second)] {
            for algorithm in [Algorithm::Negamax, Algorithm::ProofNumber] {
                let solution = Solver::plain(&game).algorithm(algorithm).threads(2).solve();
                assert_eq!(solution.unwrap().outcome, truth);
            }
            assert_eq!(Oracle::new(&game).outcome(&0), Ok(truth));
            game.0[length - 1].1.push(length);
            game.0.push((Status::Turn(Player::First), vec![]));
        }
    }
}

/// Moves go to random places among `size`, so the game is all cycles, and a few places end it.
struct Tangle {
    size: u64,
    /// One place in so many.
    endings: u64,
}

impl Game for Tangle {
    type State = u64;
    type Move = u8;

    fn start(&self) -> u64 {
        0
    }
    fn status(&self, &at: &u64) -> Status {
        match Key::digest((at, self.size)) as u64 {
            noise if noise % self.endings == 1 => {
                Status::Over(Outcome::Win(Player::BOTH[at as usize / 2 % 2]))
            }
            _ => Status::Turn(Player::BOTH[at as usize % 2]),
        }
    }
    fn moves(&self, _: &u64, out: &mut MoveList<u8>) {
        out.extend(0..2);
    }
    fn apply(&self, &at: &u64, mv: u8) -> u64 {
        // The second move stays near, so that short cycles are everywhere.
        let noise = Key::digest((at, mv)) as u64;
        if mv == 0 { noise % self.size } else { at ^ (noise % 4) }
    }
}

#[test]
fn large_graphs_agree_with_minimax_on_two_threads() {
    for (size, endings) in [(4000, 5), (8000, 12), (12_000, 40)] {
        let game = Tangle { size, endings };
        let (mut oracle, table) = (Oracle::new(&game), Table::with_entries(64).unwrap());
        let mut solver = Solver::plain(&game).table(&table).threads(2);
        for at in 0..40 {
            let solution = solver.shortest(&at).unwrap();
            assert_eq!(
                (Ok(solution.outcome), Ok(solution.plies)),
                (oracle.outcome(&at), oracle.plies(&at))
            );
        }
    }
}

/// Each player may pass or add one of two digits to a number that never repeats. The first player
/// wins by making the number 21.
struct Digits;

impl Game for Digits {
    type State = (u64, Player);
    type Move = u64;

    fn start(&self) -> Self::State {
        (0, Player::First)
    }
    fn status(&self, &(number, mover): &Self::State) -> Status {
        if number == 21 { Status::Over(Outcome::Win(Player::First)) } else { Status::Turn(mover) }
    }
    fn moves(&self, &(_, mover): &Self::State, out: &mut MoveList<u64>) {
        out.extend(0..if mover == Player::First { 3 } else { 1 });
    }
    fn apply(&self, &(number, mover): &Self::State, digit: u64) -> Self::State {
        let longer = number.wrapping_mul(2).wrapping_add(digit);
        (if digit == 0 { number } else { longer }, mover.opponent())
    }
}

#[test]
fn a_graph_that_outgrows_the_memory_gives_a_near_win_or_an_error() {
    let table = Table::with_mib(1).unwrap();
    let mut solver = Solver::plain(&Digits).table(&table);
    assert_eq!(solver.shortest(&Digits.start()).unwrap().plies, Some(7));
    let error = solver.score(&(22, Player::First)).unwrap_err();
    assert!(matches!(error, Error::MemoryLimit(_)) && error.is_budget(), "{error}");
}

#[test]
fn larger_games_are_won_by_fresh_solvers_and_by_proved_choices() {
    for seed in 0..60 {
        let (game, table) = (random_maze(300, seed, 1), Table::with_entries(256).unwrap());
        let mut oracle = Oracle::new(&game);
        let budget = Budget::new().max_nodes(20 + 30 * seed);
        let mut chooser = Solver::plain(&game).table(&table).budget(budget);
        for start in (0..300).step_by(7) {
            let truth = oracle.outcome(&start).unwrap();
            if let Ok(Choice::Proved { mv, outcome }) = chooser.choose_move(&start) {
                assert_eq!((outcome, oracle.outcome(&mv)), (truth, Ok(truth)));
            }
            let fresh = |at| Solver::plain(&game).solve_from(&at).unwrap().best_move.unwrap();
            assert!(truth.winner().is_none_or(|winner| always_ends(&game, start, winner, fresh)));
        }
    }
}
