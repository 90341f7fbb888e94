//! One null-window test of one game: what the rules and the guide say of a position.

use std::collections::HashSet;

use ahash::RandomState;

use super::{
    Interrupt, Reason, Search,
    children::Child,
    goal::{Goal, LEAST_WIN, Question, WIN, value_at},
    storage::StateTables,
};
use crate::{
    Effort, Error, Game, Guide, Key, MoveList, Outcome, Player, Status, TooLarge,
    bounds::{Bounds, INFINITY, threshold_seen_by, win_threshold},
    transposition_table::visible_heap_bytes,
};

/// The line is searched for a repeated position at this depth, and whenever the depth has doubled.
const FIRST_CYCLE_CHECK: usize = 256;
const MAX_PLIES: usize = 1 << 22;
/// An estimate takes a win that a lemma gives to be this many plies long.
const PLIES_OF_A_LEMMA: i32 = 1 << 16;

/// What the rules and the guide say of a position without search.
pub(super) enum Assessment {
    Settled(Bounds),
    /// With the player to move.
    Open(Player),
}

/// A [`Question`] about one game. A `ply` counts moves from the question's position.
///
/// Without `VALUED` the goal is the outcome, and the code for the other goals is compiled away.
pub(super) struct NullWindow<'s, G: Game, H, const VALUED: bool> {
    pub game: &'s G,
    pub guide: &'s H,
    pub question: Question,
    pub empty_key: Key,
    pub states: &'s StateTables<G::State>,
    pub has_table: bool,
    /// Whether a misère game has handed over to this one, whose endings are then reversed.
    pub is_misere: bool,
    /// Scratch space, so that no node allocates.
    pub scratch: MoveList<G::Move>,
    pub children: Vec<Child<G::State>>,
    next_cycle_check: usize,
    /// For the states of the line, and again for the moves that wait on it.
    max_bytes: usize,
}

impl<'s, G: Game, H: Guide<G>, const VALUED: bool> NullWindow<'s, G, H, VALUED> {
    #[inline(always)]
    pub(super) fn new(
        search: &Search<'_>,
        game: &'s G,
        guide: &'s H,
        states: &'s StateTables<G::State>,
        question: Question,
    ) -> Self {
        let (bytes, is_misere) = (search.context.entries.bytes(), search.is_misere);
        let space = if is_misere { const { H::KEYS.within("misère") } } else { H::KEYS };
        Self {
            game,
            guide,
            question,
            empty_key: space.empty_key(search.context.solver),
            states,
            has_table: bytes > 0,
            is_misere,
            scratch: MoveList::new(),
            children: Vec::new(),
            next_cycle_check: FIRST_CYCLE_CHECK,
            max_bytes: search.line_bytes(),
        }
    }

    #[inline(always)]
    pub(super) fn goal(&self) -> Goal {
        if VALUED { self.question.goal } else { Goal::Outcome }
    }

    /// The value that `mover` must reach to have the question answered in their favour.
    #[inline(always)]
    pub(super) fn target(&self, mover: Player) -> i32 {
        threshold_seen_by(self.question.threshold, mover)
    }

    /// The value of a finished game.
    #[inline(always)]
    pub(super) fn ending(&self, state: &G::State, outcome: Outcome, ply: i32) -> Bounds {
        let bounds = match self.goal() {
            Goal::Outcome => Bounds::of(outcome),
            Goal::Score => Bounds::exactly(self.game.score(state).max(-INFINITY)),
            _ => Bounds::exactly(value_at(outcome, self.question.ply + ply)),
        };
        if self.is_misere { bounds.seen_by(Player::Second) } else { bounds }
    }

    #[inline(always)]
    pub(super) fn assess(&mut self, state: &G::State, ply: i32) -> Assessment {
        let mover = match self.game.status(state) {
            Status::Turn(mover) => mover,
            Status::Over(outcome) => return Assessment::Settled(self.ending(state, outcome, ply)),
        };
        let (threshold, depth) = (self.question.threshold, self.question.ply + ply);
        let bounds = match self.goal() {
            Goal::Outcome => {
                return self.lemmas(state).map_or(Assessment::Open(mover), Assessment::Settled);
            }
            Goal::Score => {
                let (lower, upper) =
                    self.guide.score_bounds(self.game, state, threshold).into_inner();
                Bounds { lower: lower.max(-INFINITY), upper: upper.max(-INFINITY) }
            }
            // The game lasts at least another ply, unless the mover has no move.
            Goal::Distance if Bounds::within(WIN - depth - 1).settle(threshold) => {
                match self.count_moves(state) {
                    0 => self.stalemate(state, mover, ply),
                    _ => Bounds::within(WIN - depth - 1),
                }
            }
            Goal::Distance => self.lemmas(state).unwrap_or(Bounds::UNKNOWN),
            Goal::Estimate(horizon) => match self.guide.decide(self.game, state) {
                Some(outcome) => Bounds::exactly(value_at(outcome, depth + PLIES_OF_A_LEMMA)),
                None if depth >= horizon.into() => {
                    Bounds::exactly(self.game.evaluate(state).clamp(1 - LEAST_WIN, LEAST_WIN - 1))
                }
                None => Bounds::UNKNOWN,
            },
        };
        if bounds.settle(threshold) { Assessment::Settled(bounds) } else { Assessment::Open(mover) }
    }

    /// What the guide knows of whether the player who needs a win has one.
    #[inline(always)]
    fn lemmas(&self, state: &G::State) -> Option<Bounds> {
        if self.is_misere {
            return None;
        }
        let prover =
            Player::BOTH[usize::from(self.question.threshold < win_threshold(Player::First))];
        match self.guide.decide(self.game, state) {
            Some(outcome) => Some(Bounds::of(outcome)),
            None if self.guide.cannot_win(self.game, state, prover) => {
                Some(Bounds::at_most(0).seen_by(prover))
            }
            None => None,
        }
    }

    /// The value of a position in which `mover` has no legal move.
    #[inline(always)]
    pub(super) fn stalemate(&self, state: &G::State, mover: Player, ply: i32) -> Bounds {
        self.ending(state, self.game.stalemate(state, mover), ply)
    }

    #[inline(always)]
    pub(super) fn count_moves(&mut self, state: &G::State) -> usize {
        self.scratch.truncate(0);
        self.game.moves(state, &mut self.scratch);
        self.scratch.len()
    }

    /// Lists the guide's moves, and returns the mover's value if the position needs none searched.
    #[inline(always)]
    pub(super) fn list_moves(
        &self,
        state: &G::State,
        mover: Player,
        ply: i32,
        out: &mut MoveList<G::Move>,
    ) -> Bounds {
        out.is_unordered = false;
        self.guide.moves(self.game, state, out);
        if !out.is_empty() {
            return Bounds::WORST;
        }
        // Either there is no legal move, or the guide has left all out because they lose.
        let is_lost = self.game.stalemate(state, mover) == Outcome::Win(mover.opponent());
        if !VALUED && is_lost && !self.is_misere {
            return Bounds::WORST;
        }
        self.game.moves(state, out);
        if out.is_empty() {
            self.stalemate(state, mover, ply).seen_by(mover)
        } else {
            Bounds::WORST
        }
    }

    #[inline(always)]
    pub(super) fn effort(&self, state: &G::State) -> Effort {
        if self.has_table { self.guide.effort(self.game, state) } else { Effort::Trivial }
    }

    /// Stops the search if the open `line` has a cycle, or if it or its `waiting` moves outgrow
    /// memory. A cycle makes the line grow without end, so looking now and then is enough.
    #[inline(always)]
    pub(super) fn watch_depth<'l>(
        &mut self,
        mut line: impl ExactSizeIterator<Item = &'l G::State> + DoubleEndedIterator,
        waiting: usize,
    ) -> Result<(), Interrupt>
    where
        G::State: 'l,
    {
        let check =
            |what, count, limit| TooLarge::check(what, count, limit).map_err(Error::MemoryLimit);
        check(
            "bytes of moves waiting to be searched",
            waiting * size_of::<G::Move>(),
            self.max_bytes,
        )?;
        let plies = line.len();
        if plies == self.next_cycle_check {
            std::hint::cold_path();
            let mut seen = HashSet::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
            // A state that hides its size is taken to share its memory with the one before.
            let each =
                line.next_back().filter(|&last| seen.insert(last)).and_then(visible_heap_bytes);
            if !self.goal().has_horizon() && !line.all(|state| seen.insert(state)) {
                return Err(Reason::Cycle.into());
            }
            let room = MAX_PLIES.min(self.max_bytes / each.unwrap_or(0).max(1));
            check("plies in a line of play", plies + 1, room)?;
            self.next_cycle_check = room.min(2 * plies);
        }
        Ok(())
    }
}
