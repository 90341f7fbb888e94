//! What is known about Connect 4.

use std::{hash::Hasher, ops::RangeInclusive};

use solver_engine::{Effort, Guide, Key, MoveList, Outcome, Player};

use crate::rules::{BOARD, BOTTOM, Board, Connect4, DIRECTIONS, column, has_four};

/// Rows 1, 3 and 5, counted from 1.
const ODD_ROWS: u64 = BOTTOM * 0b01_0101;

const CENTRE_FIRST: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];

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

/// Whether one of the `safe` moves leaves the opponent with none.
#[inline(always)]
fn wins_in_three(board: Board, mut safe: u64) -> bool {
    while safe != 0 {
        let cell = safe & safe.wrapping_neg();
        let after = Board { own: board.theirs, theirs: board.own | cell };
        if safe_cells(after) == 0 {
            return true;
        }
        safe ^= cell;
    }
    false
}

/// The least and the greatest score of the mover, with an eye to whether it reaches `target`.
#[inline(always)]
fn mover_bounds(board: Board, target: i32) -> (i32, i32) {
    // The scores of a win with each player's next stone.
    let [own, theirs] = [board.own, board.theirs].map(|stones| 21 - stones.count_ones() as i32);
    let safe = safe_cells(board);
    if threats(board.own) & board.playable() != 0 {
        return (own, own);
    } else if safe == 0 {
        return (-theirs, -theirs);
    } else if target == own - 1 && own > 1 {
        return if wins_in_three(board, safe) { (target, target) } else { (-theirs, own - 2) };
    }
    let can_lose = target > 0 || has_four(board.theirs | board.empty());
    let most = match follow_up(board) {
        _ if target < 0 => own - 1,
        end if has_four(end.map_or(board.own | board.empty(), |end| end.own)) => own - 1,
        Some(end) if has_four(end.theirs) => -1,
        _ => 0,
    };
    (if can_lose { (1 - theirs).min(0) } else { 0 }, most)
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
        let own_threats = threats(board.own);
        let wins = own_threats & board.playable();
        let cells = if wins == 0 { safe_cells(*board) } else { wins };
        let dangers = threats(board.theirs) & board.empty();
        // Each entry is a rating, then the place in `CENTRE_FIRST` to break ties.
        let (mut sorted, mut count) = ([0; 7], 0);
        for (place, index) in (0..).zip(CENTRE_FIRST) {
            let cell = cells & column(index);
            if cell == 0 {
                continue;
            }
            let useful = threats(board.own | cell) & board.empty() & !cell & !(dangers << 1);
            let stacked = useful & useful >> 1;
            // A move under a threat of one's own lets the opponent take that cell.
            let spoils = own_threats & cell << 1 != 0;
            let rating =
                2 * i32::from(spoils) - (useful.count_ones() + stacked.count_ones()) as i32;
            let mut entry = 8 * rating + place;
            for earlier in &mut sorted[..count] {
                (*earlier, entry) = (entry.min(*earlier), entry.max(*earlier));
            }
            (sorted[count], count) = (entry, count + 1);
        }
        out.extend(sorted[..count].iter().map(|entry| CENTRE_FIRST[(entry & 7) as usize]));
    }

    #[inline(always)]
    fn score_bounds(&self, _: &Connect4, board: &Board, threshold: i32) -> RangeInclusive<i32> {
        let is_first = board.mover() == Player::First;
        let (least, most) = mover_bounds(*board, if is_first { threshold } else { 1 - threshold });
        if is_first { least..=most } else { -most..=-least }
    }

    /// Mirror images have the same score, and only moves that lose at once are left out.
    fn keeping_scores(&self) -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    fn effort(&self, _: &Connect4, _: &Board) -> Effort {
        Effort::Heavy
    }
}
