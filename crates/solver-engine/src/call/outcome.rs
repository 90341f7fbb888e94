//! Who wins.

use super::Call;
use crate::{
    Effort, Error, Game, Guide, Outcome, Player,
    bounds::threshold_seen_by,
    search::{Answer, Attempt, Goal, Question, WIN, outcome_by},
};

/// The nodes of the first turns of the full search and of the search for short wins, and how much
/// longer each next turn is. The second starts with a fifth of the time, and its share falls.
const FULL_TURNS: (u64, u64) = (1024, 4);
const SHALLOW_TURNS: (u64, u64) = (256, 3);

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    /// The outcome, and a best move if the search happened to play one.
    pub(crate) fn outcome(&self, state: &G::State) -> Result<(Outcome, Option<G::Move>), Error> {
        let within = |allowance| {
            outcome_by(self.game, state, |threshold| {
                let question = Question { goal: Goal::Outcome, threshold, ply: 0 };
                self.test(state, question, allowance).map_err(Some)?.ok_or(None)
            })
        };
        // With no order to follow, a depth-first search can spend for ever below a poor first move
        // while a short win lies beside it. So it takes turns with a search for short wins.
        let (mut full, mut shallow, mut plies) = (FULL_TURNS.0, SHALLOW_TURNS.0, 1);
        let is_unordered = self.game.status(state).mover().is_some()
            && self.guide.effort(self.game, state) != Effort::Trivial
            && self.moves_for(Goal::Outcome, state).is_unordered;
        loop {
            match within(if is_unordered { full } else { u64::MAX }) {
                Ok(found) => return Ok(found),
                Err(Some(error)) => return Err(error),
                Err(None) => {}
            }
            if let Some(Answer { bounds, cut }) = self.short_win(state, &mut plies, shallow)? {
                return Ok((Outcome::from_sign(bounds.lower), cut));
            }
            full = full.saturating_mul(FULL_TURNS.1);
            shallow = shallow.saturating_mul(SHALLOW_TURNS.1);
        }
    }

    /// Looks for a win of either player within `plies` moves, then one more, and so on, until it has
    /// spent about `allowance` nodes.
    pub(super) fn short_win(
        &self,
        state: &G::State,
        plies: &mut i32,
        allowance: u64,
    ) -> Result<Option<Answer<G::Move>>, Error> {
        let limit = self.tracker().stats().nodes.saturating_add(allowance);
        loop {
            for winner in Player::BOTH {
                let threshold = threshold_seen_by(WIN - *plies, winner);
                let question = Question { goal: Goal::Distance, threshold, ply: 0 };
                let left = limit.saturating_sub(self.tracker().stats().nodes);
                let Attempt::Answered(answer) = self.search(state, question, left)? else {
                    return Ok(None);
                };
                if answer.bounds.seen_by(winner).lower > 0 {
                    return Ok(Some(answer));
                }
            }
            *plies += 1;
        }
    }
}
