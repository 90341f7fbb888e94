//! Several threads on one question, by ABDADA.
//!
//! Every thread searches from the root, and they share the transposition table. A thread defers a
//! move into a position that another thread is in, so they spread over the moves that all need
//! refuting.
//!
//! Announcing every position would be costly, and most are left within microseconds. So a position
//! is announced only once a poll has found it still open. From then on its children are announced as
//! they are entered: otherwise two threads that leave one child together would enter the next together.

use std::{
    panic,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{
    Answer, Attempt, Context, History, Interlude, Interrupt, Reason, Search, storage::Address,
};
use crate::{Error, Fingerprint};

const ANNOUNCEMENTS: usize = 4096;
/// A poll reads the table for this many open positions at most, whatever the depth.
const MAX_WATCHED: usize = 96;

/// What the threads tell each other, beside results.
pub(super) struct Threads {
    /// Hints only: a lost or stale one costs time, never an answer.
    taken: Vec<AtomicU64>,
    finished: AtomicBool,
}

impl Threads {
    #[inline]
    fn announcement(&self, key: Fingerprint) -> &AtomicU64 {
        &self.taken[key.0 as usize % ANNOUNCEMENTS]
    }
}

/// A position that a thread is inside.
pub(super) struct Open {
    address: Option<Address>,
    /// The value that its mover must reach.
    target: i32,
    announced: bool,
    /// Whether a poll has found it open.
    is_long_lived: bool,
}

impl Search<'_> {
    /// Of `count` moves at the next depth, how many of the last the threads may take one each.
    ///
    /// That wastes a thread if one of them succeeds. At the root a single such mistake can last
    /// for most of the search, so there most moves must have failed first.
    #[inline]
    pub(super) fn moves_to_share(&self, count: usize) -> usize {
        if self.path.is_empty() { count / 3 } else { count }
    }

    #[inline]
    pub(super) fn is_taken(&self, address: Address) -> bool {
        let key = address.hint();
        self.threads.is_some_and(|shared| shared.announcement(key).load(Relaxed) == key.0)
    }

    #[inline]
    pub(super) fn open(&mut self, address: Option<Address>, target: i32) {
        let Some(shared) = self.threads else { return };
        let announced = self.path.last().is_some_and(|parent| parent.is_long_lived);
        if let Some(key) = address.map(Address::hint).filter(|_| announced) {
            shared.announcement(key).store(key.0, Relaxed);
        }
        self.path.push(Open { address, target, announced, is_long_lived: false });
    }

    /// Leaves the open positions from `depth` on.
    #[inline]
    pub(super) fn close(&mut self, depth: usize) {
        let Some(shared) = self.threads else { return };
        while self.path.len() > depth {
            if let Some(Open { address: Some(address), announced: true, .. }) = self.path.pop() {
                let key = address.hint();
                _ = shared.announcement(key).compare_exchange(key.0, 0, Relaxed, Relaxed);
            }
        }
    }

    /// Announces the open positions, and gives up any that another thread has settled.
    pub(super) fn synchronise(&mut self) -> Result<(), Interrupt> {
        let Some(shared) = self.threads else { return Ok(()) };
        if shared.finished.load(Relaxed) {
            return Err(Reason::Recalled.into());
        }
        for open in self.path.iter_mut().rev().take_while(|open| !open.is_long_lived) {
            (open.announced, open.is_long_lived) = (true, true);
            if let Some(key) = open.address.map(Address::hint) {
                shared.announcement(key).store(key.0, Relaxed);
            }
        }
        for (depth, open) in self.path.iter().enumerate().take(MAX_WATCHED) {
            // Positions with no key cannot be looked up from here. Their children's results end them.
            let Some(Address::Key(key)) = open.address else { continue };
            let bounds = self.context.entries.get(key);
            if bounds.settle(open.target) {
                return Err(Reason::Overtaken { depth, bounds }.into());
            }
        }
        Ok(())
    }
}

/// Ends the other threads' work when a thread leaves, even by a panic.
struct FinishOnDrop<'a>(&'a Threads);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

/// Runs `job` on `threads` threads, each with `allowance` nodes, until one has the answer. The
/// calling thread has the `interlude` and `history`, of which the others get copies.
pub(crate) fn on_threads<M: Copy + Send>(
    context: Context<'_>,
    threads: usize,
    allowance: u64,
    (history, interlude): (&mut History<M>, Interlude<'_>),
    job: impl Fn(&mut Search<'_>, &mut History<M>) -> Result<Answer<M>, Interrupt> + Sync,
) -> Result<Attempt<M>, Error> {
    let work = |shared: Option<&Threads>,
                history: &mut History<M>,
                interlude: Option<Interlude<'_>>| {
        let mut search = Search::new(context, allowance);
        search.threads = shared;
        search.interlude = interlude.map(|Interlude { due, run }| Interlude { due, run });
        let _finish = shared.map(FinishOnDrop);
        job(&mut search, history).map(Attempt::Answered).or_else(|interrupt| match *interrupt.0 {
            Reason::Failed(error) => Err(error),
            Reason::Cycle => Ok(Attempt::Cycle),
            Reason::Recalled | Reason::Overtaken { .. } => Ok(Attempt::Unfinished),
        })
    };
    if threads == 1 {
        return work(None, history, Some(interlude));
    }
    let shared = Threads {
        taken: (0..ANNOUNCEMENTS).map(|_| AtomicU64::new(0)).collect(),
        finished: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        let _finish = FinishOnDrop(&shared);
        let helpers = (1..threads)
            .map(|_| {
                let (mut history, shared) = (history.clone(), &shared);
                thread::Builder::new()
                    .spawn_scoped(scope, move || work(Some(shared), &mut history, None))
            })
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| Error::Thread(error.to_string()))?;
        let mut result = work(Some(&shared), history, Some(interlude));
        for helper in helpers {
            let theirs = helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            if matches!(theirs, Ok(Attempt::Answered(_)))
                || matches!(result, Ok(Attempt::Unfinished))
            {
                result = theirs;
            }
        }
        result
    })
}
