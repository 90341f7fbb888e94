//! Depth-first negamax on a stack of its own, so that depth costs no call stack.

use ahash::RandomState;
use std::collections::HashSet;

use super::{Answer, Interrupt, Reason, Search};
use crate::{
    Effort, Error, Game, Guide, Key, MoveList, Outcome, Player, Status, bounds::Bounds,
    key::Fingerprint,
};

/// The line is searched for a repeated position at this depth, and whenever the depth has doubled.
const FIRST_CYCLE_CHECK: usize = 256;
const MOST_PLIES: usize = 1 << 22;

/// Searches until it is known whether `champion` wins.
///
/// The loop is compiled for plain processors and for those with AVX2 and BMI2, and chosen at run
/// time. A game's methods get the same treatment wherever they are inlined into it.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn ask<G: Game, H: Guide<G>>(
    search: &mut Search<'_>,
    game: &G,
    guide: &H,
    state: &G::State,
    champion: Player,
) -> Result<Answer<G::Move>, Interrupt> {
    DepthFirst::new(search, game, guide, champion).run(state)
}

/// A position whose moves are being searched.
struct Frame<S> {
    state: S,
    mover: Player,
    key: Option<Fingerprint>,
    /// The worth of the moves searched so far.
    best: Bounds,
    /// Its moves are those from `first` to the top of the move stack. Moves that were put off
    /// because a teammate had them stand again from `put_off`.
    first: usize,
    next: usize,
    put_off: usize,
    nodes_before: u64,
}

struct DepthFirst<'s, 'a, G: Game, H> {
    search: &'s mut Search<'a>,
    game: &'s G,
    guide: &'s H,
    champion: Player,
    empty_key: Key,
    frames: Vec<Frame<G::State>>,
    moves: MoveList<G::Move>,
    /// The number of open positions in the games that handed over to this one.
    base: usize,
    next_cycle_check: usize,
}

impl<'s, 'a, G: Game, H: Guide<G>> DepthFirst<'s, 'a, G, H> {
    fn new(search: &'s mut Search<'a>, game: &'s G, guide: &'s H, champion: Player) -> Self {
        Self {
            empty_key: H::KEYS.empty_key(search.context.solver),
            base: search.path.len(),
            search,
            game,
            guide,
            champion,
            frames: Vec::new(),
            moves: MoveList::new(),
            next_cycle_check: FIRST_CYCLE_CHECK,
        }
    }

    #[inline(always)]
    fn run(mut self, root: &G::State) -> Result<Answer<G::Move>, Interrupt> {
        let (mut state, mut may_put_off, mut cut) = (root.clone(), false, None);
        loop {
            let mut result = match self.enter(state, may_put_off) {
                Ok(result) => result,
                Err(interrupt) => self.recover(interrupt)?,
            };
            // Pass results up until a position has a move left to search.
            let frame = loop {
                let Some(frame) = self.frames.last_mut() else {
                    return Ok(Answer { bounds: result.unwrap_or(Bounds::UNKNOWN), cut });
                };
                frame.best = result.map_or(frame.best, |bounds| frame.best.or(bounds, frame.mover));
                let whatever_is_left = frame.best.or(Bounds::UNKNOWN, frame.mover);
                let bounds = if whatever_is_left.win_for(self.champion).is_some() {
                    cut = Some(self.moves.stack[frame.next - 1]);
                    whatever_is_left
                } else if frame.next == self.moves.stack.len() {
                    cut = None;
                    frame.best
                } else {
                    break frame;
                };
                result = Some(self.leave(bounds));
            };
            let mv = self.moves.stack[frame.next];
            // All threads search a first move together: it often makes the others needless.
            may_put_off = frame.first < frame.next && frame.next < frame.put_off;
            frame.next += 1;
            cut = None;
            state = self.game.apply(&frame.state, mv);
        }
    }

    /// Returns what settles `state` at once, or else opens a frame for it or puts it off.
    #[inline(always)]
    fn enter(&mut self, state: G::State, may_put_off: bool) -> Result<Option<Bounds>, Interrupt> {
        // Whoever asked has counted the root.
        if !self.frames.is_empty() {
            self.search.count_node()?;
        }
        let mover = match self.judge(&state) {
            Ok(mover) => mover,
            Err(bounds) => return Ok(Some(bounds)),
        };
        let effort = self.effort(&state);
        let key = (effort != Effort::Trivial).then(|| self.key(&state));
        if let Some(key) = key {
            let bounds = self.search.look_up(key, mover);
            if bounds.win_for(self.champion).is_some() {
                self.search.table_hits += 1;
                return Ok(Some(bounds));
            }
            if may_put_off && self.search.is_taken(key) {
                self.put_off();
                return Ok(None);
            }
        }
        let nodes_before = self.search.nodes;
        if let Some(outcome) = self.guide.hand_over(self.game, &state, self.search)? {
            let bounds = Bounds::exactly(outcome);
            self.remember(key, mover, bounds, nodes_before);
            return Ok(Some(bounds));
        }

        let first = self.moves.stack.len();
        self.moves.start = first;
        self.guide.moves(self.game, &state, &mut self.moves);
        if effort == Effort::Heavy
            && let Some(place) = self.settling_move(&state, mover)
        {
            self.moves[..=place].rotate_right(1);
        }
        self.search.open(key, mover, self.champion);
        let best = Bounds::exactly(Outcome::Win(mover.opponent()));
        let put_off = self.moves.stack.len();
        self.frames.push(Frame {
            state,
            mover,
            key,
            best,
            first,
            next: first,
            put_off,
            nodes_before,
        });
        if self.frames.len() == self.next_cycle_check {
            self.check_for_cycle()?;
        }
        Ok(None)
    }

    /// Closes the top frame.
    #[inline(always)]
    fn leave(&mut self, bounds: Bounds) -> Bounds {
        if let Some(&Frame { mover, key, first, nodes_before, .. }) = self.frames.last() {
            self.remember(key, mover, bounds, nodes_before);
            self.moves.stack.truncate(first);
            self.frames.truncate(self.frames.len() - 1);
            self.search.close(self.base + self.frames.len());
        }
        bounds
    }

    /// The player to move, unless the rules or the guide settle the position.
    #[inline(always)]
    fn judge(&self, state: &G::State) -> Result<Player, Bounds> {
        let mover = match self.game.status(state) {
            Status::Turn(mover) => mover,
            Status::Over(outcome) => return Err(Bounds::exactly(outcome)),
        };
        match self.guide.decide(self.game, state) {
            Some(outcome) => Err(Bounds::exactly(outcome)),
            None if self.guide.cannot_win(self.game, state, self.champion) => {
                Err(Bounds::no_win_for(self.champion))
            }
            None => Ok(mover),
        }
    }

    #[inline(always)]
    fn effort(&self, state: &G::State) -> Effort {
        if self.search.context.table.is_absent() {
            Effort::Trivial
        } else {
            self.guide.effort(self.game, state)
        }
    }

    #[inline(always)]
    fn key(&self, state: &G::State) -> Fingerprint {
        let mut key = self.empty_key.clone();
        self.guide.key(self.game, state, &mut key);
        key.fingerprint()
    }

    #[inline(always)]
    fn remember(
        &mut self,
        key: Option<Fingerprint>,
        mover: Player,
        bounds: Bounds,
        nodes_before: u64,
    ) {
        if let Some(key) = key {
            self.search.store(key, mover, bounds, self.search.nodes - nodes_before);
        }
    }

    /// The place of a move that is already known to settle `state`, if there is one. The
    /// keys of a batch are all made before any is looked up, so that their cache misses overlap.
    #[inline(always)]
    fn settling_move(&self, state: &G::State, mover: Player) -> Option<usize> {
        const BATCH: usize = 16;
        let wanted = Some(mover == self.champion);
        for (batch, moves) in self.moves.chunks(BATCH).enumerate() {
            let mut keys = [None; BATCH];
            for (index, &mv) in moves.iter().enumerate() {
                let child = self.game.apply(state, mv);
                match self.judge(&child) {
                    Err(bounds) if bounds.win_for(self.champion) == wanted => {
                        return Some(batch * BATCH + index);
                    }
                    Err(_) => {}
                    Ok(next) => {
                        let key = self.key(&child);
                        self.search.context.table.prefetch(key);
                        keys[index] = Some((key, next));
                    }
                }
            }
            for (index, key) in keys.into_iter().enumerate() {
                if let Some((key, next)) = key
                    && self.search.look_up(key, next).win_for(self.champion) == wanted
                {
                    return Some(batch * BATCH + index);
                }
            }
        }
        None
    }

    /// Moves the move just tried to the end of its list.
    fn put_off(&mut self) {
        if let Some(frame) = self.frames.last() {
            self.moves.push(self.moves.stack[frame.next - 1]);
        }
    }

    /// Drops the frames that a teammate's result has made needless, if they are this game's.
    #[cold]
    fn recover(&mut self, interrupt: Interrupt) -> Result<Option<Bounds>, Interrupt> {
        match *interrupt.0 {
            Reason::Overtaken { depth, bounds } if depth >= self.base => {
                self.frames.truncate(depth - self.base + 1);
                Ok(Some(self.leave(bounds)))
            }
            _ => Err(interrupt),
        }
    }

    #[cold]
    fn check_for_cycle(&mut self) -> Result<(), Error> {
        let mut seen = HashSet::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
        if !self.frames.iter().all(|frame| seen.insert(&frame.state)) {
            return Err(Error::Cycle);
        }
        if self.frames.len() >= MOST_PLIES {
            return Err(Error::TooLarge { what: "the length of a play", limit: MOST_PLIES as u64 });
        }
        self.next_cycle_check *= 2;
        Ok(())
    }
}
