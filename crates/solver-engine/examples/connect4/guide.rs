//! What is known about Connect 4.

use std::hash::Hasher;

use solver_engine::{Effort, Guide, Key, MoveList, Outcome, Player};

use crate::rules::{BOARD, BOTTOM, Board, Connect4, DIRECTIONS, column, has_four};

/// Rows 1, 3 and 5, counted from 1.
const ODD_ROWS: u64 = BOTTOM * 0b01_0101;

/// The cells that would complete a four.
#[inline(always)]
fn threats(stones: u64) -> u64 {
    let mut cells = 0;
    for step in DIRECTIONS {
        let (before, after) = (stones << step, stones >> step);
        cells |= before & before << step & (before << (2 * step) | after);
        cells |= after & after >> step & (after >> (2 * step) | before);
    }
    cells & BOARD
}

/// The moves that do not let the opponent win at once.
#[inline(always)]
fn safe_cells(board: Board) -> u64 {
    let dangers = threats(board.theirs) & board.empty();
    let cells = match board.playable() & dangers {
        0 => board.playable(),
        forced if forced.is_power_of_two() => forced,
        _ => 0,
    };
    cells & !(dangers >> 1)
}

/// Suppose the opponent answers each move in the same column, which pairs the empty cells from the
/// top down, and pairs the cells left over at the bottom of columns among themselves. Then the mover
/// gets at most these cells, and the opponent at least the rest, if the number of empty cells is
/// even. If it is odd, the mover takes the last left-over cell unanswered, and the pairing is lost.
#[inline(always)]
fn follow_up(board: Board) -> Option<Board> {
    let reachable = board.empty() & ODD_ROWS | board.playable();
    let claimed =
        Board { own: board.own | reachable, theirs: board.theirs | board.empty() & !reachable };
    board.empty().count_ones().is_multiple_of(2).then_some(claimed)
}

pub(crate) struct Connect4Guide;

impl Guide<Connect4> for Connect4Guide {
    /// The board or its mirror image. The bit above each column tells empty cells from the opponent's.
    #[inline(always)]
    fn key(&self, _: &Connect4, board: &Board, key: &mut Key) {
        let code = board.own | ((board.own | board.theirs) + BOTTOM);
        key.write_u64(code.min(code.swap_bytes() >> 8));
    }

    #[inline(always)]
    fn decide(&self, _: &Connect4, board: &Board) -> Option<Outcome> {
        let (playable, safe) = (board.playable(), safe_cells(*board));
        if threats(board.own) & playable != 0 {
            return Some(Outcome::Win(board.mover()));
        }
        if safe == 0
            || follow_up(*board).is_some_and(|end| !has_four(end.own) && has_four(end.theirs))
        {
            return Some(Outcome::Win(board.mover().opponent()));
        }
        None
    }

    #[inline(always)]
    fn cannot_win(&self, _: &Connect4, board: &Board, player: Player) -> bool {
        if player == board.mover() {
            !has_four(follow_up(*board).map_or(board.own | board.empty(), |end| end.own))
        } else {
            !has_four(board.theirs | board.empty())
        }
    }

    /// Moves that make the most threats come first, then central ones.
    #[inline(always)]
    fn moves(&self, _: &Connect4, board: &Board, out: &mut MoveList<u8>) {
        let wins = threats(board.own) & board.playable();
        let cells = if wins == 0 { safe_cells(*board) } else { wins };
        let dangers = threats(board.theirs) & board.empty();
        out.extend([3, 2, 4, 1, 5, 0, 6].into_iter().filter(|&index| cells & column(index) != 0));
        out.sort_by_key(|&index| {
            let cell = cells & column(index);
            let made = threats(board.own | cell) & board.empty() & !cell;
            let useful = made & !(dangers << 1);
            // A move under a threat of one's own lets the opponent take that cell.
            let spoils = threats(board.own) & cell << 1 != 0;
            let stacked = useful & useful >> 1;
            2 * i32::from(spoils) - (useful.count_ones() + stacked.count_ones()) as i32
        });
    }

    fn effort(&self, _: &Connect4, _: &Board) -> Effort {
        Effort::Heavy
    }
}
