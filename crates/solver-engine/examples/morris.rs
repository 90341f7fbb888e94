//! Three Men's Morris, in which play can go round for ever: `cargo run --example morris`.
//!
//! The players place three men each on a board of 3 by 3, and then slide one a turn along a line.
//! Three in a line win. The rules need no word about repetition: endless play is a draw.

use solver_engine::{Game, MoveList, Outcome, Player, Solver, Status};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

struct Morris;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board {
    points: [Option<Player>; 9],
    mover: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    /// `None` while men are being placed.
    from: Option<usize>,
    to: usize,
}

impl Game for Morris {
    type State = Board;
    type Move = Move;

    fn start(&self) -> Board {
        Board { points: [None; 9], mover: Player::First }
    }

    fn status(&self, board: &Board) -> Status {
        let last = board.mover.opponent();
        match LINES.iter().any(|line| line.iter().all(|&point| board.points[point] == Some(last))) {
            true => Status::Over(Outcome::Win(last)),
            false => Status::Turn(board.mover),
        }
    }

    fn moves(&self, board: &Board, out: &mut MoveList<Move>) {
        let is_own = |point: usize| board.points[point] == Some(board.mover);
        let is_free = |point: usize| board.points[point].is_none();
        if (0..9).filter(|&point| is_own(point)).count() < 3 {
            return out.extend((0..9).filter(|&to| is_free(to)).map(|to| Move { from: None, to }));
        }
        for (from, to) in LINES.into_iter().flat_map(|[a, b, c]| [(a, b), (b, a), (b, c), (c, b)]) {
            if is_own(from) && is_free(to) {
                out.push(Move { from: Some(from), to });
            }
        }
    }

    fn apply(&self, &Board { mut points, mover }: &Board, Move { from, to }: Move) -> Board {
        if let Some(from) = from {
            points[from] = None;
        }
        points[to] = Some(mover);
        Board { points, mover: mover.opponent() }
    }
}

fn main() -> Result<(), solver_engine::Error> {
    let mut solver = Solver::plain(&Morris);
    for mv in Morris.legal_moves(&Morris.start()) {
        let solution = solver.shortest(&Morris.apply(&Morris.start(), mv))?;
        match (solution.outcome.winner(), solution.plies) {
            (Some(winner), Some(plies)) => {
                println!("A man on point {}: {winner:?} wins in {plies} more moves", mv.to)
            }
            _ => println!("A man on point {}: a draw", mv.to),
        }
    }
    Ok(())
}

#[test]
fn every_position_agrees_with_minimax_and_a_fresh_solver_wins_the_won_ones() {
    let mut oracle = solver_engine::Oracle::new(&Morris);
    assert_eq!(oracle.outcome(&Morris.start()), Ok(Outcome::Win(Player::First)));
    let positions = Vec::from_iter(oracle.positions().map(|(&board, outcome)| (board, outcome)));
    assert_eq!(positions.len(), 5390);
    let (mut solver, table) = (Solver::plain(&Morris), solver_engine::Table::with_mib(1).unwrap());
    for (count, (board, outcome)) in positions.into_iter().enumerate() {
        let plies = oracle.plies(&board).unwrap();
        let solution = solver.shortest(&board).unwrap();
        assert_eq!((solution.outcome, solution.plies), (outcome, plies));
        if count % 16 == 0 && outcome == Outcome::Win(board.mover) && plies > Some(0) {
            let mv = Solver::plain(&Morris).table(&table).solve_from(&board).unwrap().best_move;
            let after = Morris.apply(&board, mv.unwrap());
            assert_eq!(oracle.outcome(&after), Ok(outcome));
            assert!(oracle.plies(&after).unwrap() < plies);
        }
    }
}
