//! A worker's line of play, and what it tells the others and hears from them.
//!
//! Announcing every position would be costly, and most are left within microseconds. So a position
//! is announced once a slice of nodes has ended inside it, or at once if others are in its parent.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    Peer,
    crowd::{Crowd, Tag},
};
use crate::{
    Fingerprint, Player,
    bounds::Bounds,
    search::Reason,
    transposition_table::{Entries, Entry},
};

/// The nodes between two looks at the others.
const SLICE: u64 = 128;
/// So many open positions are announced and watched at most, whatever the depth.
const MAX_WATCHED: usize = 96;

/// A position that a worker is inside.
pub(super) struct Open {
    /// `None` if the position is not kept in any table.
    pub tag: Option<Tag>,
    /// If its result will be in the table that all can read: its key, and what its mover must reach.
    watched: Option<(Fingerprint, i32)>,
    is_announced: bool,
    /// Whether other workers were in it, when this one last looked.
    pub has_others: bool,
    pub mover: Player,
    pub expects_to_lose: bool,
    /// The moves that have been begun.
    pub tried: usize,
}

/// What one thread has to do with the others during one question.
pub(crate) struct Worker<'a> {
    pub(super) crowd: &'a Crowd,
    /// Raised once a thread of this process is done.
    finished: &'a AtomicBool,
    peer: Option<&'a Peer>,
    /// Among the threads of this process.
    number: usize,
    /// Differs between all workers.
    pub(super) seed: u64,
    /// The open positions of all the games handed over to, outermost first.
    pub(super) path: Vec<Open>,
    /// For other processes.
    results: Vec<Entry>,
    min_nodes_to_tell: u64,
    /// The count of nodes at which the slice ends.
    pub due: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        crowd: &'a Crowd,
        finished: &'a AtomicBool,
        peer: Option<&'a Peer>,
        number: usize,
    ) -> Self {
        let seed = peer.map_or(0, Peer::id) ^ (number as u64) << 48;
        let (path, results) = Default::default();
        let min_nodes_to_tell = peer.map_or(u64::MAX, Peer::threshold);
        Self { crowd, finished, peer, number, seed, path, results, min_nodes_to_tell, due: SLICE }
    }

    /// Whether the position that is about to be opened has others in it.
    #[inline]
    pub(crate) fn will_meet(&self, key: Fingerprint) -> bool {
        self.is_crowded() && self.crowd.count(key.into()) > 0
    }

    #[inline]
    fn is_crowded(&self) -> bool {
        self.path.last().is_none_or(|open| open.has_others)
    }

    #[inline]
    pub(crate) fn open(
        &mut self,
        name: Option<Fingerprint>,
        watched: Option<(Fingerprint, i32)>,
        mover: Player,
    ) {
        let expects_to_lose = self.path.last().is_some_and(|parent| parent.forecast(mover));
        let (tag, is_announced) = (name.map(Tag::from), self.is_crowded());
        let inherited = self.path.last().is_some_and(|parent| parent.has_others);
        let has_others =
            tag.filter(|_| is_announced).map_or(inherited, |tag| self.crowd.enter(tag) > 0);
        self.path.push(Open {
            tag,
            watched,
            is_announced,
            has_others,
            mover,
            expects_to_lose,
            tried: 0,
        });
    }

    /// Leaves the open positions from `depth` on.
    #[inline]
    pub(crate) fn close(&mut self, depth: usize) {
        while self.path.len() > depth {
            if let Some(Open { tag: Some(tag), is_announced: true, .. }) = self.path.pop() {
                self.crowd.leave(tag);
            }
        }
    }

    /// Hears that the last open position has its result, after `nodes`. Other processes are told if
    /// it was costly, or if they may be working on it.
    #[inline]
    pub(crate) fn settle(&mut self, bounds: Bounds, nodes: u64) {
        if let Some(&Open { watched: Some((key, _)), has_others, .. }) = self.path.last()
            && (nodes >= self.min_nodes_to_tell || has_others && self.peer.is_some())
        {
            self.results.push(Entry::of_result(key, bounds, nodes));
        }
    }

    /// Once a slice is over, announces the open positions, and gives up any that another has settled.
    pub(crate) fn synchronise(&mut self, table: &Entries, nodes: u64) -> Result<(), Reason> {
        if self.finished.load(Relaxed) {
            return Err(Reason::Recalled);
        } else if nodes <= self.due {
            return Ok(());
        }
        self.due = nodes + SLICE;
        for open in self.path.iter_mut().take(MAX_WATCHED) {
            if let Some(tag) = open.tag.filter(|_| !std::mem::replace(&mut open.is_announced, true))
            {
                self.crowd.enter(tag);
            }
        }
        if let Some(peer) = self.peer {
            let line = self.path.iter().take(MAX_WATCHED).filter_map(|open| open.tag);
            peer.post(self.number, line, &mut self.results);
            peer.end_slice();
            self.min_nodes_to_tell = peer.threshold();
        }
        let mut has_others = false;
        for (depth, open) in self.path.iter_mut().enumerate().take(MAX_WATCHED) {
            // The count includes this worker.
            has_others = open.tag.map_or(has_others, |tag| self.crowd.count(tag) > 1);
            open.has_others = has_others;
            // Positions with no key cannot be looked up from here. Their children's results end them.
            let Some((key, target)) = open.watched else { continue };
            let bounds = table.get(key);
            if bounds.settle(target) {
                // Whoever settled it has told the others.
                open.watched = None;
                return Err(Reason::Overtaken { depth, bounds });
            }
        }
        Ok(())
    }
}

impl Drop for Worker<'_> {
    /// Ends the other threads' work too, even after a panic.
    fn drop(&mut self) {
        self.finished.store(true, Relaxed);
        self.close(0);
        if let Some(peer) = self.peer {
            peer.post(self.number, std::iter::empty(), &mut self.results);
        }
    }
}
