use std::hash::Hash;

use proptest::prelude::*;
use solver_engine::{
    Algorithm, Effort, Error, Game, Guide, Interrupt, Key, KeySpace, MoveList, Oracle, Outcome,
    Player, Previews, Search, Solver, Status, Table, play_out,
};

use crate::games::{Layers, Maze, maze};

/// Uses every kind of effort, previews in some positions, and hands over to the next tier every few plies.
struct Tiered(u8);

impl<G: Game> Guide<G> for Tiered {
    const KEYS: KeySpace = KeySpace::named("tiered");

    /// A third of the positions have no key.
    fn key(&self, _: &G, state: &G::State, key: &mut Key) {
        state.hash(key);
        if Key::digest((state, 1)).is_multiple_of(3) {
            key.decline();
        }
    }

    fn effort(&self, _: &G, state: &G::State) -> Effort {
        let efforts = [Effort::Trivial, Effort::Normal, Effort::Heavy, Effort::Heavy];
        efforts[Key::digest(state) as usize % 4]
    }

    fn preview(&self, game: &G, state: &G::State, out: &mut Previews<'_, G::Move>) {
        if Key::digest((state, 0)).is_multiple_of(2) {
            return;
        }
        for mv in game.legal_moves(state).into_iter().rev() {
            let child = game.apply(state, mv);
            let next = game.status(&child).mover().unwrap_or(Player::First);
            out.push(mv, next, |key| self.key(game, &child, key));
        }
    }

    fn hand_over(
        &self,
        game: &G,
        state: &G::State,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let is_due = self.0 > 0 && Key::digest((self.0, state)).is_multiple_of(5);
        is_due.then(|| search.solve(game, &Self(self.0 - 1), state)).transpose()
    }
}

/// Drops some losing moves, and previews some of those as well as the rest.
struct Pruning(Vec<Outcome>);

impl Pruning {
    fn new(game: &Maze) -> Self {
        let mut oracle = Oracle::new(game);
        Self((0..game.0.len()).map(|at| oracle.outcome(&at).unwrap()).collect())
    }

    /// Every losing move is dropped with a chance of `quarters` in four.
    fn kept(&self, game: &Maze, at: usize, quarters: u128) -> Vec<usize> {
        let lost = game.status(&at).mover().map(|mover| Outcome::Win(mover.opponent()));
        let is_dropped = |to| Some(self.0[to]) == lost && Key::digest((at, to)) % 4 < quarters;
        game.legal_moves(&at).into_iter().filter(|&to| !is_dropped(to)).collect()
    }
}

impl Guide<Maze> for Pruning {
    const KEYS: KeySpace = KeySpace::named("pruning");

    fn key(&self, _: &Maze, at: &usize, key: &mut Key) {
        at.hash(key);
    }

    fn effort(&self, _: &Maze, _: &usize) -> Effort {
        Effort::Heavy
    }

    fn moves(&self, game: &Maze, at: &usize, out: &mut MoveList<usize>) {
        out.extend(self.kept(game, *at, 3));
    }

    fn preview(&self, game: &Maze, at: &usize, out: &mut Previews<'_, usize>) {
        for to in self.kept(game, *at, 1).into_iter().rev() {
            let next = game.status(&to).mover().unwrap_or(Player::First);
            out.push(to, next, |key| self.key(game, &to, key));
        }
    }
}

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
        let has_hope = matches!(game.status(&at), Status::Turn(mover) if truth(at) != Outcome::Win(mover.opponent()));
        assert_eq!(
            solution.best_move.map(|mv| truth(game.play(&at, mv).unwrap())),
            has_hope.then_some(solution.outcome)
        );
    }
    let expected: Vec<_> = game.legal_moves(&0).into_iter().map(|to| (to, truth(to))).collect();
    assert_eq!(solver.all_moves(&0).unwrap(), expected);
    let line = solver.best_line(&0).unwrap();
    assert!(line.iter().all(|&at| truth(at) == truth(0)));
    assert_eq!(game.ending(line.last().unwrap_or(&0)), Some(truth(0)));
}

proptest! {
    #[test]
    fn every_answer_agrees_with_minimax(game in maze(), entries in prop_oneof![Just(0), Just(4), Just(4096)], algorithm in algorithm()) {
        let table = Table::with_entries(entries).unwrap();
        agrees_with_minimax(Solver::plain(&game).table(&table).algorithm(algorithm));
        agrees_with_minimax(Solver::with_guide(&game, Tiered(2)).table(&table).algorithm(algorithm));
        agrees_with_minimax(Solver::with_guide(&game, Pruning::new(&game)).table(&table).algorithm(algorithm));
    }

    #[test]
    fn solvers_that_share_a_table_keep_their_games_apart(games in proptest::collection::vec(maze(), 3)) {
        let table = Table::with_entries(4096).unwrap();
        for game in &games {
            agrees_with_minimax(Solver::with_guide(game, Tiered(1)).table(&table));
        }
    }

    #[test]
    fn two_solvers_play_to_the_outcome(game in maze()) {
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
fn a_cycle_is_an_error() {
    for length in [1, 2, 3000] {
        let step = |at: usize| (Status::Turn(Player::BOTH[at % 2]), vec![(at + 1) % length]);
        let game = Maze((0..length).map(step).collect());
        for algorithm in [Algorithm::Negamax, Algorithm::ProofNumber] {
            assert_eq!(
                Solver::plain(&game).algorithm(algorithm).threads(2).solve(),
                Err(Error::Cycle)
            );
        }
        assert_eq!(Oracle::new(&game).outcome(&0), Err(Error::Cycle));
    }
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
