//! One call of a solver: null-window tests, and the outcome and best move that they give.

use crate::{
    BudgetTracker, Error, Game, Guide, MoveList, Outcome, Player, Status,
    bounds::threshold_seen_by,
    search::{Answer, Context, StateTable, on_threads, outcome_by},
};

/// Threads start only for a search that outlasts this many nodes.
const NODES_ALONE: u64 = 4096;

/// One call of a solver's method.
pub(crate) struct Call<'a, G: Game, H> {
    pub game: &'a G,
    pub guide: &'a H,
    pub states: &'a StateTable<G::State>,
    pub context: Context<'a>,
    pub threads: usize,
}

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    pub(crate) fn tracker(&self) -> &BudgetTracker {
        self.context.tracker
    }

    /// Whether the first player's value is at least `threshold`; `None` if that takes a thread more
    /// than `allowance` nodes.
    pub(crate) fn test(
        &self,
        state: &G::State,
        threshold: i32,
        allowance: u64,
    ) -> Result<Option<Answer<G::Move>>, Error> {
        let attempt = |threads, allowance| {
            on_threads(self.context, threads, allowance, |search| {
                search.count_node()?;
                search.test(self.game, self.guide, self.states, state, threshold)
            })
        };
        if self.threads > 1 && allowance > NODES_ALONE {
            attempt(1, NODES_ALONE)?
                .map_or_else(|| attempt(self.threads, allowance), |a| Ok(Some(a)))
        } else {
            attempt(1, allowance)
        }
    }

    /// The outcome, and a best move if the search happened to play one.
    pub(crate) fn outcome(&self, state: &G::State) -> Result<(Outcome, Option<G::Move>), Error> {
        outcome_by(self.game, state, |threshold| {
            self.test(state, threshold, u64::MAX)?.ok_or(Error::NodeLimit)
        })
    }

    /// The outcome, and a best move unless the mover loses anyway.
    pub(crate) fn solve(&self, state: &G::State) -> Result<(Outcome, Option<G::Move>), Error> {
        let (outcome, cut) = self.outcome(state)?;
        let best_move = match self.game.status(state) {
            Status::Turn(mover) if cut.is_none() && outcome.score(mover) >= 0 => {
                Some(self.find_move(state, mover, outcome)?)
            }
            _ => cut,
        };
        Ok((outcome, best_move))
    }

    /// A best move, or in a lost position the guide's favourite; `None` at the end of the game.
    pub(crate) fn move_to_play(&self, state: &G::State) -> Result<Option<G::Move>, Error> {
        let Some(&any) = self.game.legal_moves(state).first() else { return Ok(None) };
        let best = self.solve(state)?.1;
        Ok(best.or_else(|| self.promising_moves(state).first().copied()).or(Some(any)))
    }

    pub(crate) fn promising_moves(&self, state: &G::State) -> Vec<G::Move> {
        let mut moves = MoveList::new();
        self.guide.moves(self.game, state, &mut moves);
        moves.into_vec()
    }

    /// A move that achieves an `outcome` known from the table, a lemma or a hand-over. One move
    /// usually has a short proof at hand, so all get a few nodes before any gets many.
    fn find_move(
        &self,
        state: &G::State,
        mover: Player,
        outcome: Outcome,
    ) -> Result<G::Move, Error> {
        let target = i32::from(outcome.score(mover));
        let threshold = threshold_seen_by(target, mover);
        let mut candidates = self.promising_moves(state);
        let mut allowance = 1_u64;
        while candidates.len() > 1 {
            let mut open = Vec::new();
            for (rank, &mv) in (0..).zip(&candidates) {
                let share = (allowance / (rank + 1)).max(1);
                match self.test(&self.game.apply(state, mv), threshold, share)? {
                    None => open.push(mv),
                    Some(answer) if answer.bounds.seen_by(mover).lower >= target => {
                        return Ok(mv);
                    }
                    Some(_) => {}
                }
            }
            candidates = open;
            allowance = allowance.saturating_mul(8);
        }
        candidates.pop().ok_or(Error::InconsistentGuide)
    }
}
