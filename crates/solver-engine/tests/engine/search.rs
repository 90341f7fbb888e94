use proptest::prelude::*;
use solver_engine::{
    Algorithm, Game, Guide, MoveList, Oracle, Outcome, Solver, Status, Table, play_out,
};

use crate::{
    games::{Layers, Maze, cyclic_maze, maze},
    sound_guides::{MazeGuide, Tiered},
};

fn algorithm() -> impl Strategy<Value = Algorithm> {
    prop_oneof![Just(Algorithm::Negamax), Just(Algorithm::ProofNumber)]
}

fn agrees_with_minimax<H: Guide<Maze>>(mut solver: Solver<'_, Maze, H>) {
    let game = solver.game();
    let mut oracle = Oracle::new(game);
    let mut truth = |at| oracle.outcome(&at).unwrap();
    for at in 0..game.0.len() {
        let solution = solver.solve_from(&at).unwrap();
        assert_eq!(solution.outcome, truth(at));
        let has_hope = game.ending(&at).is_none()
            && matches!(game.status(&at), Status::Turn(mover) if truth(at) != Outcome::Win(mover.opponent()));
        assert_eq!(
            solution.best_move.map(|mv| truth(game.play(&at, mv).unwrap())),
            has_hope.then_some(solution.outcome)
        );
    }
    let expected: Vec<_> = game.legal_moves(&0).into_iter().map(|to| (to, truth(to))).collect();
    assert_eq!(solver.all_moves(&0).unwrap(), expected);
    let line = solver.best_line(&0).unwrap();
    assert!(line.iter().all(|&at| truth(at) == truth(0)));
    let (last, before) = line.split_last().unwrap_or((&0, &[]));
    let repeats = !line.is_empty() && (*last == 0 || before.contains(last));
    assert_eq!(game.ending(last).or(repeats.then_some(Outcome::Draw)), Some(truth(0)));
}

proptest! {
    #[test]
    fn every_answer_agrees_with_minimax(game in cyclic_maze(), entries in prop_oneof![Just(0), Just(4), Just(4096)], algorithm in algorithm()) {
        let table = Table::with_entries(entries).unwrap();
        for guide in MazeGuide::all(&game) {
            agrees_with_minimax(Solver::with_guide(&game, guide).table(&table).algorithm(algorithm));
        }
    }

    #[test]
    fn solvers_that_share_a_table_keep_their_games_apart(games in proptest::collection::vec(maze(), 3)) {
        let table = Table::with_entries(4096).unwrap();
        for game in &games {
            agrees_with_minimax(Solver::with_guide(game, MazeGuide::Tiered(1)).table(&table));
        }
    }

    #[test]
    fn two_solvers_play_to_the_outcome(game in cyclic_maze()) {
        let playout = play_out(&game, [&mut Solver::plain(&game), &mut Solver::plain(&game)]).unwrap();
        prop_assert_eq!(Ok(playout.outcome), Oracle::new(&game).outcome(&0));
    }
}

#[test]
fn threads_never_change_the_outcome_and_one_thread_repeats() {
    let mut searched_together = 0;
    for seed in 0..12 {
        let game = Layers { depth: 18, width: 2000, seed };
        let mut oracle = Oracle::new(&game);
        let truth = oracle.outcome(&game.start()).unwrap();
        let mut solve = |threads, entries, algorithm| {
            let table = Table::with_entries(entries).unwrap();
            let solver = Solver::with_guide(&game, Tiered(2)).table(&table);
            let solution = solver.threads(threads).algorithm(algorithm).solve().unwrap();
            let after = solution
                .best_move
                .map(|mv| oracle.outcome(&game.apply(&game.start(), mv)).unwrap());
            assert_eq!((solution.outcome, after.unwrap_or(truth)), (truth, truth));
            (solution.best_move, solution.stats.nodes)
        };
        let alone = solve(1, 1 << 16, Algorithm::Negamax);
        assert_eq!(alone, solve(1, 1 << 16, Algorithm::Negamax));
        searched_together += u32::from(alone.1 > 8000);
        for (threads, entries) in [(2, 1 << 16), (5, 1 << 16), (3, 512)] {
            solve(threads, entries, Algorithm::Negamax);
        }
        solve(2, 1 << 16, Algorithm::ProofNumber);
    }
    assert!(
        searched_together >= 4,
        "only {searched_together} searches were long enough for threads"
    );
}

#[test]
#[should_panic(expected = "a bug in the game")]
fn a_panic_on_another_thread_reaches_the_caller() {
    struct Buggy(std::thread::ThreadId);
    impl Guide<Layers> for Buggy {
        fn moves(&self, game: &Layers, state: &(u32, u64), out: &mut MoveList<u8>) {
            assert!(std::thread::current().id() == self.0, "a bug in the game");
            game.moves(state, out);
        }
    }
    let endless = Layers { depth: 80, width: u64::MAX, seed: 0 };
    _ = Solver::with_guide(&endless, Buggy(std::thread::current().id())).threads(3).solve();
}
