//! One call of a solver. Each question that users ask is a small driver over null-window tests.
//!
//! | File | Finds |
//! |---|---|
//! | `value.rs` | Outcomes, scores and distances |
//! | `short_wins.rs` | Wins that are near, beside a search with no guide |
//! | `best_move.rs` | A move that achieves a value |
//! | `deepening.rs` | A move by iterative deepening, where there is no time to solve |
//! | `repetition.rs`, `retrograde.rs` | The answer to a test that ran into a cycle |

mod best_move;
mod deepening;
mod repetition;
mod retrograde;
mod short_wins;
mod value;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
};

use crate::{
    BudgetTracker, Error, Game, Guide, MoveList,
    parallel::on_threads,
    restricted::Restricted,
    search::{Attempt, Context, Goal, History, Interlude, Question, StateTables},
};
pub(crate) use deepening::Estimate;
use retrograde::Graph;
use short_wins::ShortWins;

/// Threads start only for a search that outlasts this many nodes.
const NODES_ALONE: u64 = 4096;

/// What a solver keeps of one game from one call to the next, beside the shared table.
pub(crate) struct Notes<S, M> {
    pub states: StateTables<S>,
    /// For outcomes, and for the other goals.
    histories: [RefCell<History<M>>; 2],
    /// Whether a position has been seen to repeat, and whether that has been looked for.
    has_cycle: Cell<bool>,
    is_probed: Cell<bool>,
    graph: RefCell<Option<Graph<S>>>,
    /// The winning moves given so far, with the goal of each.
    advice: RefCell<HashMap<S, (M, Goal)>>,
}

impl<S, M> Default for Notes<S, M> {
    fn default() -> Self {
        let (states, histories, has_cycle, is_probed, graph, advice) = Default::default();
        Self { states, histories, has_cycle, is_probed, graph, advice }
    }
}

/// One call of a solver's method.
pub(crate) struct Call<'a, G: Game, H> {
    pub game: &'a G,
    pub guide: &'a H,
    pub notes: &'a Notes<G::State, G::Move>,
    pub context: Context<'a>,
    pub threads: usize,
}

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    pub(crate) fn tracker(&self) -> &BudgetTracker {
        self.context.tracker
    }

    /// The part of the guide that is right for a goal other than the outcome.
    pub(crate) fn guide_for(&self, goal: Goal) -> Restricted<'_, H> {
        match goal {
            Goal::Score => Restricted::to_scores(self.guide),
            Goal::Distance => Restricted::to_distances(self.guide),
            Goal::Outcome => Restricted::to_winners(self.guide),
            Goal::Estimate(_) => Restricted::to_estimates(self.guide),
        }
    }

    /// The moves that are worth searching for `goal`, and whether the guide has left their order open.
    pub(crate) fn moves_for(&self, goal: Goal, state: &G::State) -> MoveList<G::Move> {
        let mut moves = MoveList::new();
        self.guide_for(goal).moves(self.game, state, &mut moves);
        moves
    }

    /// One depth-first search, in which a thread may spend `allowance` nodes.
    fn search(
        &self,
        state: &G::State,
        question: Question,
        allowance: u64,
    ) -> Result<Attempt<G::Move>, Error> {
        match question.goal {
            Goal::Outcome => self.search_with::<_, false>(self.guide, state, question, allowance),
            goal => self.search_with::<_, true>(&self.guide_for(goal), state, question, allowance),
        }
    }

    fn search_with<K: Guide<G>, const VALUED: bool>(
        &self,
        guide: &K,
        state: &G::State,
        question: Question,
        allowance: u64,
    ) -> Result<Attempt<G::Move>, Error> {
        let (game, states) = (self.game, &self.notes.states);
        let (mut history, mut short_wins) =
            (self.notes.histories[usize::from(VALUED)].borrow_mut(), ShortWins::new());
        let mut attempt = |threads, allowance| {
            let due = if VALUED { u64::MAX } else { short_wins.due };
            let interlude =
                Interlude { due, run: &mut |is_slow| short_wins.take_turn(self, state, is_slow) };
            let attempt = on_threads(
                (self.context, self.context.peer.filter(|_| !VALUED)),
                threads,
                allowance,
                (&mut history, interlude),
                |search, history| {
                    search.count_node()?;
                    search.test::<G, K, VALUED>(game, guide, (states, history), state, question)
                },
            )?;
            Ok(short_wins.found.map_or(attempt, Attempt::Answered))
        };
        if self.threads > 1 && allowance > NODES_ALONE {
            match attempt(1, NODES_ALONE)? {
                Attempt::Unfinished => attempt(self.threads, allowance),
                finished => Ok(finished),
            }
        } else {
            attempt(1, allowance)
        }
    }
}
