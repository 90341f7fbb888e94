//! How much memory a state owns. Rust has no way to ask, so this is a guess.

use std::hash::{Hash, Hasher};

/// An estimate of the memory that a clone of `value` owns, with a flat guess for one that hides it.
pub fn heap_bytes<T: Hash>(value: &T) -> usize {
    visible_heap_bytes(value).unwrap_or(2048)
}

/// An estimate from what `value` hashes; `None` if it owns memory and hashes none of it, as with a
/// Zobrist hash.
pub(crate) fn visible_heap_bytes<T: Hash>(value: &T) -> Option<usize> {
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
        return Some(0);
    }
    let mut measure = Measure::default();
    value.hash(&mut measure);
    // More bytes than the value itself has must have come from the heap.
    let is_hidden = measure.slices == 0 && measure.bytes <= size_of::<T>();
    (!is_hidden).then(|| measure.bytes + measure.slices.max(1) * BYTES_PER_ALLOCATION)
}
