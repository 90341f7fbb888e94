//! Keys, and the fingerprints that the table holds in their place.

use std::hash::Hasher;

/// Receives the key of a position, through [`Hasher`], and keeps a 128-bit fingerprint of it.
///
/// The two halves are separate multiply-and-fold chains, about five cycles a word. They are not
/// built to resist someone who searches for collisions.
#[derive(Clone, Debug)]
pub struct Key {
    halves: [u64; 2],
    is_declined: bool,
}

/// What a [`Key`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub u64, pub u64);

const MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

#[inline]
const fn fold(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}

impl Key {
    /// An empty key. Keys with different salts have unrelated fingerprints.
    #[inline]
    pub const fn salted(salt: u64) -> Self {
        let mut key =
            Self { halves: [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344], is_declined: false };
        key.write_word(salt);
        key
    }

    /// Writes one word, as [`Hasher::write_u64`] does, but also in a constant.
    #[inline]
    pub const fn write_word(&mut self, word: u64) {
        self.halves[0] = fold(self.halves[0] ^ word, MULTIPLIERS[0]);
        self.halves[1] = fold(self.halves[1].wrapping_add(word), MULTIPLIERS[1]);
    }

    /// The fingerprint of what has been written.
    #[inline]
    pub const fn fingerprint(&self) -> Fingerprint {
        Fingerprint(fold(self.halves[0], MULTIPLIERS[1]), fold(self.halves[1], MULTIPLIERS[0]))
    }

    /// Says that the position has no key, whatever else is written. Such a position is the same as
    /// another only if their states are equal. A guide does this unless it overrides `key`.
    #[inline]
    pub const fn decline(&mut self) {
        self.is_declined = true;
    }

    /// The fingerprint, unless the key was [declined](Key::decline).
    #[inline]
    pub const fn written(&self) -> Option<Fingerprint> {
        if self.is_declined { None } else { Some(self.fingerprint()) }
    }

    /// A 128-bit digest of `part`. The wrapping sum of digests stands for a collection in any
    /// order, and can be kept up to date as parts come and go.
    #[inline]
    pub fn digest(part: impl std::hash::Hash) -> u128 {
        let mut key = Self::salted(0);
        part.hash(&mut key);
        let Fingerprint(high, low) = key.fingerprint();
        u128::from(high) << 64 | u128::from(low)
    }
}

impl Default for Key {
    /// An empty key, for testing a guide.
    fn default() -> Self {
        Self::salted(0)
    }
}

impl Hasher for Key {
    #[inline]
    fn finish(&self) -> u64 {
        self.fingerprint().0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        // A `str` writes no length of its own.
        self.write_word(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_word(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            self.write_word(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u8(&mut self, word: u8) {
        self.write_word(word.into());
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.write_word(word.into());
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_word(word.into());
    }

    #[inline]
    fn write_u128(&mut self, words: u128) {
        self.write_word(words as u64);
        self.write_word((words >> 64) as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.write_word(word);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_word(word as u64);
    }
}
