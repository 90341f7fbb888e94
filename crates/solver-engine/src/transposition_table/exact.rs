//! A transposition table that holds whole keys and compares them with `Eq`.
//!
//! `Hash` may write less than `Eq` compares, so a fingerprint of it could merge two positions. This
//! table takes the positions for which no guide has written a key. As in any hash map, a poor hash
//! makes it slow and never wrong.

use std::{
    hash::{Hash, Hasher},
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use hashbrown::HashTable;

use super::{Loan, Table, work_of};
use crate::Key;

/// Each has its own lock, and grows by itself, so no step needs much memory at once.
const SHARDS: usize = 16;
const FIRST_CAPACITY: usize = 14;

/// A bounded map that threads share. Once it is full, the results that took least work make way.
pub(crate) struct ExactTable<K, V> {
    /// Made on first use, since most searches with a guide never need them.
    shards: OnceLock<Box<[Shard<K, V>; SHARDS]>>,
    loan: Loan,
}

/// On a cache line of its own, so that two threads with different locks do not disturb each other.
#[repr(align(64))]
struct Shard<K, V>(Mutex<HashTable<Entry<K, V>>>);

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

impl<K: Clone + Eq + Hash, V: Copy> ExactTable<K, V> {
    /// An empty table that counts towards the size of `table`.
    pub(crate) fn new(table: &Table) -> Self {
        Self { shards: OnceLock::new(), loan: Loan::new(table) }
    }

    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, HashTable<Entry<K, V>>> {
        let empty = || Box::new(std::array::from_fn(|_| Shard(Mutex::default())));
        // The map uses the lowest and the highest bits of the hash.
        let shard = &self.shards.get_or_init(empty)[(hash >> 48) as usize % SHARDS];
        shard.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64, key: &K) -> Option<V> {
        self.shard(hash).find(hash, |entry| entry.key == *key).map(|entry| entry.value)
    }

    /// Stores a `value` that took `nodes` to find. If there is an older one, `merge` gets it.
    #[inline]
    pub(crate) fn put(&self, hash: u64, key: &K, value: V, nodes: u64, merge: impl FnOnce(V) -> V) {
        let (mut shard, work) = (self.shard(hash), work_of(nodes) as u8);
        if let Some(old) = shard.find_mut(hash, |entry| entry.key == *key) {
            (old.value, old.work) = (merge(old.value), old.work.max(work));
        } else if shard.len() < shard.capacity() || self.make_room(&mut shard, key) {
            let entry = Entry { key: key.clone(), value, work };
            shard.insert_unique(hash, entry, |entry| hash_of(&entry.key));
        }
    }

    /// Doubles a full shard, or else drops the cheaper half of it. False if it can hold nothing.
    #[cold]
    fn make_room(&self, shard: &mut HashTable<Entry<K, V>>, sample: &K) -> bool {
        let rehash = |entry: &Entry<K, V>| hash_of(&entry.key);
        let more = shard.len().max(FIRST_CAPACITY);
        // The map keeps a byte beside each entry, and an eighth of its slots empty.
        let bytes_each = (size_of::<Entry<K, V>>() + 1) * 8 / 7 + heap_bytes(sample);
        if self.loan.extend(more * bytes_each) && shard.try_reserve(more, rehash).is_ok() {
            return true;
        }
        // Removing entries in place would leave marks that take up their slots.
        let mut entries = Vec::from_iter(shard.drain());
        let half = entries.len() / 2;
        if half > 0 {
            entries.select_nth_unstable_by_key(half, |entry| entry.work);
        }
        for entry in entries.into_iter().skip(half) {
            shard.insert_unique(rehash(&entry), entry, rehash);
        }
        half > 0
    }
}

/// An estimate of the memory that a clone of `value` owns, from the slices that it hashes.
pub(crate) fn heap_bytes<T: Hash>(value: &T) -> usize {
    /// A value that owns memory and hashes no slice is hiding its size, behind a Zobrist hash, say.
    const HIDDEN: usize = 2048;
    const BYTES_PER_ALLOCATION: usize = 24;

    /// Numbers come through the `write_*` methods, and slices of numbers or text through `write`.
    #[derive(Default)]
    struct Measure {
        bytes: usize,
        slices: usize,
    }
    macro_rules! count {
        ($($write:ident: $number:ty),*) => {$(
            fn $write(&mut self, _: $number) {
                self.bytes += size_of::<$number>();
            }
        )*};
    }
    impl Hasher for Measure {
        fn finish(&self) -> u64 {
            0
        }
        fn write(&mut self, slice: &[u8]) {
            (self.bytes, self.slices) = (self.bytes + slice.len(), self.slices + 1);
        }
        count!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_usize: usize);
    }

    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut measure = Measure::default();
    value.hash(&mut measure);
    // More bytes than the value itself has must have come from the heap.
    let is_hidden = measure.slices == 0 && measure.bytes <= size_of::<T>();
    if is_hidden { HIDDEN } else { measure.bytes + measure.slices.max(1) * BYTES_PER_ALLOCATION }
}
