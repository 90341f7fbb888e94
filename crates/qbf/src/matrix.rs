//! The matrix, which is the clauses, in the form that searches use: variables are numbered by their
//! place in the prefix, and each literal has a list of its occurrences.

use std::{marker::PhantomData, ops::Not};

use game_core::Lists;

/// Something numbered from 0, or its negation. `K` keeps different numberings apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Signed<K>(u32, PhantomData<K>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum InPrefix {}

/// A literal of the variable at some place in the prefix. Codes sort outermost first.
pub(crate) type Code = Signed<InPrefix>;

impl<K: Copy> Signed<K> {
    pub(crate) const fn new(place: usize, value: bool) -> Self {
        Self::from_index(place << 1 | !value as usize)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    /// The variable at `place` and its negation.
    pub(crate) const fn both(place: usize) -> [Self; 2] {
        [Self::new(place, true), Self::new(place, false)]
    }

    pub(crate) const fn place(self) -> usize {
        self.index() >> 1
    }

    pub(crate) const fn value(self) -> bool {
        self.0 & 1 == 0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Itself if `keep`, or else its negation.
    #[cfg(feature = "sat")]
    pub(crate) const fn signed(self, keep: bool) -> Self {
        Self(self.0 ^ !keep as u32, PhantomData)
    }
}

impl<K> Not for Signed<K> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1, PhantomData)
    }
}

/// Sorts `clause` and drops its repeats; false if it is a tautology.
pub(crate) fn normalize<K: Copy + Ord>(clause: &mut Vec<Signed<K>>) -> bool {
    clause.sort_unstable();
    clause.dedup();
    clause.windows(2).all(|pair| pair[0] != !pair[1])
}

/// The clauses that are no tautologies, each sorted and without repeats.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub clauses: Lists<Code>,
    occurrences: Lists<u32>,
}

impl Matrix {
    pub(crate) fn new(all: impl Iterator<Item: Iterator<Item = Code>>, variables: usize) -> Self {
        let (mut clauses, mut codes) = (Lists::default(), Vec::new());
        for clause in all {
            codes.clear();
            codes.extend(clause);
            if normalize(&mut codes) {
                clauses.push(codes.iter().copied());
            }
        }
        let occurrences = clauses.inverted(2 * variables, |code| code.index());
        Self { clauses, occurrences }
    }

    /// The clauses that hold `code`.
    pub(crate) fn occurrences(&self, code: Code) -> impl ExactSizeIterator<Item = usize> {
        self.occurrences[code.index()].iter().map(|&clause| clause as usize)
    }
}
