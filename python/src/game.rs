//! A game whose rules are the methods of a `pspace.Game`.
//!
//! The search stays on the calling thread and keeps the GIL, since nearly all its time goes to those
//! methods. The engine's rules cannot fail, so an exception unwinds the search and is raised again
//! outside it.

use std::{
    hash::{Hash, Hasher},
    panic::{self, AssertUnwindSafe},
};

use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyList},
};
use solver_engine::{Game, MoveList, Outcome, Player, Solver, Status, Table};

use crate::{error::Failure, search::Search};

/// What the transposition table takes a Python object to weigh, since it cannot see inside one.
const BYTES_PER_STATE: usize = 256;

/// Calls Python. Unlike a panic, `resume_unwind` prints nothing.
fn call<T>(job: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
    Python::attach(job).unwrap_or_else(|error| panic::resume_unwind(Box::new(error)))
}

struct State {
    object: Py<PyAny>,
    hash: isize,
    status: Status,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), ..*self }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.status) == (other.hash, other.status)
            && (self.object.is(&other.object) || call(|py| self.object.bind(py).eq(&other.object)))
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.hash, self.status).hash(hasher);
        // The table weighs a state by what it hashes.
        hasher.write(&[0; BYTES_PER_STATE]);
    }
}

struct Rules {
    game: Py<PyAny>,
    start: State,
    /// The engine copies moves freely, so each stands for a place in this list.
    moves: Py<PyList>,
    places: Py<PyDict>,
}

/// The state of `object`. Unless the game says otherwise, `next` is to move.
fn state(game: &Bound<'_, PyAny>, object: Bound<'_, PyAny>, next: Player) -> PyResult<State> {
    let status = game.call_method1(intern!(game.py(), "_status"), (&object, next.index()))?;
    let status = match status.extract::<(bool, usize)>()? {
        (true, winner) => {
            Status::Over(Player::BOTH.get(winner).map_or(Outcome::Draw, |&p| Outcome::Win(p)))
        }
        (false, mover) => Status::Turn(Player::BOTH[mover]),
    };
    Ok(State { hash: object.hash()?, object: object.unbind(), status })
}

impl Game for Rules {
    type State = State;
    type Move = usize;

    fn start(&self) -> State {
        self.start.clone()
    }

    fn status(&self, state: &State) -> Status {
        state.status
    }

    fn moves(&self, state: &State, out: &mut MoveList<usize>) {
        call(|py| {
            let (moves, places) = (self.moves.bind(py), self.places.bind(py));
            let legal = self.game.bind(py).call_method1(intern!(py, "moves"), (&state.object,))?;
            for mv in legal.try_iter()? {
                let mv = mv?;
                out.push(match places.get_item(&mv)? {
                    Some(place) => place.extract()?,
                    None => {
                        places.set_item(&mv, moves.len())?;
                        moves.append(mv)?;
                        moves.len() - 1
                    }
                });
            }
            Ok(())
        });
    }

    fn apply(&self, before: &State, mv: usize) -> State {
        call(|py| {
            let (game, mv) = (self.game.bind(py), self.moves.bind(py).get_item(mv)?);
            let after = game.call_method1(intern!(py, "play"), (&before.object, mv))?;
            state(game, after, before.status.mover().map_or(Player::First, Player::opponent))
        })
    }

    fn score(&self, state: &State) -> i32 {
        let by_default =
            self.ending(state).map_or(0, |outcome| outcome.score(Player::First).into());
        call(|py| {
            let score = self.game.bind(py).call_method1(intern!(py, "score"), (&state.object,))?;
            Ok(score.extract::<Option<i32>>()?.unwrap_or(by_default))
        })
    }
}

/// `all_moves`, `line`, `shortest` and `score`.
#[derive(FromPyObject)]
pub(crate) struct Asking(bool, bool, bool, bool);

/// A player's index, or 2 for a draw.
fn winner(outcome: Outcome) -> usize {
    outcome.winner().map_or(2, Player::index)
}

/// The fields of a solution. Each move is a place in the list that comes with it.
#[derive(Default, IntoPyObject)]
pub(crate) struct Answer {
    winner: usize,
    to_move: Option<usize>,
    best: Option<usize>,
    plies: Option<u32>,
    score: Option<i32>,
    moves: Option<Vec<(usize, usize)>>,
    line: Option<Vec<usize>>,
    nodes: u64,
    table_hits: u64,
    seconds: f64,
}

fn ask(
    rules: &Rules,
    asking: Asking,
    search: &Search,
    report: Py<PyAny>,
) -> pspace::Result<Answer> {
    let Asking(all_moves, line, shortest, score) = asking;
    let report =
        move |stats: solver_engine::Stats| call(|py| report.call1(py, (stats.nodes,)).map(drop));
    let (budget, start) = (search.budget.clone().on_progress(report), &rules.start);
    let table = Table::with_mib(search.memory.unwrap_or(Table::DEFAULT_MIB))?;
    let mut solver = Solver::plain(rules).table(&table).budget(budget.clone());
    let spend = |solver: &mut Solver<'_, Rules>| solver.set_budget(budget.after(solver.stats()));

    let found = solver.solve()?;
    let to_move = start.status.mover().filter(|_| rules.ending(start).is_none()).map(Player::index);
    let mut answer = Answer {
        winner: winner(found.outcome),
        best: found.best_move,
        to_move,
        ..Answer::default()
    };
    if shortest {
        spend(&mut solver);
        let found = solver.shortest(start)?;
        (answer.plies, answer.best) = (found.plies, found.best_move);
    }
    if score {
        spend(&mut solver);
        let found = solver.solve_score(start)?;
        (answer.score, answer.best) = (Some(found.score), found.best_move);
    }
    if all_moves {
        spend(&mut solver);
        let moves = solver.all_moves(start)?.into_iter();
        answer.moves = Some(moves.map(|(mv, outcome)| (mv, winner(outcome))).collect());
    }
    if line {
        spend(&mut solver);
        let find = if shortest { Solver::shortest_line } else { Solver::best_line };
        answer.line = Some(find(&mut solver, start)?);
    }
    let pspace::Work { nodes, table_hits, seconds, .. } = solver.stats().into();
    Ok(Answer { nodes, table_hits, seconds, ..answer })
}

/// Solves the position `start`. `report` hears the nodes now and then.
#[pyfunction]
pub(crate) fn solve_game<'py>(
    game: Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    asking: Asking,
    search: &Search,
    report: Py<PyAny>,
) -> PyResult<(Answer, Bound<'py, PyList>)> {
    let (moves, places) = (PyList::empty(game.py()), PyDict::new(game.py()).unbind());
    let start = state(&game, start, Player::First)?;
    let rules = Rules { game: game.unbind(), start, moves: moves.clone().unbind(), places };
    match panic::catch_unwind(AssertUnwindSafe(|| ask(&rules, asking, search, report))) {
        Ok(answer) => Ok((answer.map_err(Failure::from)?, moves)),
        Err(payload) => {
            Err(*payload.downcast().unwrap_or_else(|other| panic::resume_unwind(other)))
        }
    }
}
