//! A cache for what is known of small regions and groups, which threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Recent results, told apart by 120 bits like the solver's table. A slot holds
/// the XOR of its words in place of the first, so halves of two writes match no position.
pub(super) struct Memo(Box<[[AtomicU64; 2]]>);

impl Memo {
    pub(super) fn new(sites: usize) -> Self {
        Self(
            (0..sites.pow(3).min(1 << 16).next_power_of_two())
                .map(|_| Default::default())
                .collect(),
        )
    }

    #[inline(always)]
    fn slot(&self, digest: u128) -> &[AtomicU64; 2] {
        &self.0[(digest >> 64) as usize & (self.0.len() - 1)]
    }

    #[inline(always)]
    pub(super) fn get(&self, digest: u128) -> Option<u8> {
        let [first, second] = self.slot(digest).each_ref().map(|word| word.load(Relaxed));
        let entry = u128::from(first ^ second) << 64 | u128::from(second);
        (entry >> 8 == digest >> 8).then_some(entry as u8)
    }

    #[inline(always)]
    pub(super) fn put(&self, digest: u128, result: u8) {
        let (slot, second) = (self.slot(digest), (digest as u64) >> 8 << 8 | u64::from(result));
        slot[0].store((digest >> 64) as u64 ^ second, Relaxed);
        slot[1].store(second, Relaxed);
    }
}
