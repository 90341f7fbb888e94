//! Iterative deepening: ever deeper estimates, of which the last that finished gives the move.

use super::{
    Call,
    value::{narrow, outwards_from},
};
use crate::{
    Error, Game, Guide, Player,
    bounds::{Bounds, threshold_seen_by},
    restricted::Restricted,
    search::{Goal, LEAST_WIN, Question, WIN},
};

const MAX_DEPTH: u16 = 4096;
/// Enough to find a result in the table, even behind a hand-over.
const NODES_TO_RECALL: u64 = 4;

/// The best move so far.
#[derive(Clone, Copy)]
pub(crate) struct Estimate<M> {
    pub mv: M,
    pub depth: u16,
    /// For the mover.
    pub value: i32,
}

impl<M> Estimate<M> {
    /// Whether the move is known to win and to make progress. A win that is longer than the depth may
    /// not be the shortest, and so may go in circles.
    pub(crate) fn is_won<G: Game>(&self) -> bool {
        self.value >= if G::ACYCLIC { LEAST_WIN } else { WIN - i32::from(self.depth) }
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.value <= -LEAST_WIN
    }
}

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    /// Improves on `best` until a win or loss is proved, or else fails when the budget ends.
    ///
    /// If the position `is_lost`, it looks for the longest defence.
    pub(crate) fn deepen(
        &self,
        state: &G::State,
        mover: Player,
        is_lost: bool,
        best: &mut Estimate<G::Move>,
    ) -> Result<(), Error> {
        if is_lost && self.guide.plies_left(self.game, state).is_some() {
            return Ok(());
        }
        let guide = match is_lost {
            true => Restricted::to_resistance(self.guide),
            false => Restricted::to_estimates(self.guide),
        };
        let mut moves = self
            .moves_for(if is_lost { Goal::Distance } else { Goal::Estimate(0) }, state)
            .into_vec();
        if !is_lost {
            self.drop_lost(state, mover, &mut moves)?;
        }
        let Some(&first) = moves.first() else {
            // Every move loses.
            best.value = -LEAST_WIN;
            return Ok(());
        };
        best.mv = first;
        for depth in 1..=MAX_DEPTH {
            let test = |after: &G::State, target| {
                let threshold = threshold_seen_by(target, mover);
                let question = Question { goal: Goal::Estimate(depth), threshold, ply: 1 };
                let attempt = self.search_with::<_, true>(&guide, after, question, u64::MAX)?;
                Ok(attempt.answer().ok_or(Error::NodeLimit)?.bounds.seen_by(mover))
            };
            let mut value = None;
            for place in 0..moves.len() {
                let (mv, mut bounds) = (moves[place], Bounds::UNKNOWN);
                let after = self.game.apply(state, mv);
                // The first move is valued, and each other only if it proves better.
                if let Some(value) = value {
                    bounds = Bounds::at_least(test(&after, value + 1)?.lower);
                    if bounds.lower <= value {
                        continue;
                    }
                    if best.value < LEAST_WIN {
                        best.mv = mv;
                    }
                    moves[..=place].rotate_right(1);
                }
                value =
                    Some(narrow(bounds, outwards_from(best.value), |target| test(&after, target))?);
            }
            let value = value.unwrap_or(0);
            // The table may have lost a win that an earlier search found.
            if value >= LEAST_WIN || best.value < LEAST_WIN {
                *best = Estimate { mv: moves[0], depth, value };
            }
            let is_done = match is_lost {
                true => moves.len() == 1 || WIN + value <= depth.into(),
                false => best.is_won::<G>() || best.is_lost(),
            };
            if is_done {
                break;
            }
        }
        Ok(())
    }

    /// Drops the moves that an exact search has already shown to lose.
    fn drop_lost(
        &self,
        state: &G::State,
        mover: Player,
        moves: &mut Vec<G::Move>,
    ) -> Result<(), Error> {
        let question =
            Question { goal: Goal::Outcome, threshold: threshold_seen_by(0, mover), ply: 1 };
        // That search took the moves in order, so only the first few can be known.
        let mut lost = 0;
        for &mv in moves.iter() {
            let answer =
                self.search(&self.game.apply(state, mv), question, NODES_TO_RECALL)?.answer();
            if answer.is_none_or(|answer| answer.bounds.seen_by(mover).upper >= 0) {
                break;
            }
            lost += 1;
        }
        moves.drain(..lost);
        Ok(())
    }
}
