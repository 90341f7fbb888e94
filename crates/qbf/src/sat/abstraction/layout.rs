//! The formula cut into levels, one for each block of the prefix.

use std::{mem::replace, ops::Range};

use game_core::Lists;
use solver_engine::Error;

use crate::{
    HashMap, Quantifier,
    matrix::Code,
    sat::{clock::Clock, preprocess::Problem},
};

/// While clauses are loaded, the budget is consulted once for this many.
pub(super) const CLAUSES_PER_POLL: usize = 1024;

/// The literals of a clause up to and including some level. Clauses that begin alike share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stem(u32);

/// A set of literals, in which variables that are 128 apart fall together.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature([u128; 2]);

impl Signature {
    pub(super) fn or(self, other: Self) -> Self {
        Self([0, 1].map(|sign| self.0[sign] | other.0[sign]))
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] != 0
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        !self.meets(Self(other.0.map(|bits| !bits)))
    }
}

/// A stem with the tails that follow it in the clauses of a level.
pub(super) struct Head {
    pub stem: Stem,
    pub signature: Signature,
    pub tails: Range<usize>,
}

/// A block of the prefix.
pub(super) struct Level {
    pub owner: Quantifier,
    /// Of the variables in use.
    pub places: Vec<usize>,
    /// The clauses that end here.
    pub clauses: Vec<u32>,
    /// Those of them that begin earlier, each cut into a stem and its literals of this level. The
    /// shortest stems come first.
    pub heads: Vec<Head>,
    pub tails: Lists<Code>,
}

pub(super) struct Layout {
    pub problem: Problem,
    pub levels: Vec<Level>,
    level_of: Vec<u32>,
    /// For each place, how many variables before it are in use.
    ranks: Vec<u32>,
    /// Where each stem's literals are among those of all clauses, and the stem one level shorter.
    stems: Vec<(Range<u32>, Option<Stem>)>,
}

impl Layout {
    /// Unused variables are passed over, so that they split no block.
    pub(super) fn new(problem: Problem, clock: &Clock) -> Result<Self, Error> {
        let Problem { quantifiers, clauses } = &problem;
        let mut is_used = vec![false; quantifiers.len()];
        clauses.items().iter().for_each(|code| is_used[code.place()] = true);
        let (mut levels, mut level_of) = (Vec::<Level>::new(), vec![0; quantifiers.len()]);
        for (place, &owner) in quantifiers.iter().enumerate().filter(|&(place, _)| is_used[place]) {
            if let Some(level) = levels.last_mut().filter(|level| level.owner == owner) {
                level.places.push(place);
            } else {
                let (clauses, heads, tails) = Default::default();
                levels.push(Level { owner, places: vec![place], clauses, heads, tails });
            }
            level_of[place] = levels.len() as u32 - 1;
        }

        let (mut stems, mut known) = (Vec::new(), HashMap::default());
        let (mut next, mut cuts) = (0, Vec::new());
        for (number, clause) in clauses.iter().enumerate() {
            let start = next;
            next += clause.len() as u32;
            if number.is_multiple_of(CLAUSES_PER_POLL) {
                clock.spend(CLAUSES_PER_POLL, 0)?;
            }
            let mut parts = clause.chunk_by(|a, b| level_of[a.place()] == level_of[b.place()]);
            let Some(tail) = parts.next_back() else { continue };
            let (mut head, mut end) = (None, start);
            for part in parts {
                end += part.len() as u32;
                head = Some(*known.entry((head, part)).or_insert_with(|| {
                    stems.push((start..end, head));
                    Stem(stems.len() as u32 - 1)
                }));
            }
            let level = level_of[tail[0].place()] as usize;
            levels[level].clauses.push(number as u32);
            cuts.extend(head.map(|head| (level, end - start, head, tail)));
        }
        cuts.sort_unstable();
        for group in cuts.chunk_by(|a, b| (a.0, a.2) == (b.0, b.2)) {
            let Level { heads, tails, .. } = &mut levels[group[0].0];
            let (stem, signature) = (group[0].2, Signature::default());
            heads.push(Head { stem, signature, tails: tails.len()..tails.len() + group.len() });
            group.iter().for_each(|&(.., tail)| tails.push(tail.iter().copied()));
        }
        let ranks =
            is_used.iter().scan(0, |rank, &used| Some(replace(rank, *rank + u32::from(used))));
        let mut this =
            Self { ranks: ranks.collect(), problem, levels: Vec::new(), level_of, stems };
        for head in levels.iter_mut().flat_map(|level| &mut level.heads) {
            head.signature = this.signature(this.codes(head.stem));
        }
        this.levels = levels;
        Ok(this)
    }

    /// The clauses that end at `level`.
    pub(super) fn clauses(&self, level: usize) -> impl Iterator<Item = &[Code]> {
        self.levels[level].clauses.iter().map(|&id| &self.problem.clauses[id as usize])
    }

    /// Where the variable at `place` stands among those of its level.
    pub(super) fn position(&self, place: usize) -> usize {
        let first = self.levels[self.level_of[place] as usize].places[0];
        (self.ranks[place] - self.ranks[first]) as usize
    }

    pub(super) fn signature(&self, codes: &[Code]) -> Signature {
        let mut bits = [0; 2];
        for code in codes {
            bits[usize::from(code.value())] |= 1 << (self.ranks[code.place()] % u128::BITS);
        }
        Signature(bits)
    }

    /// Whether signatures tell all literals before `level` apart.
    pub(super) fn has_exact_signatures(&self, level: usize) -> bool {
        self.ranks[self.levels[level].places[0]] <= u128::BITS
    }

    /// The `values` of the variables of `level`.
    pub(super) fn values(&self, level: usize, values: &[bool]) -> Vec<bool> {
        self.levels[level].places.iter().map(|&place| values[place]).collect()
    }

    pub(super) fn level(&self, code: Code) -> usize {
        self.level_of[code.place()] as usize
    }

    pub(super) fn is_universal(&self, code: Code) -> bool {
        self.levels[self.level(code)].owner == Quantifier::Forall
    }

    /// All literals of `stem`.
    pub(super) fn codes(&self, stem: Stem) -> &[Code] {
        let (range, _) = &self.stems[stem.0 as usize];
        &self.problem.clauses.items()[range.start as usize..range.end as usize]
    }

    /// The literals of `stem` at `level`, after which it has none, and the stem of the earlier ones.
    pub(super) fn split(&self, stem: Stem, level: usize) -> (&[Code], Option<Stem>) {
        let (codes, head) = (self.codes(stem), self.stems[stem.0 as usize].1);
        let tail = &codes[head.map_or(0, |head| self.codes(head).len())..];
        if self.level(tail[0]) == level { (tail, head) } else { (&[], Some(stem)) }
    }
}

pub(super) fn satisfies(values: &[bool], codes: &[Code]) -> bool {
    codes.iter().any(|code| values[code.place()] == code.value())
}
