//! Simplification before the search, in the manner of "Blocked Clause Elimination for QBF".
//!
//! A step that does not leave an equivalent matrix is noted in [`Reconstruction`], which can undo it
//! on the winner's functions.

mod blocked;
mod covered;
mod eliminate;
mod expand;
mod reconstruction;
mod store;
mod subsume;

use game_core::Lists;
use solver_engine::Error;

use super::clock::{Clock, TICKS_PER_POLL};
use crate::{Qbf, Quantifier, matrix::Code};
pub(super) use reconstruction::Reconstruction;

/// Steps allowed for each simplification, whatever the size of the formula.
const BASE_EFFORT: usize = 30_000_000;
/// Further steps allowed for each literal.
const EFFORT_PER_LITERAL: usize = 20;

/// A formula without tautologies, in which every clause is sorted and ends in an existential literal.
pub(super) struct Problem {
    pub quantifiers: Vec<Quantifier>,
    pub clauses: Lists<Code>,
}

pub(super) struct Preprocessor<'m> {
    pub clock: &'m Clock<'m>,
    /// The player whose whole strategy must be restored, and not only the outermost block.
    certified: Option<Quantifier>,
    quantifiers: Vec<Quantifier>,
    /// The number of each variable's block, which never falls along the prefix.
    levels: Vec<u32>,
    /// The size of the original outermost block. It stays level 0, and merges with no other.
    outermost: usize,
    /// A removed clause is left empty.
    clauses: Vec<Box<[Code]>>,
    /// For each literal, the clauses that hold it. Removed ones are dropped only when a list is read.
    occurrences: Vec<Vec<u32>>,
    counts: Vec<u32>,
    literals: usize,
    is_refuted: bool,
    units: Vec<Code>,
    /// Clauses from here on have not yet been tried against the others for subsumption.
    unchecked: usize,
    /// Variables whose clauses have changed since they were last tried.
    is_touched: Vec<bool>,
    reconstruction: Reconstruction,
    steps: usize,
    polled_at: usize,
    step_limit: usize,
    /// The literals and steps at which expansion ends, once it has begun.
    expansion_limits: Option<(usize, usize)>,
}

impl<'m> Preprocessor<'m> {
    pub(super) fn new(
        formula: &Qbf,
        certified: Option<Quantifier>,
        clock: &'m Clock<'m>,
    ) -> Result<Self, Error> {
        let quantifiers: Vec<_> =
            formula.prefix.iter().map(|&(quantifier, _)| quantifier).collect();
        let places = quantifiers.len();
        let mut this = Self {
            clock,
            certified,
            outermost: quantifiers.chunk_by(PartialEq::eq).next().map_or(0, <[_]>::len),
            quantifiers,
            levels: vec![0; places],
            clauses: Vec::with_capacity(formula.clauses.len()),
            occurrences: vec![Vec::new(); 2 * places],
            counts: vec![0; 2 * places],
            literals: 0,
            is_refuted: false,
            units: Vec::new(),
            unchecked: 0,
            is_touched: vec![true; places],
            reconstruction: Reconstruction::default(),
            steps: 0,
            polled_at: 0,
            step_limit: 0,
            expansion_limits: None,
        };
        for clause in formula.clauses() {
            this.add(clause.iter().map(|&lit| formula.code(lit)).collect());
            this.poll()?;
        }
        Ok(this)
    }

    /// Applies every rule but expansion and covering, until none applies or the effort is spent.
    pub(super) fn simplify(&mut self) -> Result<(), Error> {
        self.step_limit = self.steps + BASE_EFFORT + EFFORT_PER_LITERAL * self.literals;
        self.propagate()?;
        self.subsume()?;
        while self.may_go_on()? {
            self.merge_blocks();
            let mut touched: Vec<_> = (0..self.levels.len())
                .filter(|&place| self.is_touched[place] && self.is_used(place))
                .collect();
            if touched.is_empty() {
                break;
            }
            self.is_touched.fill(false);
            touched.sort_by_key(|&place| self.counts(place).iter().product::<usize>());
            for place in touched {
                if !self.may_go_on()? {
                    break;
                }
                self.assign_if_pure(place);
                self.remove_blocked(place);
                self.eliminate(place);
                self.propagate()?;
                self.subsume()?;
            }
        }
        Ok(())
    }

    /// What is left to solve, and what turns its answer into that of the original formula.
    pub(super) fn outcome(&self) -> (Problem, Reconstruction) {
        let mut clauses = Lists::default();
        if self.is_refuted {
            clauses.end_list();
        } else {
            let live = self.clauses.iter().filter(|clause| !clause.is_empty());
            live.for_each(|clause| clauses.push(clause.iter().copied()));
        }
        (Problem { quantifiers: self.quantifiers.clone(), clauses }, self.reconstruction.clone())
    }

    /// Whether what is left is more than one SAT problem.
    pub(super) fn has_alternation(&self) -> bool {
        let is_universal = |place| self.is_used(place) && !self.is_existential(place);
        !self.is_refuted && (0..self.levels.len()).any(is_universal)
    }

    /// Numbers the blocks again, since those around an emptied one have become one.
    fn merge_blocks(&mut self) {
        let (mut level, mut block) = (0, None);
        for place in self.outermost..self.levels.len() {
            if self.is_used(place) {
                let quantifier = Some(self.quantifiers[place]);
                level += u32::from(std::mem::replace(&mut block, quantifier) != quantifier);
                self.is_touched[place] |= self.levels[place] != level;
            }
            self.levels[place] = level;
        }
        self.steps += self.levels.len();
    }

    fn poll(&mut self) -> Result<(), Error> {
        if self.steps >= self.polled_at + TICKS_PER_POLL {
            let before = std::mem::replace(&mut self.polled_at, self.steps);
            self.clock.spend(self.steps - before, 0)?;
        }
        Ok(())
    }

    fn may_go_on(&mut self) -> Result<bool, Error> {
        self.poll()?;
        Ok(!self.is_refuted && self.steps < self.step_limit)
    }
}
