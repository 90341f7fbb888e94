//! The clauses, end to end in one array, and the forgetting of learnt ones.

use std::num::NonZeroU32;

use super::{Sat, SatLit};

/// Conflicts before the first reduction. Later ones come ever more seldom.
const REDUCTION_INTERVAL: u64 = 1000;
/// A learnt clause whose literals span at most so many decision levels is kept for good.
const KEPT_GLUE: usize = 2;
/// A clause's literals follow two words: a tag, and their number.
const HEADER: usize = 2;
/// The tag of a clause that was given. That of a learnt one is twice its glue, plus [`USED`].
const GIVEN: usize = 0;
/// The clause took part in a conflict since the last reduction.
const USED: usize = 1;

/// Where a clause's literals start, and in the lowest bit whether there are two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClauseRef(NonZeroU32);

impl ClauseRef {
    fn new(start: usize, len: usize) -> Self {
        let bits = (start << 1 | usize::from(len == 2)) as u32;
        Self(NonZeroU32::new(bits).unwrap_or(NonZeroU32::MAX))
    }

    fn start(self) -> usize {
        self.0.get() as usize >> 1
    }

    pub(super) fn is_binary(self) -> bool {
        self.0.get() & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub blocker: SatLit,
    pub clause: ClauseRef,
}

#[derive(Default)]
pub(super) struct Clauses {
    words: Vec<SatLit>,
    reductions: u64,
    reduced_at: u64,
}

impl Clauses {
    #[inline]
    pub(super) fn lits(&mut self, clause: ClauseRef) -> &mut [SatLit] {
        let start = clause.start();
        let len = self.words[start - 1].index();
        &mut self.words[start..start + len]
    }

    pub(super) fn note_use(&mut self, clause: ClauseRef) {
        let tag = &mut self.words[clause.start() - HEADER];
        if tag.index() != GIVEN {
            *tag = SatLit::from_index(tag.index() | USED);
        }
    }

    pub(super) fn next_reduction(&self) -> u64 {
        self.reduced_at + REDUCTION_INTERVAL * (self.reductions + 1).isqrt()
    }

    /// The tag and the literals of each clause.
    fn iter(&self) -> impl Iterator<Item = (usize, &[SatLit])> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let ([tag, len], after) = rest.split_first_chunk()?;
            let lits;
            (lits, rest) = after.split_at(len.index());
            Some((tag.index(), lits))
        })
    }
}

/// With its two watches, and room for the arrays to grow.
fn bytes_of(lits: &[SatLit]) -> isize {
    36 + 6 * lits.len() as isize
}

impl Sat {
    /// Stores a clause and watches its first two literals. A learnt one has a `glue`.
    pub(super) fn attach(&mut self, lits: &[SatLit], glue: Option<usize>) -> ClauseRef {
        let words = &mut self.clauses.words;
        words.extend([glue.map_or(GIVEN, |glue| 2 * glue), lits.len()].map(SatLit::from_index));
        let clause = ClauseRef::new(words.len(), lits.len());
        words.extend_from_slice(lits);
        self.watches[lits[0].index()].push(Watch { blocker: lits[1], clause });
        self.watches[lits[1].index()].push(Watch { blocker: lits[0], clause });
        self.bytes += bytes_of(lits);
        clause
    }

    /// Forgets the clauses that are satisfied for good, and the worse half of the idle learnt ones.
    pub(super) fn reduce(&mut self) {
        self.backtrack(0);
        let new = Clauses {
            words: Vec::with_capacity(self.clauses.words.len()),
            reductions: self.clauses.reductions + 1,
            reduced_at: self.conflicts,
        };
        let old = std::mem::replace(&mut self.clauses, new);
        let rank = |(age, (tag, lits)): (usize, (usize, &[SatLit]))| {
            let is_idle = tag & USED == 0 && tag / 2 > KEPT_GLUE && lits.len() > 2;
            is_idle.then_some((tag, lits.len(), !age))
        };
        let mut idle: Vec<_> = old.iter().enumerate().filter_map(rank).collect();
        let half = idle.len() / 2;
        let median = (half > 0).then(|| *idle.select_nth_unstable(half).1);

        self.watches.iter_mut().for_each(Vec::clear);
        for clause @ (_, (tag, lits)) in old.iter().enumerate() {
            self.bytes -= bytes_of(lits);
            let is_worse = median.is_some() && rank(clause) >= median;
            if !is_worse && !lits.iter().any(|&lit| self.value(lit)) {
                self.attach(lits, (tag != GIVEN).then_some(tag / 2));
            }
        }
        self.ticks += old.words.len();
    }
}
