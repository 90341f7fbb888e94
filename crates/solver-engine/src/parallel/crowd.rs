//! How many workers are in each position.
//!
//! These are hints: positions that share a counter, or news that is late, cost time but never an
//! answer.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use crate::Fingerprint;

const COUNTERS: usize = 1 << 18;

/// A short name for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag(pub u32);

impl From<Fingerprint> for Tag {
    #[inline]
    fn from(key: Fingerprint) -> Self {
        Self(key.0 as u32)
    }
}

pub(crate) struct Crowd(Box<[AtomicU16]>);

impl Default for Crowd {
    fn default() -> Self {
        Self(bytemuck::zeroed_slice_box(COUNTERS))
    }
}

impl Crowd {
    #[inline]
    fn counter(&self, tag: Tag) -> &AtomicU16 {
        &self.0[tag.0 as usize % COUNTERS]
    }

    #[inline]
    pub(super) fn count(&self, tag: Tag) -> u16 {
        self.counter(tag).load(Relaxed)
    }

    /// Returns how many were there before.
    #[inline]
    pub(super) fn enter(&self, tag: Tag) -> u16 {
        self.counter(tag).fetch_add(1, Relaxed)
    }

    #[inline]
    pub(super) fn leave(&self, tag: Tag) {
        self.counter(tag).fetch_sub(1, Relaxed);
    }
}
