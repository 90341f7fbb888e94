//! Several threads on one question, in the manner of ABDADA.
//!
//! Every thread searches from the root, and they share the table. A thread puts off a move whose
//! position a teammate is in, so they spread over the moves that all need refuting. A position is
//! announced when a poll finds it or its parent open, which keeps the many short-lived ones free of
//! cost. Its children cannot wait for a poll: two threads that leave one child together would enter
//! the next together too.

use std::{
    panic,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{Context, Interrupt, Reason, Search};
use crate::{Error, Fingerprint, Player};

const ANNOUNCEMENTS: usize = 4096;
/// A poll reads the table for this many open positions at most, whatever the depth.
const MAX_WATCHED: usize = 96;

pub(super) struct Team {
    /// Hints only: a lost or stale one costs time, never an answer.
    taken: Vec<AtomicU64>,
    finished: AtomicBool,
}

impl Team {
    #[inline]
    fn announcement(&self, key: Fingerprint) -> &AtomicU64 {
        &self.taken[key.1 as usize % ANNOUNCEMENTS]
    }
}

/// A position that a thread is inside.
pub(super) struct Open {
    key: Option<Fingerprint>,
    mover: Player,
    champion: Player,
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
    pub(super) fn is_taken(&self, key: Fingerprint) -> bool {
        self.team.is_some_and(|team| team.announcement(key).load(Relaxed) == key.0)
    }

    #[inline]
    pub(super) fn open(&mut self, key: Option<Fingerprint>, mover: Player, champion: Player) {
        let Some(team) = self.team else { return };
        let announced = self.path.last().is_some_and(|parent| parent.is_long_lived);
        if let Some(key) = key.filter(|_| announced) {
            team.announcement(key).store(key.0, Relaxed);
        }
        self.path.push(Open { key, mover, champion, announced, is_long_lived: false });
    }

    /// Leaves the open positions from `depth` on.
    #[inline]
    pub(super) fn close(&mut self, depth: usize) {
        let Some(team) = self.team else { return };
        while self.path.len() > depth {
            if let Some(Open { key: Some(key), announced: true, .. }) = self.path.pop() {
                _ = team.announcement(key).compare_exchange(key.0, 0, Relaxed, Relaxed);
            }
        }
    }

    /// Announces the open positions, and gives up any that a teammate has settled.
    pub(super) fn confer(&mut self) -> Result<(), Interrupt> {
        let Some(team) = self.team else { return Ok(()) };
        if team.finished.load(Relaxed) {
            return Err(Reason::Recalled.into());
        }
        for open in self.path.iter_mut().rev().take_while(|open| !open.is_long_lived) {
            (open.announced, open.is_long_lived) = (true, true);
            if let Some(key) = open.key {
                team.announcement(key).store(key.0, Relaxed);
            }
        }
        for (depth, open) in self.path.iter().enumerate().take(MAX_WATCHED) {
            let Some(key) = open.key else { continue };
            let bounds = self.look_up(key, open.mover);
            if bounds.settle(open.champion) {
                return Err(Reason::Overtaken { depth, bounds }.into());
            }
        }
        Ok(())
    }
}

/// Ends the team's work when a thread leaves, even by a panic.
struct FinishOnDrop<'a>(&'a Team);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

/// Runs `job` on `threads` threads, each with `allowance` nodes, until one has the answer.
pub(crate) fn together<T: Send>(
    context: Context<'_>,
    threads: usize,
    allowance: u64,
    job: impl Fn(&mut Search<'_>) -> Result<T, Interrupt> + Sync,
) -> Result<Option<T>, Error> {
    let work = |team: Option<&Team>| {
        let mut search = Search::new(context, allowance);
        search.team = team;
        let _finish = team.map(FinishOnDrop);
        job(&mut search).map(Some).or_else(|interrupt| match *interrupt.0 {
            Reason::Failed(error) => Err(error),
            Reason::Recalled | Reason::Overtaken { .. } => Ok(None),
        })
    };
    if threads == 1 {
        return work(None);
    }
    let team = Team {
        taken: (0..ANNOUNCEMENTS).map(|_| AtomicU64::new(0)).collect(),
        finished: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        let _finish = FinishOnDrop(&team);
        let helpers = (1..threads)
            .map(|_| thread::Builder::new().spawn_scoped(scope, || work(Some(&team))))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| Error::Thread(error.to_string()))?;
        let mut result = work(Some(&team));
        for helper in helpers {
            let theirs = helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            if matches!(theirs, Ok(Some(_))) || matches!(result, Ok(None)) {
                result = theirs;
            }
        }
        result
    })
}
