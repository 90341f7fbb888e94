//! Depth costs no call stack, and a move costs what it changes. This test has a process to itself,
//! because it counts every allocation.

use solver_engine::{Game, MoveList, Outcome, Player, SharedVec, Solver, Status};

#[global_allocator]
static MEMORY: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const CELLS: usize = 1_000_000;
const PLIES: usize = 100_000;

/// The players paint cells all over the board in a fixed order, until they meet a painted one.
struct Trail;

fn cell(ply: usize) -> usize {
    ply % PLIES * 7919 % CELLS
}

impl Game for Trail {
    type State = (SharedVec<u8>, usize);
    type Move = u8;

    fn start(&self) -> Self::State {
        (std::iter::repeat_n(0, CELLS).collect(), 0)
    }
    fn status(&self, (_, ply): &Self::State) -> Status {
        Status::Turn(Player::BOTH[ply % 2])
    }
    fn moves(&self, (board, ply): &Self::State, out: &mut MoveList<u8>) {
        out.extend((board[cell(*ply)] == 0).then_some(1));
    }
    fn apply(&self, (board, ply): &Self::State, paint: u8) -> Self::State {
        let mut board = board.clone();
        board.set(cell(*ply), paint);
        (board, ply + 1)
    }
}

#[test]
fn a_million_cells_for_a_hundred_thousand_plies_fit_in_200_mib() {
    let table = solver_engine::Table::with_mib(16).unwrap();
    let solution = Solver::plain(&Trail).table(&table).solve().unwrap();
    assert_eq!(solution.outcome, Outcome::Win(Player::Second));
    // The look for a short win adds a few nodes.
    assert!((100_001..250_000).contains(&solution.stats.nodes));
    println!("peak: {:.0} MiB", MEMORY.peak_usage_as_mb());
    assert!(MEMORY.peak_usage() < 200 << 20);
}
