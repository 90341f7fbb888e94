//! Simplification before the search, in the manner of "Blocked Clause Elimination for QBF".
//!
//! A step whose pivot lies inside the outermost block may change which assignments of that block
//! win, and is noted in [`Reconstruction`]. Every other step keeps the truth of the formula under
//! each of them.

mod blocked;
mod eliminate;
mod expand;
mod reconstruction;
mod store;
mod subsume;

use game_core::Lists;
use solver_engine::{BudgetTracker, Error};

use super::problem::Problem;
use crate::{Qbf, Quantifier, matrix::Code};
pub(super) use reconstruction::Reconstruction;

/// Steps allowed for each simplification, whatever the size of the formula.
const BASE_EFFORT: usize = 30_000_000;
/// Further steps allowed for each literal.
const EFFORT_PER_LITERAL: usize = 20;
const STEPS_PER_POLL: usize = 1 << 16;
/// This many steps count as a node of the budget. They take about a hundredth of a second.
const STEPS_PER_NODE: usize = 1 << 20;

pub(super) struct Preprocessor<'m> {
    tracker: &'m BudgetTracker,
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
}

impl<'m> Preprocessor<'m> {
    pub(super) fn new(formula: &Qbf, tracker: &'m BudgetTracker) -> Result<Self, Error> {
        let quantifiers: Vec<_> =
            formula.prefix.iter().map(|&(quantifier, _)| quantifier).collect();
        let places = quantifiers.len();
        let mut this = Self {
            tracker,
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
        };
        for clause in formula.clauses() {
            this.add(clause.iter().map(|&lit| formula.code(lit)).collect());
            this.poll()?;
        }
        Ok(this)
    }

    /// Applies every rule but expansion, until none applies or the effort is spent.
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
        if self.steps >= self.polled_at + STEPS_PER_POLL {
            let before = std::mem::replace(&mut self.polled_at, self.steps);
            self.tracker.spend((self.steps / STEPS_PER_NODE - before / STEPS_PER_NODE) as u64)?;
        }
        Ok(())
    }

    fn may_go_on(&mut self) -> Result<bool, Error> {
        self.poll()?;
        Ok(!self.is_refuted && self.steps < self.step_limit)
    }
}
