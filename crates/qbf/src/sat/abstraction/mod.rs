//! Clausal abstraction, after "CAQE: A Certifying QBF Solver" and "Solving QBF by Clause Selection".
//!
//! Each block of the prefix has a SAT solver that proposes its values. When one has nothing left to
//! propose, its unsatisfiable core says why, and an earlier level of the same player learns to avoid
//! that. The existential player learns clauses. The universal player learns that one of a set of
//! clauses must be kept open, which says more than the cube of a search-based solver.

mod exists;
mod forall;
mod layout;
mod witness;

use solver_engine::Error;

use super::{
    backend::Halt,
    clock::Clock,
    problem::{Answer, Problem},
};
use crate::{Quantifier, matrix::Code};
use exists::ExistsSolver;
use forall::ForallSolver;
use layout::{Layout, Stem};

/// The lazy search stops making copies when they hold this many literals.
const MAX_COPIED_LITERALS: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Learns all it can from each loss: a minimal core, and copies for the universal moves.
    Lazy,
    /// Keeps each step cheap.
    Eager,
}

pub(super) struct Search<'a> {
    clock: &'a Clock<'a>,
    style: Style,
    layout: Layout<'a>,
    /// The quantifiers alternate, so the solver of level `i` has the index `i / 2` in its list.
    exists: Vec<ExistsSolver<'a>>,
    forall: Vec<ForallSolver<'a>>,
    /// The values of the levels before `level` are the current play; the others are the latest.
    values: Vec<bool>,
    level: usize,
    copied: usize,
    winner: Option<Quantifier>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        style: Style,
        clock: &'a Clock<'a>,
    ) -> Result<Self, Error> {
        let layout = Layout::new(problem, clock.tracker)?;
        let (mut exists, mut forall) = (Vec::new(), Vec::new());
        for (number, level) in layout.levels.iter().enumerate() {
            match level.owner {
                Quantifier::Exists => exists.push(ExistsSolver::new(number, &layout, clock)?),
                Quantifier::Forall => forall.push(ForallSolver::new(number, clock)),
            }
        }
        let winner = match problem.clauses.len() {
            0 => Some(Quantifier::Exists),
            _ => problem.clauses.iter().any(<[_]>::is_empty).then_some(Quantifier::Forall),
        };
        let values = vec![false; problem.quantifiers.len()];
        Ok(Self { clock, style, layout, exists, forall, values, level: 0, copied: 0, winner })
    }

    /// Whether this is more than one SAT problem.
    pub(super) fn has_alternation(&self) -> bool {
        !self.forall.is_empty()
    }

    /// Searches on for about so many ticks; `None` if that does not settle the formula.
    pub(super) fn run(&mut self, ticks: u64) -> Result<Option<Answer>, Error> {
        self.clock.begin_turn(ticks);
        while self.winner.is_none() {
            match self.step() {
                Ok(()) => {}
                Err(Halt::Paused) => return Ok(None),
                Err(Halt::Spent(error)) => return Err(error),
            }
        }
        Ok(self.winner.map(|winner| (winner, self.values.clone())))
    }

    fn step(&mut self) -> Result<(), Halt> {
        let (level, values) = (self.level, &mut self.values);
        let is_last = level + 1 == self.layout.levels.len();
        match self.layout.levels[level].owner {
            Quantifier::Exists => {
                let minimize = is_last && self.style == Style::Lazy;
                match self.exists[level / 2].choose(values, minimize)? {
                    Some(clause) => self.exists_lost(&clause),
                    None if is_last => self.exists_won(level, &[]),
                    None => self.level += 1,
                }
            }
            Quantifier::Forall => match self.forall[level / 2].choose(&self.layout, values)? {
                Some(_) if level == 0 => self.winner = Some(Quantifier::Exists),
                Some(stems) => self.exists_won(level - 1, &stems),
                None => self.level += 1,
            },
        }
        Ok(())
    }

    /// Goes back to the last level at which the existential player could have satisfied `clause`.
    fn exists_lost(&mut self, clause: &[Code]) {
        let Some(last) = clause.iter().rposition(|&code| !self.layout.is_universal(code)) else {
            self.winner = Some(Quantifier::Forall);
            return;
        };
        self.level = self.layout.level(clause[last]);
        let solver = &mut self.exists[self.level / 2];
        solver.learn(&self.layout, &clause[..=last]);
        if self.style == Style::Lazy && self.copied < MAX_COPIED_LITERALS {
            let copied = solver.expand(&self.layout, &self.values);
            self.copied += copied;
            self.clock.work(copied as u64);
        }
    }

    /// The existential player's values at `level` win, as long as `later` are satisfied.
    fn exists_won(&mut self, level: usize, later: &[Stem]) {
        if level == 0 {
            self.winner = Some(Quantifier::Exists);
            return;
        }
        let needed = witness::needed(&self.layout, level, later, &self.values);
        self.level = level - 1;
        self.forall[self.level / 2].learn(&self.layout, &needed);
    }
}
