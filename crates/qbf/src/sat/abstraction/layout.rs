//! The formula cut into levels, one for each block of the prefix.

use std::ops::Range;

use game_core::Lists;
use solver_engine::{BudgetTracker, Error};

use crate::{HashMap, Quantifier, matrix::Code, sat::problem::Problem};

/// While clauses are loaded, the budget is consulted once for this many.
pub(super) const CLAUSES_PER_POLL: usize = 1024;

/// The literals of a clause up to and including some level. Clauses that begin alike share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stem(u32);

/// A block of the prefix.
pub(super) struct Level<'p> {
    pub owner: Quantifier,
    pub places: Range<usize>,
    /// The clauses that end here.
    pub clauses: Vec<&'p [Code]>,
    /// Those of them that begin earlier, each cut into its stem and its literals of this level.
    pub heads: Vec<Stem>,
    pub tails: Lists<Code>,
}

pub(super) struct Layout<'p> {
    pub levels: Vec<Level<'p>>,
    level_of: Vec<u32>,
    /// The literals of each stem, and the stem that is one level shorter.
    stems: Vec<(&'p [Code], Option<Stem>)>,
}

impl<'p> Layout<'p> {
    /// Unused variables are passed over, so that they split no block.
    pub(super) fn new(problem: &'p Problem, tracker: &BudgetTracker) -> Result<Self, Error> {
        let Problem { quantifiers, clauses } = problem;
        let mut is_used = vec![false; quantifiers.len()];
        clauses.items().iter().for_each(|code| is_used[code.place()] = true);
        let (mut levels, mut level_of) = (Vec::<Level>::new(), vec![0; quantifiers.len()]);
        for (place, &owner) in quantifiers.iter().enumerate().filter(|&(place, _)| is_used[place]) {
            if let Some(level) = levels.last_mut().filter(|level| level.owner == owner) {
                level.places.end = place + 1;
            } else {
                let (clauses, heads, tails) = Default::default();
                levels.push(Level { owner, places: place..place + 1, clauses, heads, tails });
            }
            level_of[place] = levels.len() as u32 - 1;
        }

        let (mut stems, mut known) = (Vec::new(), HashMap::default());
        for (number, clause) in clauses.iter().enumerate() {
            if number.is_multiple_of(CLAUSES_PER_POLL) {
                tracker.spend(0)?;
            }
            let mut parts = clause.chunk_by(|a, b| level_of[a.place()] == level_of[b.place()]);
            let Some(tail) = parts.next_back() else { continue };
            let (mut head, mut end) = (None, 0);
            for part in parts {
                end += part.len();
                head = Some(*known.entry((head, part)).or_insert_with(|| {
                    stems.push((&clause[..end], head));
                    Stem(stems.len() as u32 - 1)
                }));
            }
            let level = &mut levels[level_of[tail[0].place()] as usize];
            level.clauses.push(clause);
            if let Some(head) = head {
                level.heads.push(head);
                level.tails.push(tail.iter().copied());
            }
        }
        Ok(Self { levels, level_of, stems })
    }

    pub(super) fn level(&self, code: Code) -> usize {
        self.level_of[code.place()] as usize
    }

    pub(super) fn is_universal(&self, code: Code) -> bool {
        self.levels[self.level(code)].owner == Quantifier::Forall
    }

    /// All literals of `stem`.
    pub(super) fn codes(&self, stem: Stem) -> &'p [Code] {
        self.stems[stem.0 as usize].0
    }

    /// The literals of `stem` at `level`, after which it has none, and the stem of the earlier ones.
    pub(super) fn split(&self, stem: Stem, level: usize) -> (&'p [Code], Option<Stem>) {
        let (codes, head) = self.stems[stem.0 as usize];
        let tail = &codes[head.map_or(0, |head| self.codes(head).len())..];
        if self.level(tail[0]) == level { (tail, head) } else { (&[], Some(stem)) }
    }
}

pub(super) fn satisfies(values: &[bool], codes: &[Code]) -> bool {
    codes.iter().any(|code| values[code.place()] == code.value())
}
