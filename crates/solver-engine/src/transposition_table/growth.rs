//! Taking more of the table's memory into use, with no lock.
//!
//! Every thread that stores anything meanwhile helps to move the entries, a run of buckets at a
//! time. Entries only move up, so going down moves each once. A racing thread can lose an entry
//! this way, but never change one.

use std::sync::atomic::Ordering::Relaxed;

use super::{Entries, Entry, SLOTS_PER_BUCKET};

pub(super) const GROWTH: usize = 4;
const RUN: usize = 4096;

impl Entries {
    /// Counts stores, and takes more buckets into use when there has been one for each slot.
    /// Some cheap entries are lost by then, but a smaller table misses the cache less.
    pub(crate) fn count_stores(&self, count: usize) {
        let old = self.in_use.load(Relaxed);
        // Once the table is whole, threads write nothing here that they share.
        if old < self.memory.len()
            && self.stores.fetch_add(count, Relaxed) + count >= old * SLOTS_PER_BUCKET
        {
            let new = self.memory.len().min(old * GROWTH);
            self.memory.expect_use(new);
            if self.in_use.compare_exchange(old, new, Relaxed, Relaxed).is_ok() {
                self.unspread.store(old, Relaxed);
            }
        }
        let next_run = |end: usize| (end > 0).then(|| end.saturating_sub(RUN));
        while let Ok(end) = self.unspread.fetch_update(Relaxed, Relaxed, next_run) {
            for slot in (end.saturating_sub(RUN)..end).rev().flat_map(|i| self.memory.bucket(i)) {
                let entry = Entry::load(slot);
                if entry.work() > 0 {
                    Entry::EMPTY.save(slot);
                    self.insert(entry);
                }
            }
        }
    }
}
