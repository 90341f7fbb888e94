//! The matrix, which is the clauses, in the form that searches use: variables are numbered by their
//! place in the prefix, and each literal has a list of its occurrences.

use std::ops::Not;

use game_core::Lists;

/// A literal of the variable at some place in the prefix. Codes sort outermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Code(u32);

impl Code {
    pub(crate) const fn new(place: usize, value: bool) -> Self {
        Self((place as u32) << 1 | !value as u32)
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
}

impl Not for Code {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Sorts `clause` and drops its repeats; false if it is a tautology.
pub(crate) fn normalize(clause: &mut Vec<Code>) -> bool {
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
