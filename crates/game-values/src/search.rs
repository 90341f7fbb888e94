//! The value of a position, by a depth-first visit of all its followers on a stack of its own.
//!
//! There are no cut-offs, so threads need no plan. Each starts from the root, takes the moves in
//! another order, and finds in the shared table what the others have done.

use std::{
    panic,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

use solver_engine::{Fingerprint, heap_bytes};

use crate::{
    Error, Key, MoveList, Partisan, Player, Result,
    store::{Form, Map, Share, hash},
    worker::{Options, Worker},
};

/// Threads start only for a search that outlasts this many nodes.
const NODES_ALONE: u64 = 4096;

/// A fingerprint in small words, so that an entry of the table has no padding.
type Digest = [u32; 4];

/// The values of one game's positions.
pub(crate) struct Positions<'g, G: Partisan> {
    game: &'g G,
    by_key: Map<Digest>,
    whole: Map<G::Position>,
}

/// A position whose options are being found.
struct Frame<P> {
    position: P,
    key: Option<Digest>,
    /// Its moves are those from `first` to the top of the stack, and Right's start at `middle`.
    first: usize,
    middle: usize,
    next: usize,
    /// It is a part of an option of the frame below: the sum of that option's earlier parts, and the
    /// number of parts that wait on the stack.
    sum: Option<Form>,
    waiting: usize,
}

/// One thread's line of play.
struct Line<G: Partisan> {
    frames: Vec<Frame<G::Position>>,
    moves: MoveList<G::Move>,
    /// The value after each move that has been tried in the open positions.
    values: Vec<Form>,
    parts: Vec<G::Position>,
    deepest: usize,
    share: Share,
}

impl<G: Partisan> Line<G> {
    fn push_parts(&mut self, game: &G, position: G::Position) {
        let waiting = self.parts.len();
        self.parts.extend(game.parts(&position));
        if self.parts.len() == waiting {
            self.parts.push(position);
        }
    }

    /// Lists a player's moves, starting from a place that `turn` picks. Returns where they end.
    fn list_moves(&mut self, game: &G, position: &G::Position, player: Player, turn: u64) -> usize {
        self.moves.start = self.moves.stack.len();
        game.moves(position, player, &mut self.moves);
        let count = self.moves.len().max(1);
        self.moves.rotate_left(turn as usize % count);
        self.moves.stack.len()
    }

    /// Counts the memory of a line that is deeper than any before. A cycle makes the line grow without
    /// end, so it is enough to look for one whenever the depth has doubled.
    fn watch_depth(&mut self) -> Result<()> {
        let Some((top, below)) = self.frames.split_last() else { return Ok(()) };
        if self.frames.len() <= self.deepest {
            return Ok(());
        }
        self.deepest = self.frames.len();
        if self.deepest.is_power_of_two() && below.iter().any(|it| it.position == top.position) {
            return Err(Error::Loopy);
        }
        let moves = (self.moves.stack.len() - top.first) * size_of::<(G::Move, Form)>();
        let positions = 1 + top.waiting - below.last().map_or(0, |frame| frame.waiting);
        self.share.take(moves + positions * (size_of_val(top) + heap_bytes(&top.position)))
    }
}

impl<'g, G: Partisan> Positions<'g, G> {
    pub(crate) fn new(game: &'g G, memory: &Share) -> Self {
        Self { game, by_key: Map::new(memory), whole: Map::new(memory) }
    }

    pub(crate) fn value(
        &self,
        worker: &mut Worker<'_>,
        root: &G::Position,
        threads: usize,
    ) -> Result<Form> {
        let is_long = |nodes| threads > 1 && nodes > NODES_ALONE;
        if let Some(form) = self.search(worker, root, 0, is_long)? {
            return Ok(form);
        }
        let (store, tracker, is_over) =
            (worker.store, worker.meter.tracker, &AtomicBool::new(false));
        let work = move |worker: &mut Worker<'_>, seed| {
            let _over = RaiseOnDrop(is_over);
            self.search(worker, root, seed, |_| is_over.load(Relaxed)).transpose()
        };
        thread::scope(|scope| {
            let _over = RaiseOnDrop(is_over);
            let spawn = |seed| {
                let job = move || work(&mut Worker::new(store, tracker, threads), seed);
                thread::Builder::new().spawn_scoped(scope, job)
            };
            let others: Result<Vec<_>, _> = (1..threads as u64).map(spawn).collect();
            let others = others.map_err(|e| solver_engine::Error::Thread(e.to_string()))?;
            let own = work(worker, 0);
            let theirs = others.into_iter().map(|it| it.join().map_err(panic::resume_unwind));
            // Whichever thread stopped the others has a value or an error.
            let results = theirs.flatten().chain([own]).flatten();
            results.reduce(Result::or).unwrap_or(Err(solver_engine::Error::Cancelled.into()))
        })
    }

    /// The value, unless `should_stop` says so first. It hears the number of nodes so far.
    fn search(
        &self,
        worker: &mut Worker<'_>,
        root: &G::Position,
        seed: u64,
        should_stop: impl Fn(u64) -> bool,
    ) -> Result<Option<Form>> {
        let (game, share) = (self.game, worker.store.memory.another());
        let (frames, moves, values, parts, deepest) = Default::default();
        let mut line = Line::<G> { frames, moves, values, parts, deepest, share };
        let (mut options, mut nodes) = (Options::default(), 0);
        // The sum of the finished parts of the option that the top frame is trying.
        let mut sum = None;
        line.push_parts(game, root.clone());
        loop {
            let waiting = line.frames.last().map_or(0, |frame| frame.waiting);
            let form = if let Some(part) = line.parts[waiting..].last() {
                worker.meter.node()?;
                nodes += 1;
                let key = self.key(part);
                let known = key.map_or_else(|| self.whole.get(part), |key| self.by_key.get(&key));
                let waiting = line.parts.len() - 1;
                let Some(form) = known else {
                    if should_stop(nodes) {
                        return Ok(None);
                    }
                    let (position, first) = (line.parts.remove(waiting), line.moves.stack.len());
                    let turn = if seed == 0 { 0 } else { hash((seed, nodes)) };
                    let [middle, _] =
                        Player::BOTH.map(|p| line.list_moves(game, &position, p, turn));
                    let (sum, next) = (sum.take(), first);
                    line.frames.push(Frame { position, key, first, middle, next, sum, waiting });
                    line.watch_depth()?;
                    continue;
                };
                line.parts.truncate(waiting);
                form
            } else if let Some(frame) = line.frames.last_mut()
                && let Some(&mv) = line.moves.stack.get(frame.next)
            {
                let player = Player::BOTH[usize::from(frame.next >= frame.middle)];
                let option = game.apply(&frame.position, player, mv);
                frame.next += 1;
                line.values.extend(sum.take());
                line.push_parts(game, option);
                continue;
            } else if let Some(frame) = line.frames.pop() {
                line.values.extend(std::mem::replace(&mut sum, frame.sum));
                line.moves.stack.truncate(frame.first);
                for (side, count) in
                    [(1, frame.next - frame.middle), (0, frame.middle - frame.first)]
                {
                    options[side].clear();
                    options[side].extend(line.values.drain(line.values.len() - count..));
                }
                let form = worker.simplify(&mut options)?;
                match frame.key {
                    Some(key) => self.by_key.insert(key, form)?,
                    None => self.whole.insert(frame.position, form)?,
                }
            } else {
                return Ok(sum);
            };
            sum = Some(sum.map_or(Ok(form), |sum| worker.add(sum, form))?);
        }
    }

    #[inline]
    fn key(&self, position: &G::Position) -> Option<Digest> {
        let mut key = Key::default();
        self.game.key(position, &mut key);
        key.written().map(|Fingerprint(high, low)| bytemuck::cast([high, low]))
    }
}

/// Ends the other threads' work when a thread leaves, even by a panic.
struct RaiseOnDrop<'a>(&'a AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
