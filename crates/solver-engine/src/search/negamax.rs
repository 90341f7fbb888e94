//! Negamax with a null window, on a stack of its own, so that depth costs no call stack.

use super::{
    Answer, Goal, History, Interrupt, Reason, Search,
    move_order::Order,
    null_window::{Assessment, NullWindow},
    storage::Address,
    transposition_cutoffs::Preview,
};
use crate::{
    Effort, Fingerprint, Game, Guide, MoveList, Player, Previews, bounds::Bounds,
    budget::TOP_PLIES, parallel::Worker,
};

/// Searches until the test has its answer.
///
/// The loop is compiled for plain processors and for those with AVX2 and BMI2, and chosen at run
/// time. A game's methods get the same treatment wherever they are inlined into it. A debug build has
/// only the plain loop, which halves its compile time.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))
)]
pub(super) fn run<G: Game, H: Guide<G>, const VALUED: bool>(
    search: &mut Search<'_>,
    test: NullWindow<'_, G, H, VALUED>,
    history: &mut History<G::Move>,
    root: &G::State,
) -> Result<Answer<G::Move>, Interrupt> {
    Negamax {
        previews: Previews::new(search.context.entries, test.empty_key.clone()),
        base: search.depth,
        search,
        test,
        history,
        frames: Vec::with_capacity(8),
        moves: MoveList { stack: Vec::with_capacity(96), ..MoveList::new() },
        keys: Vec::new(),
        cut: None,
    }
    .run(root)
}

/// A position whose moves are being searched.
struct Frame<S> {
    state: S,
    mover: Player,
    address: Option<Address>,
    /// The worth to the mover of the moves searched so far.
    best: Bounds,
    /// Its moves are those from `first` to the top of the move stack.
    first: usize,
    next: usize,
    /// The number of open positions above it, in this game and those that handed over to it.
    depth: usize,
    nodes_before: u64,
    order: Order,
    /// With [`Order::Own`]: the number in the history of the move that led here.
    last: Option<u16>,
}

struct Negamax<'s, 't, 'a, G: Game, H, const VALUED: bool> {
    search: &'s mut Search<'a>,
    test: NullWindow<'t, G, H, VALUED>,
    history: &'s mut History<G::Move>,
    frames: Vec<Frame<G::State>>,
    moves: MoveList<G::Move>,
    /// The key after each move that was previewed. Indexed like `moves`, but may be shorter.
    keys: Vec<Option<Fingerprint>>,
    previews: Previews<'a, G::Move>,
    /// The move that caused a cut-off in the position that was left last.
    cut: Option<G::Move>,
    /// The number of open positions in the games that handed over to this one.
    base: usize,
}

impl<G: Game, H: Guide<G>, const VALUED: bool> Negamax<'_, '_, '_, G, H, VALUED> {
    #[inline(always)]
    fn run(mut self, root: &G::State) -> Result<Answer<G::Move>, Interrupt> {
        let (mut state, mut key) = (root.clone(), None);
        loop {
            let mut result = match self.enter(state, key) {
                Ok(result) => result,
                Err(interrupt) => self.recover(interrupt)?,
            };
            // Pass results up until a position has a move left to search.
            let frame = loop {
                let Some(frame) = self.frames.last_mut() else {
                    self.search.depth = self.base;
                    return Ok(Answer { bounds: result.unwrap_or(Bounds::UNKNOWN), cut: self.cut });
                };
                if let Some(bounds) = result {
                    frame.best = frame.best.max(bounds.seen_by(frame.mover));
                }
                let bounds = if frame.best.lower >= self.test.target(frame.mover) {
                    let tried = &self.moves.stack[frame.first..frame.next];
                    if frame.order == Order::Own {
                        let nodes = self.search.nodes - frame.nodes_before;
                        self.history.reward(frame.mover, frame.last, tried, nodes);
                    }
                    self.cut = tried.last().copied();
                    Bounds::at_least(frame.best.lower)
                } else if frame.next == self.moves.stack.len() {
                    self.cut = None;
                    frame.best
                } else {
                    break frame;
                };
                result = self.leave(bounds);
            };
            if self.search.worker.as_mut().is_some_and(Worker::begin_move) {
                let (moves, keys) = (&mut self.moves.stack, &mut self.keys);
                keys.resize(moves.len(), None);
                let rest = (&mut moves[frame.next..], &mut keys[frame.next..]);
                self.test.part_ways(self.search, &frame.state, rest);
            }
            if !VALUED && frame.depth < TOP_PLIES {
                let counts = [frame.next, self.moves.stack.len()].map(|end| end - frame.first);
                self.search.note_top_moves(frame.depth, counts);
            }
            key = self.keys.get_mut(frame.next).and_then(Option::take);
            state = self.test.game.apply(&frame.state, self.moves.stack[frame.next]);
            frame.next += 1;
            self.cut = None;
        }
    }

    /// Returns what settles `state` at once, or else opens a frame for it.
    #[inline(always)]
    fn enter(
        &mut self,
        state: G::State,
        key: Option<Fingerprint>,
    ) -> Result<Option<Bounds>, Interrupt> {
        // Whoever asked has counted the root.
        if !self.frames.is_empty() {
            self.search.count_node()?;
        }
        let ply = self.frames.len() as i32;
        let mover = match self.test.assess(&state, ply) {
            Assessment::Open(mover) => mover,
            Assessment::Settled(bounds) => return Ok(Some(bounds)),
        };
        let (effort, target) = (self.test.effort(&state), self.test.target(mover));
        let address = match key {
            Some(key) => Some(Address::Key(key)),
            None if effort == Effort::Trivial => None,
            None => Some(self.test.address(&state)),
        };
        if let Some(address) = address {
            let [bounds, _] = self.test.look_up(self.search, address, &state, ply);
            if self.frames.last().is_some_and(|parent| parent.order == Order::Rules) {
                self.history.count(1, bounds.settle(target).into());
            }
            if bounds.settle(target) {
                self.search.table_hits += 1;
                return Ok(Some(bounds.seen_by(mover)));
            }
        }

        let (nodes_before, first) = (self.search.nodes, self.moves.stack.len());
        let depth = self.base + self.frames.len();
        (self.moves.start, self.search.depth) = (first, depth);
        let (best, order) = match self.test.hand_over(self.search, &state, mover, ply)? {
            Some(bounds) => (bounds, Order::Guide),
            None => self.list_open_moves((&state, mover, ply), effort, address)?,
        };
        if self.moves.is_empty() {
            // Finding a cut-off one move ahead again costs less than an entry in an exact table.
            let address = address.filter(|_| order != Order::Own || self.cut.is_none());
            self.test.store(self.search, address, (&state, ply), best, nodes_before);
            return Ok(Some(best.seen_by(mover)));
        }

        if let Some(worker) = &mut self.search.worker {
            // Only outcomes under a key are in the table that workers watch for each other's results.
            let watched = address.and_then(Address::key).filter(|_| !VALUED);
            worker.open(address.map(Address::hint), watched.map(|key| (key, target)), mover);
        }
        let last = if order == Order::Own { self.last_move() } else { None };
        self.frames.push(Frame {
            state,
            mover,
            address,
            best,
            first,
            next: first,
            depth,
            nodes_before,
            order,
            last,
        });
        self.test
            .watch_depth(self.frames.iter().map(|frame| &frame.state), self.moves.stack.len())?;
        Ok(None)
    }

    /// Lists the moves that need searching, best first, and returns the worth of the others. If one
    /// is already known to be good enough, none is listed.
    #[inline(always)]
    fn list_open_moves(
        &mut self,
        node @ (state, mover, ply): (&G::State, Player, i32),
        effort: Effort,
        address: Option<Address>,
    ) -> Result<(Bounds, Order), Interrupt> {
        let NullWindow { game, guide, .. } = self.test;
        let (target, mut order) = (self.test.target(mover), Order::Guide);
        self.previews.list.clear();
        if !VALUED && effort == Effort::Heavy {
            guide.preview(game, state, &mut self.previews);
        }
        let has_no_preview = self.previews.list.is_empty();
        if has_no_preview {
            let worth = self.test.list_moves(state, mover, ply, &mut self.moves);
            order = self.choose_order();
            if self.moves.is_empty() || effort != Effort::Heavy && order != Order::Own {
                return Ok((worth, order));
            }
            let (moves, previews) = (&self.moves, &mut self.previews);
            let known = self.test.preview_by_playing(
                self.search,
                node,
                moves,
                (effort, order),
                previews,
            )?;
            if order == Order::Own {
                self.history.count(previews.list.len(), known);
            }
            self.moves.truncate(0);
        }

        if let Some((mv, bounds)) = self.previews.find(mover, target) {
            self.search.count_previewed(1);
            self.cut = Some(mv);
            return Ok((Bounds::at_least(bounds.lower), order));
        }
        let count = self.previews.list.len();
        // Where workers meet, they must all see how many of the first moves have failed.
        let worker = self.search.worker.as_ref().zip(address);
        let keeps_all = worker.is_some_and(|(worker, address)| worker.will_meet(address.hint()));
        let worth = if keeps_all { Bounds::WORST } else { self.previews.drop_known(target) };
        self.search.count_previewed(count - self.previews.list.len());
        if order == Order::Own {
            let last = self.last_move();
            self.history.sort(mover, last, &mut self.previews.list);
        }
        self.keys.resize(self.moves.start, None);
        if has_no_preview || self.previews.list.len() <= 1 {
            // They are in order already, or leave no choice.
            self.moves.extend(self.previews.list.iter().map(|preview| preview.mv));
            self.keys.extend(self.previews.list.iter().map(Preview::key));
        } else {
            guide.moves(game, state, &mut self.moves);
            self.previews.sift(&mut self.moves, &mut self.keys);
        }
        Ok((worth, order))
    }

    /// Who is to order the moves that have just been listed.
    #[inline(always)]
    fn choose_order(&mut self) -> Order {
        if matches!(self.test.goal(), Goal::Estimate(_)) {
            // Each deeper search has the last one's results to go by, which no guide has.
            return if self.moves.len() > 1 { Order::Own } else { Order::Guide };
        } else if !self.moves.is_unordered {
            return Order::Guide;
        }
        self.search.order_pays = self.history.order_pays(self.moves.len());
        if self.search.order_pays && self.moves.len() > 1 { Order::Own } else { Order::Rules }
    }

    /// The number in the history of the move that the top frame has just played.
    #[inline(always)]
    fn last_move(&mut self) -> Option<u16> {
        let frame = self.frames.last()?;
        self.history.number(frame.mover, self.moves.stack[frame.next - 1])
    }

    /// Closes the top frame with the mover's `bounds`, and returns them as the first player's.
    #[inline(always)]
    fn leave(&mut self, bounds: Bounds) -> Option<Bounds> {
        let &Frame { ref state, mover, address, first, nodes_before, .. } = self.frames.last()?;
        let ply = self.frames.len() - 1;
        self.test.store(self.search, address, (state, ply as i32), bounds, nodes_before);
        if let Some(worker) = &mut self.search.worker {
            worker.close(self.base + ply + 1);
            worker.settle(bounds, self.search.nodes - nodes_before);
            worker.close(self.base + ply);
        }
        self.moves.stack.truncate(first);
        self.keys.truncate(first);
        self.frames.truncate(ply);
        Some(bounds.seen_by(mover))
    }

    /// Drops the frames that another worker's result has made needless, if they are this game's.
    #[cold]
    fn recover(&mut self, interrupt: Interrupt) -> Result<Option<Bounds>, Interrupt> {
        match *interrupt.0 {
            Reason::Overtaken { depth, bounds } if depth >= self.base => {
                self.frames.truncate(depth - self.base + 1);
                Ok(self.leave(bounds))
            }
            _ => Err(interrupt),
        }
    }
}
