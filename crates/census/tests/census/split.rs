//! Splitting gives the answer of plain search, whatever the order of the results.

use std::{
    fs,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use census::{Error, Split};
use fastrand::Rng;
use paintbucket_core::{Grid, Paintbucket};
use solver_engine::{
    Budget, Game, Guide, MoveList, Notation, Outcome, Player, Solver, Status, Table,
};

use crate::{
    journal::{SOLVE_V1, file},
    support::checkerboard,
};

/// Positions in a row with moves only to later ones; it has draws, and turns do not alternate.
///
/// Padding its text makes `Split` take it for a large game, and put off making children.
struct Maze(Vec<(Status, Vec<usize>)>, usize);

impl Maze {
    fn random(rng: &mut Rng) -> Self {
        let size = rng.usize(1..40);
        let position = |index: usize| {
            let player = Player::BOTH[rng.usize(..2)];
            let status = match rng.u8(..12) {
                0 => Status::Over(Outcome::Draw),
                1 => Status::Over(Outcome::Win(player)),
                _ => Status::Turn(player),
            };
            (status, (index + 1..size.min(index + 8)).filter(|_| rng.u8(..5) < 2).collect())
        };
        Self((0..size).map(position).collect(), 0)
    }
}

impl Game for Maze {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn status(&self, &at: &usize) -> Status {
        self.0[at].0
    }

    fn moves(&self, &at: &usize, out: &mut MoveList<usize>) {
        out.extend(self.0[at].1.iter().copied());
    }

    fn apply(&self, _: &usize, to: usize) -> usize {
        to
    }
}

impl Notation for Maze {
    fn write_start(&self) -> String {
        format!("{:?}{}", self.0, " ".repeat(self.1))
    }

    fn write_move(&self, _: &usize, to: usize) -> String {
        to.to_string()
    }
}

/// Solves in small tasks. Then opens a journal with some of their results, out of order and at times
/// twice, as version 0.1 could write it.
pub(crate) fn check<'g, G: Notation + 'g, H: Guide<G>>(
    solver: impl Fn() -> Solver<'g, G, H>,
    rng: &mut Rng,
) {
    let (table, game, (_folder, path)) = (Table::with_mib(0).unwrap(), solver().game(), file(""));
    let solve = |task_nodes| {
        let split = Split::new(solver().table(&table)).task_nodes(task_nodes);
        split.journal(&path).unwrap().solve(&Budget::new()).unwrap()
    };
    let unbroken = solve(rng.u64(1..12));
    let journal = fs::read_to_string(&path).unwrap();
    let lines = Vec::from_iter(journal.split_inclusive('\n'));
    let some = (1..lines.len()).map(|_| lines[rng.usize(1..lines.len())]);
    fs::write(&path, lines[0].to_owned() + &String::from_iter(some)).unwrap();

    let mut plain = Solver::plain(game).table(&Table::with_entries(4096).unwrap());
    let expected = plain.solve().unwrap();
    for solution in [unbroken, solve(rng.u64(1..12))] {
        assert_eq!(solution.outcome, expected.outcome);
        assert_eq!(solution.best_move.is_some(), expected.best_move.is_some());
        if let Some(mv) = solution.best_move {
            assert_eq!(plain.outcome(&game.apply(&game.start(), mv)), Ok(expected.outcome));
        }
    }
}

#[test]
fn any_game_in_any_order() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let maze = Maze::random(&mut rng);
        check(|| Solver::plain(&maze), &mut rng);
    }
}

#[test]
fn large_games_in_any_order() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let maze = Maze(Maze::random(&mut rng).0, rng.usize(60_000..140_000));
        check(|| Solver::plain(&maze), &mut rng);
    }
}

/// The rules of another game, counting the positions that they make.
struct Counting<G>(G, AtomicU64);

impl<G: Game> Game for Counting<G> {
    type State = G::State;
    type Move = G::Move;

    fn start(&self) -> G::State {
        self.0.start()
    }

    fn status(&self, state: &G::State) -> Status {
        self.0.status(state)
    }

    fn moves(&self, state: &G::State, out: &mut MoveList<G::Move>) {
        self.0.moves(state, out);
    }

    fn apply(&self, state: &G::State, mv: G::Move) -> G::State {
        self.1.fetch_add(1, Relaxed);
        self.0.apply(state, mv)
    }
}

impl<G: Notation> Notation for Counting<G> {
    fn write_start(&self) -> String {
        self.0.write_start()
    }

    fn write_move(&self, state: &G::State, mv: G::Move) -> String {
        self.0.write_move(state, mv)
    }
}

#[test]
fn a_wide_position_is_split_and_reopened_without_making_its_children() {
    let game = Counting(checkerboard(100, 100), AtomicU64::new(0));
    let folder = tempfile::tempdir().unwrap();
    let open = || Split::new(Solver::plain(&game)).journal(folder.path().join("j")).unwrap();
    let mut split = open().task_nodes(1);
    let error = split.solve(&Budget::new().max_nodes(6)).unwrap_err();
    assert!(matches!(error, Error::Engine(solver_engine::Error::NodeLimit)));
    let tasks = split.totals().tasks;
    drop(split);
    assert!(tasks > 1 && tasks == open().totals().tasks);
    assert!(game.1.load(Relaxed) < 100, "{:?}", game.1);
}

#[test]
fn positions_merged_by_the_guides_keys() {
    let mut rng = Rng::with_seed(2);
    for seed in 0..100 {
        let grid = Grid::noisy(rng.usize(1..=4), rng.usize(2..=4), 0.1, seed).unwrap();
        let game = Paintbucket::new(grid).with_first(Player::BOTH[rng.usize(..2)]);
        check(|| Solver::new(&game), &mut rng);
    }
}

#[test]
fn symmetric_moves_are_one_task() {
    // All four first moves lose.
    let game = checkerboard(3, 3);
    let mut split = Split::new(Solver::new(&game));
    split.solve(&Budget::new()).unwrap();
    assert_eq!(split.totals().tasks, 1);
}

#[test]
fn a_budget_is_an_error_and_splits_nothing() {
    let game = checkerboard(9, 9);
    let mut split = Split::new(Solver::new(&game)).task_nodes(400);
    let error = split.solve(&Budget::new().max_nodes(1000)).unwrap_err();
    assert!(matches!(error, Error::Engine(solver_engine::Error::NodeLimit)));
    assert_eq!(split.totals().tasks, 2);
    assert!(split.stats().nodes < 1010);
}

#[test]
fn a_journal_with_a_bad_result_is_refused() {
    let (game, last) = (checkerboard(3, 3), SOLVE_V1.lines().last().unwrap());
    for (old, new) in [("white", "red"), ("2,1", "0,0"), ("winner", "loser")] {
        let (_folder, path) = file(format!(
            "{SOLVE_V1}{}\n{last}\n",
            last.replace(old, new).replace("2,1", "0,1 1,0")
        ));
        let opened = Split::new(Solver::plain(&game)).journal(&path);
        assert!(matches!(opened, Err(Error::DamagedJournal(_))), "{new}");
    }
}

#[test]
fn misere_play_in_which_a_player_with_no_move_wins() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..100 {
        let maze = Maze::random(&mut rng);
        let misere = solver_engine::Misere(&maze);
        check(|| Solver::plain(&misere), &mut rng);
    }
}
