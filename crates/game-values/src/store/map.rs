//! A hash map to forms that threads share.

use std::{
    hash::{Hash, Hasher},
    sync::{Mutex, MutexGuard, PoisonError},
};

use hashbrown::HashTable;
use solver_engine::{Key, heap_bytes};

use super::{Form, Share};
use crate::Result;

/// Each has its own lock, and grows by itself, so no step needs much memory at once.
const SHARDS: usize = 64;
const FIRST_CAPACITY: usize = 8;

#[inline]
pub(crate) fn hash(key: impl Hash) -> u64 {
    let mut hasher = Key::default();
    key.hash(&mut hasher);
    hasher.finish()
}

pub(crate) struct Map<K> {
    shards: Vec<Mutex<HashTable<(K, Form)>>>,
    share: Share,
}

impl<K: Eq + Hash> Map<K> {
    pub(crate) fn new(memory: &Share) -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), share: memory.another() }
    }

    pub(crate) fn len(&self) -> usize {
        (0..SHARDS as u64).map(|shard| self.lock(shard << 32).len()).sum()
    }

    #[inline]
    fn lock(&self, hash: u64) -> MutexGuard<'_, HashTable<(K, Form)>> {
        self.shards[(hash >> 32) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<Form> {
        self.find(key, |_| true)
    }

    pub(crate) fn insert(&self, key: K, form: Form) -> Result<Form> {
        self.find_or_insert(key, |_| true, || Ok(form))
    }

    /// Of the forms under `key`, the one that `is_wanted`.
    #[inline]
    pub(super) fn find(&self, key: &K, is_wanted: impl Fn(Form) -> bool) -> Option<Form> {
        let hash = hash(key);
        self.lock(hash).find(hash, |entry| entry.0 == *key && is_wanted(entry.1)).map(|it| it.1)
    }

    /// The same, but if there is none then one thread alone gets to `make` it.
    pub(super) fn find_or_insert(
        &self,
        key: K,
        is_wanted: impl Fn(Form) -> bool,
        make: impl FnOnce() -> Result<Form>,
    ) -> Result<Form> {
        let (own_hash, rehash) = (hash(&key), |entry: &(K, Form)| hash(&entry.0));
        let mut shard = self.lock(own_hash);
        if let Some(entry) = shard.find(own_hash, |entry| entry.0 == key && is_wanted(entry.1)) {
            return Ok(entry.1);
        }
        if shard.len() == shard.capacity() {
            // It doubles.
            self.share.take(shard.allocation_size().max(2 * FIRST_CAPACITY * size_of::<K>()))?;
            let more = if shard.is_empty() { FIRST_CAPACITY } else { 1 };
            shard.try_reserve(more, rehash).map_err(|_| self.share.refusal())?;
        }
        if std::mem::needs_drop::<K>() {
            self.share.take(heap_bytes(&key))?;
        }
        let form = make()?;
        shard.insert_unique(own_hash, (key, form), rehash);
        Ok(form)
    }
}
