//! A transposition table that holds whole keys and compares them with `Eq`.
//!
//! `Hash` may write less than `Eq` compares, so a fingerprint of it could merge two positions. This
//! table takes the positions for which no guide has written a key. As in any hash map, a poor hash
//! makes it slow and never wrong.
//!
//! Entries lie in the order of their arrival, and a small index finds them. So a store writes next to
//! the last one, and a look-up that fails touches only the index, which tends to stay in the cache.

use std::{
    hash::{Hash, Hasher},
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::{Loan, Table, heap_bytes, memory::prefetch, work_of};
use crate::Key;

/// Each has its own lock, and grows by itself, so no step needs much memory at once.
const SHARDS: usize = 16;
const FIRST_CAPACITY: usize = 16;
/// The index is at most a quarter full, which keeps probes short.
const SLOTS_PER_ENTRY: usize = 4;
/// A slot of the index is 0, or has an entry's number from 1 in these bits and a tag in the others.
const NUMBER: u32 = (1 << 25) - 1;

/// A bounded map that threads share. Once it is full, the results that took least work make way.
pub(crate) struct ExactTable<K, V> {
    /// Made on first use, since most searches with a guide never need it.
    parts: OnceLock<Box<Parts<K, V>>>,
}

struct Parts<K, V> {
    shards: [Mutex<Shard<K, V>>; SHARDS],
    /// The address and the length of each index, to prefetch without a lock. Stale ones do no harm.
    indexes: [[AtomicUsize; 2]; SHARDS],
    loan: Loan,
}

/// Aligned so that two threads with different locks do not disturb each other's cache.
#[repr(align(64))]
struct Shard<K, V> {
    /// Open addressing with linear probing. Its length is a power of two.
    index: Vec<u32>,
    entries: Vec<Entry<K, V>>,
}

struct Entry<K, V> {
    key: K,
    value: V,
    work: u8,
}

/// The hash under which an [`ExactTable`] keeps `key`.
#[inline(always)]
pub(crate) fn hash_of(key: &impl Hash) -> u64 {
    let mut hasher = Key::default();
    key.hash(&mut hasher);
    hasher.finish()
}

#[inline(always)]
fn shard_of(hash: u64) -> usize {
    (hash >> 32) as usize % SHARDS
}

#[inline(always)]
fn tag(hash: u64) -> u32 {
    (hash >> 32) as u32 & !NUMBER
}

impl<K, V> Default for ExactTable<K, V> {
    #[inline]
    fn default() -> Self {
        Self { parts: OnceLock::new() }
    }
}

impl<K: Clone + Eq + Hash, V: Copy> ExactTable<K, V> {
    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        if let Some(parts) = self.parts.get() {
            let [address, length] = &parts.indexes[shard_of(hash)];
            let slot = hash as usize & length.load(Relaxed).saturating_sub(1);
            prefetch(std::ptr::without_provenance::<u32>(address.load(Relaxed)).wrapping_add(slot));
        }
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64, key: &K) -> Option<V> {
        let shard = self.parts.get()?.lock(hash);
        shard.find(hash, |other| other == key).ok().map(|place| shard.entries[place].value)
    }

    /// Stores the value that `update` makes of the old one, which took `nodes` to find. The memory
    /// counts towards the size of `table`.
    #[inline]
    pub(crate) fn put(
        &self,
        table: &Table,
        (hash, key): (u64, &K),
        nodes: u64,
        update: impl FnOnce(Option<V>) -> V,
    ) {
        let parts = self.parts.get_or_init(|| {
            let empty = |_| Mutex::new(Shard { index: vec![0], entries: Vec::new() });
            Box::new(Parts {
                shards: std::array::from_fn(empty),
                indexes: Default::default(),
                loan: Loan::new(table),
            })
        });
        let (mut shard, work) = (parts.lock(hash), work_of(nodes) as u8);
        if shard.is_full() {
            shard.make_room(&parts.loan, key);
            let [address, length] = &parts.indexes[shard_of(hash)];
            address.store(shard.index.as_ptr().addr(), Relaxed);
            length.store(shard.index.len(), Relaxed);
        }
        match shard.find(hash, |other| other == key) {
            Ok(place) => {
                let old = &mut shard.entries[place];
                (old.value, old.work) = (update(Some(old.value)), old.work.max(work));
            }
            Err(_) if shard.is_full() => {}
            Err(slot) => {
                shard.entries.push(Entry { key: key.clone(), value: update(None), work });
                shard.index[slot] = tag(hash) | shard.entries.len() as u32;
            }
        }
    }
}

impl<K, V> Parts<K, V> {
    #[inline(always)]
    fn lock(&self, hash: u64) -> MutexGuard<'_, Shard<K, V>> {
        self.shards[shard_of(hash)].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Hash, V> Shard<K, V> {
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.entries.len() == self.index.len() / SLOTS_PER_ENTRY
    }

    /// The place of the entry that is wanted, or else the empty slot where its number belongs.
    #[inline(always)]
    fn find(&self, hash: u64, is_wanted: impl Fn(&K) -> bool) -> Result<usize, usize> {
        let mut slot = hash as usize;
        loop {
            slot &= self.index.len() - 1;
            let (word, place) = (self.index[slot], (self.index[slot] & NUMBER) as usize);
            if word == 0 {
                return Err(slot);
            } else if word & !NUMBER == tag(hash) && is_wanted(&self.entries[place - 1].key) {
                return Ok(place - 1);
            }
            slot += 1;
        }
    }

    /// Doubles the shard, or else drops the cheaper half of it.
    #[cold]
    fn make_room(&mut self, loan: &Loan, sample: &K) {
        let (count, more) = (self.entries.len(), self.entries.len().max(FIRST_CAPACITY));
        let bytes_each = size_of::<(Entry<K, V>, [u32; SLOTS_PER_ENTRY])>() + heap_bytes(sample);
        let grows = count + more <= NUMBER as usize
            && loan.extend(more * bytes_each)
            && self.entries.try_reserve_exact(more).is_ok();
        if grows {
            self.index = vec![0; (count + more) * SLOTS_PER_ENTRY];
        } else if count > 0 {
            self.entries
                .select_nth_unstable_by_key(count / 2, |entry| std::cmp::Reverse(entry.work));
            self.entries.truncate(count / 2);
            self.index.fill(0);
        }
        for place in 0..self.entries.len() {
            let hash = hash_of(&self.entries[place].key);
            if let Err(slot) = self.find(hash, |_| false) {
                self.index[slot] = tag(hash) | (place as u32 + 1);
            }
        }
    }
}
