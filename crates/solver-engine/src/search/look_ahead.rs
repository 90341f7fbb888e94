//! Transposition cut-offs one move ahead: a move whose result is already in the table saves
//! searching any of the others.

use std::{fmt, hint::select_unpredictable};

use super::inquiry::{Inquiry, Verdict};
use crate::{
    Fingerprint, Game, Guide, Key, MoveList, Outcome, Player,
    bounds::Bounds,
    table::{Entries, Probe},
};

/// Receives moves with the keys of the positions after them, in [`Guide::preview`].
pub struct Previews<'a, M> {
    table: &'a Entries,
    empty_key: Key,
    pub(crate) list: Vec<Preview<'a, M>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Preview<'a, M> {
    pub mv: M,
    /// The player to move after it, and where to look that position up.
    pub child: Option<(Player, Probe<'a>)>,
    bounds: Bounds,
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
        let child = Some((next_mover, self.table.probe(key.fingerprint())));
        self.list.push(Preview { mv, child, bounds: Bounds::UNKNOWN });
    }

    #[inline]
    pub(crate) fn new(table: &'a Entries, empty_key: Key) -> Self {
        Self { table, empty_key, list: Vec::new() }
    }

    /// Adds `moves` by playing each, for a guide that has no quicker way.
    #[inline(always)]
    pub(super) fn play<G: Game<Move = M>, H: Guide<G>>(
        &mut self,
        inquiry: &Inquiry<'_, G, H>,
        state: &G::State,
        moves: &[M],
    ) {
        for &mv in moves {
            let child = inquiry.game.apply(state, mv);
            match inquiry.judge(&child) {
                Verdict::Open(mover) => self.push(
                    mv,
                    mover,
                    #[inline(always)]
                    |key| inquiry.guide.key(inquiry.game, &child, key),
                ),
                Verdict::Settled(bounds) => self.list.push(Preview { mv, child: None, bounds }),
            }
        }
    }

    /// Looks the moves up until one gives `champion` the answer that is `wanted`.
    #[inline(always)]
    pub(super) fn find(&mut self, champion: Player, wanted: bool) -> Option<(M, Bounds)> {
        // Cache and TLB misses overlap only if they come within a few instructions of each other.
        for (_, probe) in self.list.iter().filter_map(|preview| preview.child) {
            probe.prefetch();
        }
        for preview in &mut self.list {
            if let Some((mover, probe)) = preview.child {
                preview.bounds = probe.read().seen_by(mover);
            }
            if preview.bounds.show(champion, wanted) {
                return Some((preview.mv, preview.bounds));
            }
        }
        None
    }

    /// After `find` has failed: drops the moves that are known to fail, and returns their worth.
    #[inline(always)]
    pub(super) fn drop_known(&mut self, mover: Player, champion: Player) -> Bounds {
        let (lost, mut kept) = (Bounds::exactly(Outcome::Win(mover.opponent())), 0);
        let (list, mut worth) = (&mut self.list[..], lost);
        for index in 0..list.len() {
            let is_known = list[index].bounds.settle(champion);
            worth = worth.or(select_unpredictable(is_known, list[index].bounds, lost), mover);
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
