//! The order of moves where no guide gives one.
//!
//! First come moves that keep the turn, then those that an earlier test found good, then those that
//! the game's evaluation likes. Among equals, a move is better the fewer replies it leaves, since
//! that makes both a win more likely and its proof smaller. History decides what is still close.
//!
//! In some games, such as Nim, nearly every move leads to a position that is already in the table.
//! No order can save much there, so the search stops paying for one.

use super::transposition_cutoffs::Preview;
use crate::{
    Player,
    bounds::{Bounds, INFINITY},
};

const EXTRA_TURN: i32 = 1 << 30;
const GOOD_BEFORE: i32 = 1 << 29;
/// For each unit of the evaluation, of which the first 2,047 count.
const EVALUATION: i32 = 1 << 17;
const REPLY: i32 = 1 << 9;
/// History is worth two replies at most. It is kept on a finer scale.
const MAX_MERIT: i32 = 2 * REPLY * MERIT_SCALE;
const MERIT_SCALE: i32 = 16;
/// Finding a move takes linear time, since moves can only be compared. A game with more has no history.
const MAX_MOVES: usize = 256;
/// Counting the replies to every move takes quadratic time, so a longer list keeps its order.
const MAX_TO_ORDER: usize = 512;
/// Ordering stops when the table answers more than about one move in three. The balance of the two
/// is kept within these bounds, so that it can turn again.
const KNOWN_WEIGHT: i32 = 3;
const BALANCE: (i32, i32) = (-1024, 1024);

/// How early to try a move that leaves the opponent so many `replies`, or `None` if it keeps the
/// turn. The table's `hint` and the `evaluation` are for the mover.
#[inline(always)]
pub(super) fn promise(replies: Option<usize>, hint: Bounds, evaluation: i32) -> i32 {
    replies.map_or(EXTRA_TURN, |count| -REPLY * count.min(1 << 16) as i32)
        + GOOD_BEFORE * i32::from(hint.lower > -INFINITY)
        + EVALUATION * evaluation.clamp(-2047, 2047)
}

/// The history heuristic: a move that has caused cut-offs elsewhere is likely to cause one here.
#[derive(Clone)]
pub(crate) struct History<M> {
    /// For each player, the moves met so far in the order of the rules, each with its merit.
    moves: [Vec<(M, i32)>; 2],
    /// Where the last move was found. The next of a list usually stands just after it.
    cursor: usize,
    /// Positive if the table has lately answered too many of the moves played.
    balance: i32,
}

impl<M> Default for History<M> {
    #[inline]
    fn default() -> Self {
        Self { moves: [Vec::new(), Vec::new()], cursor: 0, balance: BALANCE.0 / 8 }
    }
}

impl<M: Copy + Eq> History<M> {
    /// Counts moves that were `played`, of which the table answered the `known`.
    #[inline(always)]
    pub(super) fn count(&mut self, played: usize, known: usize) {
        let change = KNOWN_WEIGHT as i64 * known as i64 - played as i64;
        self.balance =
            (i64::from(self.balance) + change).clamp(BALANCE.0.into(), BALANCE.1.into()) as i32;
    }

    /// Whether to put a list of `count` moves in order.
    #[inline(always)]
    pub(super) fn order_pays(&self, count: usize) -> bool {
        self.balance <= 0 && count <= MAX_TO_ORDER
    }

    #[inline(always)]
    fn merit_mut(&mut self, mover: Player, mv: M) -> Option<&mut i32> {
        let moves = &mut self.moves[mover.index()];
        if moves.len() == MAX_MOVES {
            return None;
        }
        let cursor = self.cursor.min(moves.len());
        let is_it = |&(other, _): &(M, i32)| other == mv;
        let found = (moves[cursor..].iter().position(is_it).map(|place| cursor + place))
            .or_else(|| moves[..cursor].iter().position(is_it));
        if found.is_none() {
            moves.insert(cursor, (mv, 0));
        }
        let place = found.unwrap_or(cursor);
        self.cursor = place + 1;
        Some(&mut moves[place].1)
    }

    /// Sorts moves by their own promise and their history. Ties keep the order of the rules.
    #[inline(always)]
    pub(super) fn sort(&mut self, mover: Player, previews: &mut [Preview<'_, M>]) {
        for preview in previews.iter_mut() {
            let merit = self.merit_mut(mover, preview.mv).map_or(0, |merit| *merit);
            preview.promise = preview.promise.saturating_add(merit / MERIT_SCALE);
        }
        previews.sort_by_key(|preview| std::cmp::Reverse(preview.promise));
    }

    /// The last of the `tried` moves has caused a cut-off, after `nodes` in all.
    #[inline(always)]
    pub(super) fn reward(&mut self, mover: Player, tried: &[M], nodes: u64) {
        let bonus = 8 * (nodes / 2).max(1).ilog2() as i32;
        for (place, &mv) in (1..).zip(tried) {
            let change = if place == tried.len() { bonus } else { -bonus };
            if let Some(merit) = self.merit_mut(mover, mv) {
                // A merit grows more slowly as it nears its limit, so old lessons fade.
                *merit += change - *merit * change.abs() / MAX_MERIT;
            }
        }
    }
}
