//! Depth-first negamax on a stack of its own, so that depth costs no call stack.

use super::{
    Answer, Interrupt, Reason, Search,
    inquiry::{Inquiry, Verdict},
    look_ahead::Preview,
};
use crate::{
    Effort, Fingerprint, Game, Guide, MoveList, Outcome, Player, Previews, bounds::Bounds,
};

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
    let (inquiry, base) = (Inquiry::new(search, game, guide, champion), search.path.len());
    let previews = Previews::new(search.context.table, inquiry.empty_key.clone());
    DepthFirst {
        search,
        inquiry,
        frames: Vec::with_capacity(8),
        moves: MoveList { stack: Vec::with_capacity(96), start: 0 },
        keys: Vec::new(),
        previews,
        cut: None,
        base,
    }
    .run(state)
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
    /// Threads part ways only over this many last moves, and never over the first.
    shared: usize,
    nodes_before: u64,
}

impl<S> Frame<S> {
    /// A move is put off at most once, and only if it is among the shared.
    #[inline(always)]
    fn may_put_off_next(&self) -> bool {
        let moves_left = self.put_off.saturating_sub(self.next);
        self.first < self.next && (1..=self.shared).contains(&moves_left)
    }
}

struct DepthFirst<'s, 'a, G: Game, H> {
    search: &'s mut Search<'a>,
    inquiry: Inquiry<'s, G, H>,
    frames: Vec<Frame<G::State>>,
    moves: MoveList<G::Move>,
    /// The key after each move that was looked ahead. Indexed like `moves`, but may be shorter.
    keys: Vec<Option<Fingerprint>>,
    previews: Previews<'a, G::Move>,
    /// The move that settled the position last left in its mover's favour.
    cut: Option<G::Move>,
    /// The number of open positions in the games that handed over to this one.
    base: usize,
}

impl<G: Game, H: Guide<G>> DepthFirst<'_, '_, G, H> {
    #[inline(always)]
    fn run(mut self, root: &G::State) -> Result<Answer<G::Move>, Interrupt> {
        let (mut state, mut key, mut may_put_off) = (root.clone(), None, false);
        loop {
            let mut result = match self.enter(state, key, may_put_off) {
                Ok(result) => result,
                Err(interrupt) => self.recover(interrupt)?,
            };
            // Pass results up until a position has a move left to search.
            let frame = loop {
                let Some(frame) = self.frames.last_mut() else {
                    return Ok(Answer { bounds: result.unwrap_or(Bounds::UNKNOWN), cut: self.cut });
                };
                frame.best = result.map_or(frame.best, |bounds| frame.best.or(bounds, frame.mover));
                let bounds = if self.inquiry.satisfies(frame.mover, frame.best) {
                    self.cut = Some(self.moves.stack[frame.next - 1]);
                    frame.best.or(Bounds::UNKNOWN, frame.mover)
                } else if frame.next == self.moves.stack.len() {
                    self.cut = None;
                    frame.best
                } else {
                    break frame;
                };
                result = Some(self.leave(bounds));
            };
            may_put_off = frame.may_put_off_next();
            key = self.keys.get_mut(frame.next).and_then(Option::take);
            state = self.inquiry.game.apply(&frame.state, self.moves.stack[frame.next]);
            frame.next += 1;
            self.cut = None;
        }
    }

    /// Returns what settles `state` at once, or else opens a frame for it or puts it off.
    #[inline(always)]
    fn enter(
        &mut self,
        state: G::State,
        key: Option<Fingerprint>,
        may_put_off: bool,
    ) -> Result<Option<Bounds>, Interrupt> {
        let Inquiry { game, guide, champion, .. } = self.inquiry;
        // Whoever asked has counted the root.
        if !self.frames.is_empty() {
            self.search.count_node()?;
        }
        let mover = match self.inquiry.judge(&state) {
            Verdict::Open(mover) => mover,
            Verdict::Settled(bounds) => return Ok(Some(bounds)),
        };
        let effort = self.inquiry.effort(&state);
        let key = if key.is_some() || effort == Effort::Trivial {
            key
        } else {
            Some(self.inquiry.key(&state))
        };
        if let Some(key) = key {
            let bounds = self.search.look_up(key, mover);
            if bounds.settle(champion) {
                self.search.table_hits += 1;
                return Ok(Some(bounds));
            }
            if may_put_off && self.search.is_taken(key) {
                self.put_off();
                return Ok(None);
            }
        }
        let nodes_before = self.search.nodes;
        if let Some(outcome) = guide.hand_over(game, &state, self.search)? {
            self.search.store(key, mover, Bounds::exactly(outcome), nodes_before);
            return Ok(Some(Bounds::exactly(outcome)));
        }

        let first = self.moves.stack.len();
        self.moves.start = first;
        let best = if effort == Effort::Heavy {
            self.look_ahead(&state, mover)
        } else {
            guide.moves(game, &state, &mut self.moves);
            Bounds::exactly(Outcome::Win(mover.opponent()))
        };
        if self.inquiry.satisfies(mover, best) {
            let bounds = best.or(Bounds::UNKNOWN, mover);
            self.search.store(key, mover, bounds, nodes_before);
            return Ok(Some(bounds));
        }

        let shared = self.search.moves_to_share(self.moves.len());
        self.search.open(key, mover, champion);
        let put_off = self.moves.stack.len();
        self.frames.push(Frame {
            state,
            mover,
            key,
            best,
            first,
            next: first,
            put_off,
            shared,
            nodes_before,
        });
        self.inquiry.watch_depth(self.frames.iter().map(|frame| &frame.state), put_off)?;
        Ok(None)
    }

    /// Returns the worth of a move that is already known to satisfy `mover`. If there is none,
    /// lists the moves that are not known to fail, and returns the worth of those that are.
    #[inline(always)]
    fn look_ahead(&mut self, state: &G::State, mover: Player) -> Bounds {
        let Inquiry { game, guide, champion, .. } = self.inquiry;
        let previews = &mut self.previews;
        previews.list.clear();
        guide.preview(game, state, previews);
        let has_no_preview = previews.list.is_empty();
        if has_no_preview {
            guide.moves(game, state, &mut self.moves);
            previews.play(&self.inquiry, state, &self.moves);
            self.moves.truncate(0);
        }
        if let Some((mv, bounds)) = previews.find(champion, mover == champion) {
            self.search.count_foreseen(1);
            self.cut = Some(mv);
            return bounds;
        }
        let count = previews.list.len();
        let worth = previews.drop_known(mover, champion);
        self.search.count_foreseen(count - previews.list.len());
        self.keys.resize(self.moves.start, None);
        if has_no_preview || previews.list.len() <= 1 {
            // They are in the guide's order already, or leave no choice.
            self.moves.extend(previews.list.iter().map(|preview| preview.mv));
            self.keys.extend(previews.list.iter().map(Preview::key));
        } else {
            guide.moves(game, state, &mut self.moves);
            previews.sift(&mut self.moves, &mut self.keys);
        }
        worth
    }

    /// Closes the top frame.
    #[inline(always)]
    fn leave(&mut self, bounds: Bounds) -> Bounds {
        if let Some(&Frame { mover, key, first, nodes_before, .. }) = self.frames.last() {
            self.search.store(key, mover, bounds, nodes_before);
            self.moves.stack.truncate(first);
            self.keys.truncate(first);
            self.frames.truncate(self.frames.len() - 1);
            self.search.close(self.base + self.frames.len());
        }
        bounds
    }

    /// Repeats the move just tried at the end of its list.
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
}
