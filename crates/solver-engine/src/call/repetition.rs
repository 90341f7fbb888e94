//! Games in which positions repeat.
//!
//! A depth-first search stores only results that it has proved by finite play, so they hold in any
//! game. If it runs into a cycle instead, it stops, and retrograde analysis takes over.

use std::cell::RefMut;

use ahash::RandomState;
use indexmap::{IndexMap, map::Entry};

use super::{Call, ShortWins, retrograde::Graph};
use crate::{
    Error, Game, Guide, MoveList, Outcome, Player,
    bounds::Bounds,
    search::{Answer, Attempt, Goal, Question, value_at},
    transposition_table::heap_bytes,
};

/// The nodes of the first turn of retrograde analysis. Turns double.
const FIRST_TURN: u64 = 1024;
/// Once the positions have filled the memory, a search for a win gets this many turns more.
const LAST_TURNS: u32 = 4;
/// Before its first winning move, a solver plays this many moves in search of a cycle, and one more
/// for so many nodes of the search.
const PROBE_STEPS: u64 = 8192;
const NODES_PER_STEP: u64 = 32;
/// The positions of that walk, and those of the moves given, may each take this much memory.
const ADVICE_BYTES: usize = 8 << 20;
const STEPS_BETWEEN_POLLS: u64 = 32;

impl<G: Game, H: Guide<G>> Call<'_, G, H> {
    /// Answers a question.
    pub(super) fn settle(
        &self,
        state: &G::State,
        question: Question,
    ) -> Result<Answer<G::Move>, Error> {
        self.test(state, question, u64::MAX)?.ok_or(Error::NodeLimit)
    }

    /// Answers a question, unless that takes a thread much more than `allowance` nodes.
    pub(super) fn test(
        &self,
        state: &G::State,
        question: Question,
        allowance: u64,
    ) -> Result<Option<Answer<G::Move>>, Error> {
        if let Some(answer) = self.read_graph(state, question) {
            return Ok(Some(answer));
        }
        if !(self.has_cycle() && question.goal == Goal::Distance) {
            match self.search(state, question, allowance)? {
                Attempt::Answered(answer) => return Ok(Some(answer)),
                Attempt::Unfinished => return Ok(None),
                Attempt::Cycle => self.note_cycle(),
            }
        }
        // The graph may be too large while a win is near, so a search to a fixed depth takes turns.
        let (mut turn, mut short_wins, mut failures) =
            (FIRST_TURN.min(allowance), ShortWins::new(), 0);
        loop {
            match self.explore(state, turn) {
                Err(Error::MemoryLimit(_)) if question.goal == Goal::Distance => {}
                Err(Error::MemoryLimit(_))
                    if question.goal == Goal::Outcome && failures < LAST_TURNS =>
                {
                    failures += 1;
                }
                other => other?,
            }
            let answer = match (self.read_graph(state, question), question.goal) {
                (None, Goal::Outcome) => short_wins.deepen(self, state, turn / 4)?,
                (None, Goal::Distance) => self.search(state, question, turn)?.answer(),
                (answer, _) => answer,
            };
            if answer.is_some() || turn >= allowance {
                return Ok(answer);
            }
            turn = turn.saturating_mul(2);
        }
    }

    pub(crate) fn has_cycle(&self) -> bool {
        self.notes.has_cycle.get()
    }

    pub(crate) fn note_cycle(&self) {
        self.notes.has_cycle.set(true);
    }

    /// Lists more of the positions that `state` leads to.
    fn explore(&self, state: &G::State, allowance: u64) -> Result<(), Error> {
        let mut graph = self.notes.graph.borrow_mut();
        graph.take_if(|graph| graph.root() != state && !graph.covers(state));
        let graph = graph.get_or_insert_with(|| Graph::new(state, self.context.table));
        graph.explore(self.game, self.tracker(), allowance)
    }

    fn graph_with(&self, state: &G::State) -> Option<RefMut<'_, Graph<G::State>>> {
        let graph = self.notes.graph.borrow_mut();
        RefMut::filter_map(graph, |graph| graph.as_mut().filter(|graph| graph.covers(state))).ok()
    }

    fn read_graph(&self, state: &G::State, question: Question) -> Option<Answer<G::Move>> {
        let solved = self.graph_with(state)?.solved(self.game, question.goal, state);
        let value = match question.goal {
            Goal::Score => solved.value,
            _ => value_at(Outcome::from_sign(solved.value), question.ply + solved.plies as i32),
        };
        Some(Answer { bounds: Bounds::exactly(value), cut: None })
    }

    /// `mv`, which keeps `mover` ahead, or another best move if play might otherwise go in circles.
    ///
    /// Where positions repeat, only the quickest move is sure to make progress. That costs more to
    /// find, so it is given only once a cycle has been seen: by the search, by a short probe, or
    /// among the moves given before.
    pub(crate) fn with_progress(
        &self,
        goal: Goal,
        state: &G::State,
        mover: Player,
        mv: G::Move,
    ) -> Result<G::Move, Error> {
        if self.guide.plies_left(self.game, state).is_some() {
            return Ok(mv);
        }
        if !G::ACYCLIC && !self.has_cycle() {
            let advised = |state: &G::State| {
                let advice = self.notes.advice.borrow().get(state).copied();
                advice.filter(|&(_, of)| of == goal).map(|(mv, _)| mv)
            };
            let as_advised = |state: &G::State, out: &mut MoveList<G::Move>| match self
                .game
                .status(state)
                .mover()
            {
                Some(player) if player == mover => out.extend(advised(state)),
                _ => self.game.moves(state, out),
            };
            let (earlier, nodes) = (advised(state), self.tracker().stats().nodes);
            let has_cycle = match earlier {
                Some(_) => self.finds_cycle(state, as_advised, u64::MAX)?,
                None if self.notes.is_probed.replace(true) => false,
                None => self.finds_cycle(
                    state,
                    |state, out| self.game.moves(state, out),
                    PROBE_STEPS + nodes / NODES_PER_STEP,
                )?,
            };
            if !has_cycle {
                let mv = earlier.unwrap_or(mv);
                let mut advice = self.notes.advice.borrow_mut();
                if advice.len() * (size_of_val(state) + heap_bytes(state)) > ADVICE_BYTES {
                    advice.clear();
                }
                advice.insert(state.clone(), (mv, goal));
                return Ok(mv);
            }
            self.note_cycle();
        }
        if !self.has_cycle() {
            Ok(mv)
        } else if goal == Goal::Outcome {
            self.move_lasting(state, mover, (mover, self.plies(state, mover)?))
        } else {
            self.explore(state, u64::MAX)?;
            let mut graph = self.graph_with(state).ok_or(Error::NodeLimit)?;
            let rank = |&mv: &G::Move| {
                let solved = graph.solved(self.game, goal, &self.game.apply(state, mv));
                (Bounds::exactly(-solved.value).seen_by(mover).lower, solved.plies)
            };
            self.game.legal_moves(state).into_iter().min_by_key(rank).ok_or(Error::GameOver)
        }
    }

    /// Whether a depth-first walk of at most `steps` moves from `root` comes back to its own line.
    fn finds_cycle(
        &self,
        root: &G::State,
        moves_of: impl Fn(&G::State, &mut MoveList<G::Move>),
        steps: u64,
    ) -> Result<bool, Error> {
        let room = ADVICE_BYTES / (size_of_val(root) + heap_bytes(root) + size_of::<[usize; 4]>());
        let hasher = RandomState::with_seeds(0, 1, 2, 3);
        let mut is_on_line = IndexMap::with_hasher(hasher);
        // Each position on the line has its index, and where its moves begin on their stack.
        let (mut line, mut moves, mut state) = (Vec::new(), MoveList::new(), root.clone());
        for step in 1..=steps {
            match is_on_line.entry(state) {
                Entry::Occupied(entry) if *entry.get() => return Ok(true),
                Entry::Vacant(entry) if entry.index() >= room => break,
                Entry::Vacant(entry) if self.game.status(entry.key()).mover().is_some() => {
                    moves.start = moves.stack.len();
                    moves_of(entry.key(), &mut moves);
                    line.push((entry.index(), moves.start));
                    entry.insert(true);
                }
                _ => {}
            }
            while let Some((index, _)) = line.pop_if(|(_, start)| *start == moves.stack.len()) {
                is_on_line[index] = false;
            }
            let last = line.last().and_then(|&(index, _)| is_on_line.get_index(index));
            let Some(((parent, _), mv)) = last.zip(moves.stack.pop()) else { break };
            state = self.game.apply(parent, mv);
            if step.is_multiple_of(STEPS_BETWEEN_POLLS) {
                self.tracker().spend(0)?;
            }
        }
        Ok(false)
    }
}
