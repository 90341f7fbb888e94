//! A `Hash` that leaves out part of the state may cost time, never an answer.

use std::{
    fs,
    hash::{Hash, Hasher},
};

use census::{Census, Instance, Row, Split, Trial};
use solver_engine::{Budget, Game, MoveList, Notation, Outcome, Player, Solver, Status, Table};

use crate::journal::file;

/// Two-heap Nim whose `Hash` writes only the first `HASHED` heaps, and no mover if that is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Nim<const HASHED: usize>([u8; 2], Player);

impl<const HASHED: usize> Hash for Nim<HASHED> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0[..HASHED].iter().for_each(|heap| (heap, self.1).hash(hasher));
    }
}

impl<const HASHED: usize> Game for Nim<HASHED> {
    type State = Self;
    /// A heap, and what is left of it.
    type Move = (usize, u8);

    fn start(&self) -> Self {
        *self
    }

    fn status(&self, state: &Self) -> Status {
        Status::Turn(state.1)
    }

    fn moves(&self, state: &Self, out: &mut MoveList<Self::Move>) {
        out.extend((0..2).flat_map(|heap| (0..state.0[heap]).map(move |left| (heap, left))));
    }

    fn apply(&self, &Self(mut heaps, mover): &Self, (heap, left): Self::Move) -> Self {
        heaps[heap] = left;
        Self(heaps, mover.opponent())
    }
}

impl<const HASHED: usize> Notation for Nim<HASHED> {
    fn write_start(&self) -> String {
        format!("{:?}", self.0)
    }

    fn write_move(&self, _: &Self, (heap, left): Self::Move) -> String {
        format!("{heap}:{left}")
    }
}

impl<const HASHED: usize> Nim<HASHED> {
    fn all() -> impl Iterator<Item = Self> + Send {
        (0..36).map(|number| Self([number / 6, number % 6], Player::First))
    }

    fn outcome(self) -> Outcome {
        Outcome::Win(if self.0[0] == self.0[1] { self.1.opponent() } else { self.1 })
    }
}

fn check_splits<const HASHED: usize>() {
    let table = Table::with_mib(1).unwrap();
    for (game, task_nodes) in Nim::<HASHED>::all().flat_map(|game| [(game, 1), (game, 6)]) {
        let (_folder, path) = file("");
        let open = || Split::new(Solver::plain(&game).table(&table)).journal(&path).unwrap();
        let solution = open().task_nodes(task_nodes).solve(&Budget::new()).unwrap();
        assert_eq!((solution.outcome, open().solution()), (game.outcome(), Some(solution)));
        assert!(
            solution.best_move.is_none_or(|mv| game.apply(&game, mv).outcome() == game.outcome())
        );
    }
}

fn check_census<const HASHED: usize>() {
    let games = Nim::<HASHED>::all().map(|game| Ok(Instance::new(game.write_start(), game)));
    let job = |game: &Nim<HASHED>, trial: &mut Trial<'_>| {
        let outcome = trial.ask(Solver::plain(game), |solver| solver.outcome(game))?;
        trial.record(game.outcome_name(outcome));
        Ok(())
    };
    let mut winners = Vec::new();
    let sink = |rows: &[Row]| {
        winners.extend(rows.iter().map(|row| row.value(0).unwrap().to_string()));
        Ok(())
    };
    Census::new(["winner"]).threads(2).run(games, job, sink).unwrap();
    let expected = Nim::<HASHED>::all().map(|game| game.outcome_name(game.outcome()));
    assert_eq!(winners, Vec::from_iter(expected));
}

#[test]
fn splits_are_right() {
    check_splits::<1>();
    check_splits::<0>();
}

#[test]
fn a_census_is_right() {
    check_census::<1>();
    check_census::<0>();
}

/// Opens a journal as version 0.1 wrote them, which says that the first move wins 3, 3.
fn with_old_result<const HASHED: usize>() -> Outcome {
    let (game, (_folder, path)) = (Nim::<HASHED>([3, 3], Player::First), file(""));
    let open = || Split::new(Solver::plain(&game)).journal(&path).unwrap();
    open().solve(&Budget::new()).unwrap();
    let journal = fs::read_to_string(&path).unwrap();
    let first_result = String::from_iter(journal.split_inclusive('\n').take(2));
    let old = first_result.replace("\"by_eq\":true,", "").replacen("second", "first", 1);
    fs::write(&path, old).unwrap();
    open().solve(&Budget::new()).unwrap().outcome
}

#[test]
fn results_that_version_0_1_found_with_such_a_hash_are_not_trusted() {
    assert_eq!(with_old_result::<0>(), Outcome::Win(Player::Second));
    assert_eq!(with_old_result::<1>(), Outcome::Win(Player::Second));
    assert_eq!(with_old_result::<2>(), Outcome::Win(Player::First), "a sound one's are");
}
