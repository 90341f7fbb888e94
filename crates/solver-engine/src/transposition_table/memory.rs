//! The table's memory, and the two hints to the machine that make it fast.

use std::sync::atomic::AtomicU64;

pub(super) type Slot = [AtomicU64; 2];
/// One cache line.
pub(super) type Bucket = [Slot; 4];

const WORDS_PER_BUCKET: usize = size_of::<Bucket>() / size_of::<AtomicU64>();

pub(super) struct Memory {
    /// Plain words, because the allocator gives untouched zero pages only at ordinary alignment.
    words: Box<[AtomicU64]>,
    /// Where the first whole cache line begins.
    first: usize,
    buckets: usize,
}

impl Memory {
    pub(super) fn zeroed(buckets: usize) -> Option<Self> {
        let len = buckets.checked_add(1)?.checked_mul(WORDS_PER_BUCKET)?;
        let words: Box<[AtomicU64]> = bytemuck::try_zeroed_slice_box(len).ok()?;
        let first =
            words.as_ptr().addr().wrapping_neg() / size_of::<AtomicU64>() % WORDS_PER_BUCKET;
        Some(Self { words, first, buckets })
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.buckets
    }

    #[inline(always)]
    pub(super) fn bucket(&self, index: usize) -> &Bucket {
        let words = &self.words[self.first + index * WORDS_PER_BUCKET..][..WORDS_PER_BUCKET];
        &words.as_chunks::<2>().0.as_chunks::<4>().0[0]
    }

    /// Asks for huge pages under the first `buckets`: random access otherwise misses the TLB too.
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    pub(super) fn expect_use(&self, buckets: usize) {
        const HUGE_PAGE: usize = 2 << 20;
        let used = self.words[..buckets * WORDS_PER_BUCKET].as_ptr_range();
        let start = used.start.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        let bytes = used.end.addr().saturating_sub(start.addr()) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            // SAFETY: the range lies inside our allocation, and this advice changes no contents.
            unsafe { libc::madvise(start.cast_mut().cast(), bytes, libc::MADV_HUGEPAGE) };
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn expect_use(&self, _buckets: usize) {}
}

#[inline]
#[allow(unsafe_code, unused_variables)]
pub(super) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, at any address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
}
