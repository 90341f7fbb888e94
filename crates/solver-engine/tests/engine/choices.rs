//! A move within a budget.

use proptest::prelude::*;
use solver_engine::{
    Budget, Choice, Error, Game, Guide, MoveList, Oracle, Outcome, Player, Solver, Status, Table,
};

use crate::{
    games::{Layers, Maze, cyclic_maze},
    sound_guides::MazeGuide,
};

fn check(game: &Maze, guide: impl Guide<Maze>, table: &Table, nodes: u64) {
    let mut solver =
        Solver::with_guide(game, guide).table(table).budget(Budget::new().max_nodes(nodes));
    let mut oracle = Oracle::new(game);
    for at in 0..game.0.len() {
        let before = solver.stats();
        let choice = match solver.choose_move(&at) {
            Err(error) => {
                assert!(error == Error::GameOver && game.ending(&at).is_some());
                continue;
            }
            Ok(choice) => choice,
        };
        assert!((solver.stats() - before).nodes <= nodes + 64);
        let after = game.play(&at, choice.mv()).unwrap();
        let Some(outcome) = choice.outcome() else {
            assert!(nodes < 100_000, "a small game is not solved");
            continue;
        };
        assert_eq!((oracle.outcome(&at), oracle.outcome(&after)), (Ok(outcome), Ok(outcome)));
        if nodes == 100_000
            && game.status(&at).mover().map(Outcome::Win) == Some(outcome.reversed())
        {
            assert_eq!(
                oracle.plies(&after).unwrap().map(|plies| plies + 1),
                oracle.plies(&at).unwrap()
            );
        }
    }
}

proptest! {
    #[test]
    fn what_is_proved_is_true_and_a_loser_resists(
        game in cyclic_maze(),
        entries in prop_oneof![Just(0), Just(256), Just(1 << 16)],
        nodes in prop_oneof![0..40_u64, 40..400_u64, Just(100_000)],
    ) {
        let table = Table::with_entries(entries).unwrap();
        for guide in MazeGuide::all(&game) {
            check(&game, guide, &table, nodes);
        }
    }
}

/// Too long to solve, with a random evaluation.
struct Foggy(Layers);

impl Game for Foggy {
    type State = (u32, u64);
    type Move = u8;

    fn start(&self) -> Self::State {
        self.0.start()
    }
    fn status(&self, state: &Self::State) -> Status {
        self.0.status(state)
    }
    fn moves(&self, state: &Self::State, out: &mut MoveList<u8>) {
        self.0.moves(state, out);
    }
    fn apply(&self, state: &Self::State, mv: u8) -> Self::State {
        self.0.apply(state, mv)
    }
    fn evaluate(&self, state: &Self::State) -> i32 {
        self.0.score(state)
    }
}

fn minimax(game: &Foggy, state: &(u32, u64), depth: u32) -> i32 {
    if depth == 0 {
        return game.evaluate(state);
    }
    let values = (0..3).map(|mv| minimax(game, &game.apply(state, mv), depth - 1));
    if game.status(state) == Status::Turn(Player::First) { values.max() } else { values.min() }
        .unwrap()
}

#[test]
fn an_unproved_estimate_is_that_of_minimax_to_its_depth() {
    for (seed, threads, entries) in
        [(0, 1, 0), (1, 1, 512), (2, 1, 1 << 16), (3, 2, 1 << 16), (4, 2, 512)]
    {
        let game = Foggy(Layers { depth: 80, width: 100_000, seed });
        let (table, state) = (Table::with_entries(entries).unwrap(), (seed as u32 % 2, 0));
        let solver = Solver::plain(&game).table(&table).threads(threads);
        let choice = solver.budget(Budget::new().max_nodes(40_000)).choose_move(&state).unwrap();
        let Choice::Unproved { depth, estimate, .. } = choice else { panic!("{choice:?}") };
        assert!(depth >= 6, "only {depth} plies");
        assert_eq!(estimate, minimax(&game, &state, depth));
    }
}
