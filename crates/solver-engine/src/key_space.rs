//! Who may read whose entries in a transposition table.

use crate::Key;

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
        let mut key = Key::salted(name.len() as u64);
        let mut i = 0;
        while i < name.len() {
            key.write_word(name.as_bytes()[i] as u64);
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
        let mut key = Key::salted(self.name.unwrap_or(0));
        key.write_word(if self.universal { 0 } else { solver });
        key
    }
}
