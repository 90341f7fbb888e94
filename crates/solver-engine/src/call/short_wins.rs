//! Iterative deepening in search of a short win.
//!
//! With no order to follow, a depth-first search can spend for ever below a poor first move while a
//! short win lies beside it. So it pauses now and then for this.

use super::Call;
use crate::{
    Error, Game, Guide, Player,
    bounds::threshold_seen_by,
    search::{Answer, Goal, Question, WIN},
};

/// The first turn comes after so many nodes of the full search, and has so many of its own. From turn
/// to turn the first grows four times and the second three times, so the share of short wins falls.
const FIRST_DUE: u64 = 1024;
const FIRST_ALLOWANCE: u64 = 128;
/// A node whose moves are put in order takes about this many times as long as one whose are not.
const SLOWDOWN: u64 = 8;

pub(super) struct ShortWins<M> {
    /// The nodes of the full search at which the next turn is due.
    pub due: u64,
    allowance: u64,
    /// No win is shorter than this.
    plies: i32,
    pub found: Option<Answer<M>>,
}

impl<M: Copy> ShortWins<M> {
    pub(super) fn new() -> Self {
        Self { due: FIRST_DUE, allowance: FIRST_ALLOWANCE, plies: 1, found: None }
    }

    /// Returns when the next turn is due, or `None` once a win is found.
    pub(super) fn take_turn<G: Game<Move = M>>(
        &mut self,
        call: &Call<'_, G, impl Guide<G>>,
        state: &G::State,
        has_slow_nodes: bool,
    ) -> Result<Option<u64>, Error> {
        if call.moves_for(Goal::Outcome, state).is_unordered {
            let allowance = self.allowance / if has_slow_nodes { 1 } else { SLOWDOWN };
            self.deepen(&Call { threads: 1, ..*call }, state, allowance)?;
            self.due = self.due.saturating_mul(4);
            self.allowance = self.allowance.saturating_mul(3);
        } else {
            self.due = u64::MAX;
        }
        Ok(self.found.is_none().then_some(self.due))
    }

    /// Looks for a win of either player, one ply deeper each time, for about `allowance` nodes.
    pub(super) fn deepen<G: Game<Move = M>>(
        &mut self,
        call: &Call<'_, G, impl Guide<G>>,
        state: &G::State,
        allowance: u64,
    ) -> Result<Option<Answer<M>>, Error> {
        let limit = call.tracker().stats().nodes.saturating_add(allowance);
        loop {
            for winner in Player::BOTH {
                let threshold = threshold_seen_by(WIN - self.plies, winner);
                let question = Question { goal: Goal::Distance, threshold, ply: 0 };
                let left = limit.saturating_sub(call.tracker().stats().nodes);
                let Some(answer) = call.search(state, question, left)?.answer() else {
                    return Ok(None);
                };
                if answer.bounds.seen_by(winner).lower > 0 {
                    self.found = Some(answer);
                    return Ok(self.found);
                }
            }
            self.plies += 1;
        }
    }
}
