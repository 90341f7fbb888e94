//! The transposition table: bounded, lock-free, and small until it is needed.

mod exact;
mod growth;
mod heap_size;
mod loan;
mod memory;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    hint::select_unpredictable,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use crate::{Error, Fingerprint, Key, bounds::Bounds};
pub(crate) use exact::{ExactTable, hash_of};
use growth::GROWTH;
pub use heap_size::heap_bytes;
pub(crate) use heap_size::visible_heap_bytes;
pub(crate) use loan::Loan;
use memory::{Bucket, Memory, Slot};

const SLOTS_PER_BUCKET: usize = size_of::<Bucket>() / size_of::<Slot>();
const BUCKETS_PER_MIB: usize = (1 << 20) / size_of::<Bucket>();
const FIRST_BUCKETS: usize = 256;
const NUMBER_BITS: u32 = 28;
pub(crate) const MAX_NUMBER: u64 = (1 << NUMBER_BITS) - 1;

/// A transposition table: results of positions already searched, shared by threads and, if you wish, by solvers.
///
/// A table reserves its size at once but touches the memory only as it fills. Once it is full, the
/// results that took the least work make way. Clones are handles to the same table.
///
/// Positions that have no [key](crate::Guide::key) are kept whole, by the solver that met them, and
/// count towards this size. The others are told apart by 120 bits. If fingerprints behave like random numbers, `n` look-ups in
/// a table of `m` entries meet a false match with probability below `n · m / 2^120`.
#[derive(Clone)]
pub struct Table(pub(crate) Arc<Entries>);

impl Table {
    /// The size of a solver's table unless it is given another.
    pub const DEFAULT_MIB: usize = 256;

    /// A table of at most `mib` MiB, at 16 bytes an entry. With 0 nothing is stored, and the search
    /// needs only polynomial space.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the system refuses to reserve that much.
    pub fn with_mib(mib: usize) -> Result<Self, Error> {
        Self::with_buckets(mib.saturating_mul(BUCKETS_PER_MIB)).ok_or(Error::OutOfMemory(mib))
    }

    /// A table of about `entries` entries, to test a search under pressure.
    ///
    /// # Errors
    ///
    /// As for [`Table::with_mib`].
    pub fn with_entries(entries: usize) -> Result<Self, Error> {
        let buckets = entries.div_ceil(SLOTS_PER_BUCKET);
        Self::with_buckets(buckets).ok_or(Error::OutOfMemory(buckets / BUCKETS_PER_MIB))
    }

    /// The entries that it can hold. With none, a search has one thread and keeps nothing.
    pub fn capacity(&self) -> usize {
        self.0.memory.len() * SLOTS_PER_BUCKET
    }

    fn with_buckets(buckets: usize) -> Option<Self> {
        let mut in_use = buckets;
        while in_use >= FIRST_BUCKETS * GROWTH {
            in_use = in_use.div_ceil(GROWTH);
        }
        Some(Self(Arc::new(Entries {
            memory: Memory::zeroed(buckets)?,
            in_use: AtomicUsize::new(in_use),
            stores: AtomicUsize::new(0),
            unspread: AtomicUsize::new(0),
            solvers: AtomicU64::new(0),
            lent: AtomicUsize::new(0),
        })))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} entries)", self.capacity())
    }
}

/// 120 bits of a fingerprint, then five bits of work and three of bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry(u64, u64);

impl Entry {
    const EMPTY: Self = Self(0, 0);

    #[inline]
    pub(crate) fn of_result(key: Fingerprint, bounds: Bounds, nodes: u64) -> Self {
        Self::new(key, bounds, work_of(nodes))
    }

    pub(crate) fn from_words([first, second]: [u64; 2]) -> Self {
        Self(first, second)
    }

    pub(crate) fn words(self) -> [u64; 2] {
        [self.0, self.1]
    }

    /// The nodes that it took, rounded down to a power of two.
    pub(crate) fn nodes(self) -> u64 {
        1 << self.work() >> 1
    }

    #[inline]
    fn new(key: Fingerprint, bounds: Bounds, work: u64) -> Self {
        Self(key.0, key.1 << 8 | work << 3 | bounds.to_bits())
    }

    /// A slot holds the XOR of the words in place of the first, so halves of two different writes
    /// decode to a fingerprint that belongs to neither.
    #[inline]
    fn load(slot: &Slot) -> Self {
        let second = slot[1].load(Relaxed);
        Self(slot[0].load(Relaxed) ^ second, second)
    }

    #[inline]
    fn save(self, slot: &Slot) {
        slot[0].store(self.0 ^ self.1, Relaxed);
        slot[1].store(self.1, Relaxed);
    }

    #[inline]
    fn has_key_of(self, other: Self) -> bool {
        self.0 == other.0 && self.1 >> 8 == other.1 >> 8
    }

    #[inline]
    fn holds_numbers_of(self, first_half: u64) -> bool {
        self.0 == first_half && self.1 & 7 == Bounds::UNKNOWN.to_bits()
    }

    /// 0 only in an empty slot.
    #[inline]
    fn work(self) -> u64 {
        self.1 >> 3 & 31
    }
}

/// The number of binary digits in `nodes`, from 1 to 31.
#[inline]
fn work_of(nodes: u64) -> u64 {
    u64::from((nodes | 1).ilog2() + 1).min(31)
}

/// A key and its bucket. If the table grows meanwhile, reading it finds nothing.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub key: Fingerprint,
    bucket: &'a Bucket,
}

impl Probe<'_> {
    #[inline(always)]
    pub(crate) fn prefetch(self) {
        memory::prefetch(self.bucket);
    }

    /// The bounds for the position's mover, or for the opponent.
    #[inline(always)]
    pub(crate) fn read(self, for_opponent: bool) -> Bounds {
        let wanted = Entry::new(self.key, Bounds::UNKNOWN, 0);
        // Half a key picks the slot, with no branch to mispredict.
        let mut likeliest = &self.bucket[0];
        for slot in &self.bucket[1..] {
            let is_alike = (slot[1].load(Relaxed) ^ wanted.1) >> 8 == 0;
            likeliest = select_unpredictable(is_alike, slot, likeliest);
        }
        let entry = Entry::load(likeliest);
        Bounds::from_bits_for(
            select_unpredictable(entry.has_key_of(wanted), entry.1, 0),
            for_opponent,
        )
    }
}

pub(crate) struct Entries {
    memory: Memory,
    /// The leading buckets that keys are spread over.
    in_use: AtomicUsize,
    stores: AtomicUsize,
    /// The leading buckets whose entries have yet to move, since more came into use.
    unspread: AtomicUsize,
    solvers: AtomicU64,
    /// The bytes of all [`Loan`]s.
    lent: AtomicUsize,
}

impl Entries {
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.memory.len() * size_of::<Bucket>()
    }

    /// The first few buckets are too small to count.
    fn bytes_in_use(&self) -> usize {
        self.in_use.load(Relaxed).saturating_sub(FIRST_BUCKETS * GROWTH) * size_of::<Bucket>()
    }

    /// A number from 1 up that no other solver on this table has.
    pub(crate) fn enrol(&self) -> u64 {
        self.solvers.fetch_add(1, Relaxed) + 1
    }

    #[inline(always)]
    fn bucket(&self, word: u64) -> &Bucket {
        let index = (u128::from(word) * self.in_use.load(Relaxed) as u128) >> 64;
        self.memory.bucket(index as usize)
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: Fingerprint) -> Probe<'_> {
        Probe { key, bucket: self.bucket(key.0) }
    }

    #[inline]
    pub(crate) fn get(&self, key: Fingerprint) -> Bounds {
        self.probe(key).read(false)
    }

    #[inline]
    pub(crate) fn put(&self, key: Fingerprint, bounds: Bounds, nodes: u64) {
        self.insert(Entry::of_result(key, bounds, nodes));
    }

    /// Stores the results of another process.
    pub(crate) fn absorb(&self, entries: &[Entry]) {
        for few in entries.chunks(16) {
            few.iter().for_each(|entry| memory::prefetch(self.bucket(entry.0)));
            few.iter().for_each(|&entry| self.insert(entry));
        }
        self.count_stores(entries.len());
    }

    /// A digest of all the entries, if there are any.
    pub(crate) fn digest(&self) -> Option<u128> {
        let slots = (0..self.memory.len()).flat_map(|index| self.memory.bucket(index));
        let entries = slots.map(Entry::load).filter(|entry| entry.work() > 0);
        entries.map(|entry| Key::digest((entry.0, entry.1))).reduce(u128::wrapping_add)
    }

    /// The proof numbers of a position that is not yet settled.
    pub(crate) fn get_numbers(&self, key: Fingerprint) -> Option<[u64; 2]> {
        let entry = self
            .bucket(key.0)
            .iter()
            .map(Entry::load)
            .find(|entry| entry.holds_numbers_of(key.0))?;
        Some([entry.1 >> (8 + NUMBER_BITS), entry.1 >> 8 & MAX_NUMBER].map(|number| number.max(1)))
    }

    /// Numbers take the place of a fingerprint's second half. Their entry has no bounds, so a false
    /// match can mislead the search but not decide anything.
    pub(crate) fn put_numbers(&self, key: Fingerprint, [own, other]: [u64; 2], nodes: u64) {
        self.insert(Entry::new(
            Fingerprint(key.0, own << NUMBER_BITS | other),
            Bounds::UNKNOWN,
            work_of(nodes),
        ));
    }

    #[inline]
    fn insert(&self, mut new: Entry) {
        let bucket = self.bucket(new.0);
        let mut cheapest = u64::MAX;
        for (index, slot) in bucket.iter().enumerate() {
            let old = Entry::load(slot);
            if old.has_key_of(new) || old.holds_numbers_of(new.0) {
                let bounds = Bounds::from_bits(old.1).intersect(Bounds::from_bits(new.1));
                new =
                    Entry::new(Fingerprint(new.0, new.1 >> 8), bounds, old.work().max(new.work()));
                return new.save(slot);
            }
            cheapest = cheapest.min(old.work() << 8 | index as u64);
        }
        new.save(&bucket[cheapest as usize % SLOTS_PER_BUCKET]);
    }
}
