//! The order of moves where no guide gives one.
//!
//! First come moves that keep the turn, then those that an earlier test found good, then those that
//! the game's evaluation likes. Among equals, a move is better the fewer replies it leaves, since
//! that makes both a win more likely and its proof smaller. To that is added what the move has
//! achieved elsewhere, above all in answer to the same move: that finds pairings and follow-ups.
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
/// A move's merit stays within this size. It counts for a thirty-second of that in general, which is
/// one reply at most, and for a quarter in answer to the move just played.
const MAX_MERIT: i32 = 32 * REPLY;
const GENERAL_SCALE: i32 = 32;
const ANSWER_SCALE: i32 = 4;
/// Finding a move takes linear time, since moves can only be compared. A game with more has no history.
const MAX_MOVES: usize = 256;
/// Counting the replies to every move takes quadratic time, so a longer list keeps its order.
const MAX_TO_ORDER: usize = 512;
/// Ordering stops when the table answers more than about one move in three. The balance of the two
/// is kept within these bounds, so that it can turn again.
const KNOWN_WEIGHT: i32 = 3;
const BALANCE: (i32, i32) = (-1024, 1024);

/// Who puts a position's moves in order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Guide,
    /// The search, as this module describes.
    Own,
    /// Nobody, since it would not pay.
    Rules,
}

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
    /// For each player, the moves met so far in the order of the rules, each with its number.
    moves: [Vec<(M, u16)>; 2],
    /// By number: a move's own merit, and by number again, that of each answer to it.
    merits: Vec<(i32, Vec<i32>)>,
    /// Where the last move was found. The next of a list usually stands just after it.
    cursor: usize,
    /// Positive if the table has lately answered too many of the moves played.
    balance: i32,
}

impl<M> Default for History<M> {
    #[inline]
    fn default() -> Self {
        Self {
            moves: [Vec::new(), Vec::new()],
            merits: Vec::new(),
            cursor: 0,
            balance: BALANCE.0 / 8,
        }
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

    /// The number of a move, unless the game has too many.
    #[inline(always)]
    pub(super) fn number(&mut self, mover: Player, mv: M) -> Option<u16> {
        let moves = &mut self.moves[mover.index()];
        if moves.len() == MAX_MOVES {
            return None;
        }
        let cursor = self.cursor.min(moves.len());
        let is_it = |&(other, _): &(M, u16)| other == mv;
        let found = (moves[cursor..].iter().position(is_it).map(|place| cursor + place))
            .or_else(|| moves[..cursor].iter().position(is_it));
        if found.is_none() {
            moves.insert(cursor, (mv, self.merits.len() as u16));
            self.merits.push((0, Vec::new()));
        }
        let place = found.unwrap_or(cursor);
        self.cursor = place + 1;
        Some(moves[place].1)
    }

    /// Sorts the answers to the move with the number `last`. Ties keep the order of the rules.
    #[inline]
    pub(super) fn sort(
        &mut self,
        mover: Player,
        last: Option<u16>,
        previews: &mut [Preview<'_, M>],
    ) {
        for preview in previews.iter_mut() {
            let Some(number) = self.number(mover, preview.mv).map(usize::from) else { break };
            let answer = last.and_then(|last| self.merits[usize::from(last)].1.get(number));
            preview.promise +=
                self.merits[number].0 / GENERAL_SCALE + answer.unwrap_or(&0) / ANSWER_SCALE;
        }
        previews.sort_by_key(|preview| std::cmp::Reverse(preview.promise));
    }

    /// The last of the `tried` answers to `last` has caused a cut-off, after `nodes` in all.
    #[inline]
    pub(super) fn reward(&mut self, mover: Player, last: Option<u16>, tried: &[M], nodes: u64) {
        let bonus = 2 * (nodes / 2).max(1).ilog2() as i32;
        for (place, &mv) in (1..).zip(tried) {
            let Some(number) = self.number(mover, mv).map(usize::from) else { break };
            let change = if place == tried.len() { bonus } else { -bonus };
            // A merit grows more slowly as it nears its limit, so old lessons fade.
            let update = |merit: &mut i32| *merit += change - *merit * bonus / MAX_MERIT;
            update(&mut self.merits[number].0);
            if let Some(last) = last {
                let answers = &mut self.merits[usize::from(last)].1;
                answers.resize(answers.len().max(number + 1), 0);
                update(&mut answers[number]);
            }
        }
    }
}
