//! Keys, and the fingerprints that the table holds in their place.

use std::hash::Hasher;

/// Receives the key of a position, through [`Hasher`], and keeps a 128-bit fingerprint of it.
///
/// The two halves are separate multiply-and-fold chains, about five cycles a word. They are not
/// built to resist someone who searches for collisions.
#[derive(Clone, Debug)]
pub struct Key([u64; 2]);

/// What a [`Key`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(pub u64, pub u64);

const MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

#[inline]
const fn fold(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}

impl Key {
    #[inline]
    pub(crate) const fn new(salt: u64) -> Self {
        let mut key = Self([0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344]);
        key.absorb(salt);
        key
    }

    #[inline]
    const fn absorb(&mut self, word: u64) {
        self.0[0] = fold(self.0[0] ^ word, MULTIPLIERS[0]);
        self.0[1] = fold(self.0[1].wrapping_add(word), MULTIPLIERS[1]);
    }

    #[inline]
    pub(crate) const fn fingerprint(&self) -> Fingerprint {
        Fingerprint(fold(self.0[0], MULTIPLIERS[1]), fold(self.0[1], MULTIPLIERS[0]))
    }

    /// A 128-bit digest of `part`. The wrapping sum of digests stands for a collection in any
    /// order, and can be kept up to date as parts come and go.
    #[inline]
    pub fn digest(part: impl std::hash::Hash) -> u128 {
        let mut key = Self::new(0);
        part.hash(&mut key);
        let Fingerprint(high, low) = key.fingerprint();
        u128::from(high) << 64 | u128::from(low)
    }
}

impl Default for Key {
    /// An empty key, for testing a guide.
    fn default() -> Self {
        Self::new(0)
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
        self.absorb(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.absorb(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            self.absorb(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u8(&mut self, word: u8) {
        self.absorb(word.into());
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.absorb(word.into());
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.absorb(word.into());
    }

    #[inline]
    fn write_u128(&mut self, words: u128) {
        self.absorb(words as u64);
        self.absorb((words >> 64) as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.absorb(word);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.absorb(word as u64);
    }
}

/// Keeps the keys of different guides and instances apart in one [`Table`](crate::Table).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeySpace {
    name: Option<u64>,
    universal: bool,
}

impl KeySpace {
    /// Keys that mean something only to the solver that made them.
    pub const PRIVATE: Self = Self { name: None, universal: false };

    /// Like [`KeySpace::PRIVATE`], for a game that positions are handed over to. Within one solver,
    /// a key in this space must always mean the same.
    pub const fn named(name: &str) -> Self {
        let mut key = Key::new(name.len() as u64);
        let mut i = 0;
        while i < name.len() {
            key.absorb(name.as_bytes()[i] as u64);
            i += 1;
        }
        Self { name: Some(key.fingerprint().0), universal: false }
    }

    /// Keys that mean the same in every instance, so that solvers that share a table share results.
    pub const fn universal(name: &str) -> Self {
        Self { universal: true, ..Self::named(name) }
    }

    /// A space of the same kind that is apart from this one.
    pub(crate) const fn within(self, name: &str) -> Self {
        let (Some(outer), Some(inner)) = (self.name, Self::named(name).name) else {
            return Self::named(name);
        };
        Self { name: Some(outer ^ inner), ..self }
    }

    pub(crate) const fn is_named(self) -> bool {
        self.name.is_some()
    }

    /// An empty key of this space, for the solver with number `solver` (never 0).
    #[inline]
    pub(crate) fn empty_key(self, solver: u64) -> Key {
        let mut key = Key::new(self.name.unwrap_or(0));
        key.absorb(if self.universal { 0 } else { solver });
        key
    }
}
