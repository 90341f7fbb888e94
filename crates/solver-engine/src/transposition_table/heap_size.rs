//! How much memory a state owns. Rust has no way to ask, so this is a guess.

use std::hash::{Hash, Hasher};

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
