//! Retrograde analysis, for games in which positions repeat.
//!
//! It lists every reachable position, and works backwards from the endings. A position that this
//! never reaches is one in which neither player can force an end to their liking: a draw. No result
//! depends on the way to a position, so there is no graph-history problem.

use std::collections::VecDeque;

use ahash::RandomState;
use game_core::Lists;
use indexmap::IndexSet;

use crate::{
    BudgetTracker, Error, Game, MoveList, Outcome, Player, Status, Table, TooLarge,
    search::{Goal, value_at},
    transposition_table::{Loan, heap_bytes},
};

/// This much may be used whatever the size of the table.
const FREE_BYTES: usize = 16 << 20;
/// For a position's place in the set, its node, its two results and its part in the backward pass.
/// Vectors grow by doubling, so each byte is counted one and a half times.
const BYTES_PER_POSITION: usize = 64;
/// An edge is kept in both directions.
const BYTES_PER_EDGE: usize = 10;

/// The positions that one root leads to.
pub(crate) struct Graph<S> {
    states: IndexSet<S, RandomState>,
    /// For the states whose moves have been played, which come first.
    /// A status is `Over` if the mover has no move.
    statuses: Vec<Status>,
    children: Lists<u32>,
    /// By outcome and by score, once all is explored and they have been asked for.
    results: [Vec<Solved>; 2],
    loan: Loan,
    bytes: usize,
}

/// A position's value under best play, and the plies in which the player who is ahead secures it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Solved {
    pub value: i32,
    pub plies: u32,
}

impl<S: Clone + Eq + std::hash::Hash> Graph<S> {
    pub(crate) fn new(root: &S, table: &Table) -> Self {
        let mut states = IndexSet::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
        states.insert(root.clone());
        let (statuses, children, results) = Default::default();
        Self { states, statuses, children, results, loan: Loan::new(table), bytes: 0 }
    }

    fn is_complete(&self) -> bool {
        self.statuses.len() == self.states.len()
    }

    /// Whether it has the result of `state`.
    pub(crate) fn covers(&self, state: &S) -> bool {
        self.is_complete() && self.states.contains(state)
    }

    pub(crate) fn root(&self) -> &S {
        &self.states[0]
    }

    /// Plays about `allowance` more moves, breadth first, unless there are no more.
    pub(crate) fn explore<G: Game<State = S>>(
        &mut self,
        game: &G,
        tracker: &BudgetTracker,
        allowance: u64,
    ) -> Result<(), Error> {
        let (mut moves, mut spent) = (MoveList::new(), 0);
        while spent < allowance
            && let Some(state) = self.states.get_index(self.statuses.len()).cloned()
        {
            moves.truncate(0);
            let mut status = game.status(&state);
            if let Status::Turn(mover) = status {
                game.moves(&state, &mut moves);
                if moves.is_empty() {
                    status = Status::Over(game.stalemate(&state, mover));
                }
            }
            tracker.spend(moves.len() as u64)?;
            spent += moves.len() as u64;
            let bytes_each = (size_of::<S>() + BYTES_PER_POSITION) * 3 / 2 + heap_bytes(&state);
            let (positions, edges) = (self.states.len(), self.children.items().len());
            self.reserve(
                (positions + moves.len()) * bytes_each + (edges + moves.len()) * BYTES_PER_EDGE,
            )?;
            let index = |&mv: &G::Move| self.states.insert_full(game.apply(&state, mv)).0 as u32;
            self.children.push(moves.iter().map(index));
            self.statuses.push(status);
        }
        Ok(())
    }

    /// Makes sure that the graph may take `bytes` in all.
    fn reserve(&mut self, bytes: usize) -> Result<(), Error> {
        let more = bytes.saturating_sub(self.bytes + FREE_BYTES).next_multiple_of(1 << 20);
        // Indices have 32 bits.
        let fits = self.children.items().len() < 1 << 31 && self.loan.extend(more);
        self.bytes += if fits { more } else { 0 };
        let limit = if fits { usize::MAX } else { self.states.len() };
        TooLarge::check(
            "positions for the table's size in a game with repetition",
            self.states.len() + 1,
            limit,
        )
        .map_err(Error::MemoryLimit)
    }

    /// The result of a position that it covers. The value is a score if the goal is.
    pub(crate) fn solved<G: Game<State = S>>(&mut self, game: &G, goal: Goal, state: &S) -> Solved {
        let is_score = goal == Goal::Score;
        if self.results[usize::from(is_score)].is_empty() {
            self.results[usize::from(is_score)] = self.work_backwards(|state, outcome| {
                if is_score { game.score(state).max(-i32::MAX) } else { value_at(outcome, 0) }
            });
        }
        let index = self.states.get_index_of(state);
        index.map_or_else(Solved::default, |index| self.results[usize::from(is_score)][index])
    }

    /// Takes the endings by falling size of value, and for each value finds the positions from which
    /// the player whom it favours can force that ending or a better one.
    fn work_backwards(&self, value_of: impl Fn(&S, Outcome) -> i32) -> Vec<Solved> {
        let count = self.statuses.len();
        let parents = self.children.inverted(count, |&child| child as usize);
        let mut results = vec![Solved::default(); count];
        let mut endings = Vec::new();
        for (index, (&status, state)) in self.statuses.iter().zip(&self.states).enumerate() {
            if let Status::Over(outcome) = status {
                results[index].value = value_of(state, outcome);
                endings.push(index);
            }
        }
        endings.retain(|&index| results[index].value != 0);
        endings.sort_by_key(|&index| (-results[index].value.abs(), results[index].value));
        let values = Vec::from_iter(endings.iter().map(|&index| results[index].value));

        // A mover who is behind gives in only when every move has been shown to be no better.
        let mut escapes =
            Vec::from_iter(self.children.iter().map(|children| children.len() as u32));
        let mut endings = endings.into_iter();
        for equals in values.chunk_by(|a, b| a == b) {
            let ahead = Player::BOTH[usize::from(equals[0] < 0)];
            let mut queue = VecDeque::from_iter(endings.by_ref().take(equals.len()));
            while let Some(child) = queue.pop_front() {
                for &parent in &parents[child] {
                    let parent = parent as usize;
                    if results[parent].value != 0 {
                        continue;
                    }
                    if self.statuses[parent] != Status::Turn(ahead) {
                        escapes[parent] -= 1;
                        if escapes[parent] > 0 {
                            continue;
                        }
                    }
                    results[parent] = Solved { value: equals[0], plies: results[child].plies + 1 };
                    queue.push_back(parent);
                }
            }
        }
        results
    }
}
