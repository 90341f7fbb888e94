//! Enhanced transposition cut-offs: all of a position's moves are looked up before any is searched,
//! since one whose result is already known can save searching the others.

use std::{fmt, hint::select_unpredictable};

use crate::{
    Fingerprint, Key, MoveList, Player,
    bounds::Bounds,
    transposition_table::{Entries, Probe},
};

/// Receives moves with the keys of the positions after them, in [`preview`](crate::Guide::preview).
pub struct Previews<'a, M> {
    pub(super) table: &'a Entries,
    empty_key: Key,
    pub(crate) list: Vec<Preview<'a, M>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Preview<'a, M> {
    pub mv: M,
    /// The player to move after it, and where to look that position up, if it has a guide's key.
    pub child: Option<(Player, Probe<'a>)>,
    /// What is known of the move, for the player who makes it.
    pub bounds: Bounds,
    /// How early to try it, where the search orders the moves.
    pub promise: i32,
}

impl<M> Preview<'_, M> {
    #[inline(always)]
    pub(super) fn key(&self) -> Option<Fingerprint> {
        self.child.map(|(_, probe)| probe.key)
    }
}

impl<M> fmt::Debug for Previews<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Previews({} moves)", self.list.len())
    }
}

impl<'a, M: Copy + Eq> Previews<'a, M> {
    /// Adds a move, the player to move after it, and the key that `write` gives that position.
    #[inline(always)]
    pub fn push(&mut self, mv: M, next_mover: Player, write: impl FnOnce(&mut Key)) {
        let mut key = self.empty_key.clone();
        write(&mut key);
        let child = key.written().map(|key| (next_mover, self.table.probe(key)));
        self.list.push(Preview { mv, child, bounds: Bounds::UNKNOWN, promise: 0 });
    }

    #[inline]
    pub(crate) fn new(table: &'a Entries, empty_key: Key) -> Self {
        Self { table, empty_key, list: Vec::new() }
    }

    /// Looks the moves up until one is known to give `mover` at least `target`.
    #[inline(always)]
    pub(super) fn find(&mut self, mover: Player, target: i32) -> Option<(M, Bounds)> {
        // Cache and TLB misses overlap only if they come within a few instructions of each other.
        for (_, probe) in self.list.iter().filter_map(|preview| preview.child) {
            probe.prefetch();
        }
        for preview in &mut self.list {
            if let Some((next, probe)) = preview.child {
                preview.bounds = probe.read(next != mover);
            }
            if preview.bounds.lower >= target {
                return Some((preview.mv, preview.bounds));
            }
        }
        None
    }

    /// After `find` has failed: drops the moves that are known to stay below `target`, and returns
    /// the worth of the best of them.
    #[inline(always)]
    pub(super) fn drop_known(&mut self, target: i32) -> Bounds {
        let (list, mut worth, mut kept) = (&mut self.list[..], Bounds::WORST, 0);
        for index in 0..list.len() {
            let is_known = list[index].bounds.upper < target;
            worth = worth.max(select_unpredictable(is_known, list[index].bounds, Bounds::WORST));
            list[kept] = list[index];
            kept += usize::from(!is_known);
        }
        self.list.truncate(kept);
        worth
    }

    /// Keeps those of `moves` that are listed, and adds their keys to `keys`. The list is not empty.
    #[inline(always)]
    pub(super) fn sift(&self, moves: &mut MoveList<M>, keys: &mut Vec<Option<Fingerprint>>) {
        let (first, mut kept) = (keys.len(), 0);
        keys.resize(first + moves.len(), None);
        let (all, new_keys) = (&mut moves[..], &mut keys[first..]);
        // Which moves are kept cannot be predicted, so nothing here branches on it.
        for place in 0..all.len() {
            let (mv, mut found) = (all[place], &self.list[0]);
            for preview in &self.list[1..] {
                found = select_unpredictable(preview.mv == mv, preview, found);
            }
            (all[kept], new_keys[kept]) = (mv, found.key());
            kept += usize::from(found.mv == mv);
        }
        moves.truncate(kept);
        keys.truncate(first + kept);
    }
}
