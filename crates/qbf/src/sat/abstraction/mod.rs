//! Clausal abstraction, after "CAQE: A Certifying QBF Solver" and "Solving QBF by Clause Selection".
//!
//! Each block of the prefix has a SAT solver that proposes its values. When one has nothing left to
//! propose, its unsatisfiable core says why, and an earlier level of the same player learns to avoid
//! that. The existential player learns clauses. The universal player learns that one of a set of
//! clauses must be kept open, which says more than the cube of a search-based solver.

mod exists;
mod forall;
mod history;
mod layout;
mod parts;
mod strategy;
mod witness;

use solver_engine::Error;

use super::{
    answer::Answer,
    clock::{Clock, Halt},
    network::TRUE,
    preprocess::Problem,
};
use crate::{Quantifier, matrix::Code};
use exists::ExistsSolver;
use forall::ForallSolver;
use history::{History, move_at};
use layout::{Layout, Stem};
pub(super) use parts::Parts;
use strategy::Log;

/// The lazy search stops making copies when they hold this many literals.
const MAX_COPIED_LITERALS: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Learns all it can from each loss: a minimal core, and copies for the universal moves.
    Lazy,
    /// The same without the copies, from which no universal strategy can be read.
    Plain,
    /// Keeps each step cheap.
    Eager,
}

struct Search<'a> {
    clock: &'a Clock<'a>,
    style: Style,
    layout: Layout,
    /// The quantifiers alternate, so the solver of level `i` has the index `i / 2` in its list.
    exists: Vec<ExistsSolver>,
    forall: Vec<ForallSolver>,
    /// The values of the levels before `level` are the current play; the others are the latest.
    values: Vec<bool>,
    level: usize,
    histories: Vec<History>,
    /// Whether no step has been finished since the last turn began.
    is_stuck: bool,
    copied: usize,
    /// Work that the clock has not yet heard of.
    ticks: usize,
    winner: Option<Quantifier>,
    log: Log,
}

impl<'a> Search<'a> {
    /// The whole strategy is kept for the player `certified`.
    fn new(
        problem: Problem,
        style: Style,
        certified: Option<Quantifier>,
        clock: &'a Clock<'a>,
    ) -> Result<Self, Error> {
        let layout = Layout::new(problem, clock)?;
        let problem = &layout.problem;
        let (mut exists, mut forall) = (Vec::new(), Vec::new());
        for (number, level) in layout.levels.iter().enumerate() {
            match level.owner {
                Quantifier::Exists => exists.push(ExistsSolver::new(number, &layout, clock)?),
                Quantifier::Forall => forall.push(ForallSolver::new(number)),
            }
        }
        let winner = problem.clauses.iter().any(<[_]>::is_empty).then_some(Quantifier::Forall);
        let values = vec![false; problem.quantifiers.len()];
        let histories = layout.levels.iter().map(|_| History::default()).collect();
        let log = Log::new(certified);
        Ok(Self {
            clock,
            style,
            layout,
            exists,
            forall,
            values,
            level: 0,
            histories,
            is_stuck: false,
            copied: 0,
            ticks: 0,
            winner,
            log,
        })
    }

    /// Searches on until the winner is known.
    fn run(&mut self) -> Result<Quantifier, Halt> {
        // A step that is paused starts again. If trying old moves took all of the last turn, it would
        // never get past them.
        let mut skips_history = std::mem::replace(&mut self.is_stuck, true);
        loop {
            if let Some(winner) = self.winner {
                return Ok(winner);
            }
            self.step(skips_history)?;
            (skips_history, self.is_stuck) = (false, false);
            self.clock.spend(std::mem::take(&mut self.ticks), 0)?;
        }
    }

    /// Gives the winner's variables that are in use here their functions.
    fn write(&self, answer: &mut Answer) -> Result<(), Error> {
        let levels = self.layout.levels.iter().filter(|level| level.owner == answer.winner);
        for &place in levels.flat_map(|level| &level.places) {
            answer.functions[place] = TRUE.signed(self.values[place]);
        }
        self.log.write(&self.layout, answer, self.clock)
    }

    fn step(&mut self, skips_history: bool) -> Result<(), Halt> {
        let mut moves = self.histories[self.level].moves(self.move_before(self.level));
        moves.retain(|_| !skips_history);
        let (level, values) = (self.level, &mut self.values);
        let is_last = level + 1 == self.layout.levels.len();
        match self.layout.levels[level].owner {
            Quantifier::Exists => {
                let minimize = is_last && self.style != Style::Eager;
                match self.exists[level / 2].choose(
                    &self.layout,
                    values,
                    &moves,
                    minimize,
                    self.clock,
                )? {
                    Some(clause) => self.exists_lost(&clause),
                    None if is_last => self.exists_won(level, &[]),
                    None => self.level += 1,
                }
            }
            Quantifier::Forall => {
                match self.forall[level / 2].choose(&self.layout, values, &moves, self.clock)? {
                    Some(_) if level == 0 => self.winner = Some(Quantifier::Exists),
                    Some(stems) => self.exists_won(level - 1, &stems),
                    None => self.level += 1,
                }
            }
        }
        Ok(())
    }

    fn move_before(&self, level: usize) -> Option<u64> {
        move_at(&self.layout.levels[level.checked_sub(1)?].places, &self.values)
    }

    /// Notes that the values of `level` have won. The last level needs no help to find a win.
    fn reward(&mut self, level: usize) {
        if level + 1 < self.layout.levels.len()
            && let Some(mv) = move_at(&self.layout.levels[level].places, &self.values)
        {
            let before = self.move_before(level);
            self.histories[level].reward(before, mv);
        }
    }

    /// Goes back to the last level at which the existential player could have satisfied `clause`.
    fn exists_lost(&mut self, clause: &[Code]) {
        self.clock.allocate(self.log.lost(clause));
        let Some(last) = clause.iter().rposition(|&code| !self.layout.is_universal(code)) else {
            self.winner = Some(Quantifier::Forall);
            return;
        };
        self.level = self.layout.level(clause[last]);
        self.reward(self.level + 1);
        let solver = &mut self.exists[self.level / 2];
        solver.learn(&self.layout, &clause[..=last]);
        if self.style == Style::Lazy && self.copied < MAX_COPIED_LITERALS {
            let copied = solver.expand(&self.layout, &self.values);
            self.copied += copied;
            self.ticks += copied;
        }
    }

    /// The existential player's values at `level` win, as long as `later` are satisfied.
    fn exists_won(&mut self, level: usize, later: &[Stem]) {
        if level == 0 {
            self.winner = Some(Quantifier::Exists);
            return;
        }
        self.reward(level);
        let (needed, ticks) = witness::needed(&self.layout, level, later, &self.values);
        self.level = level - 1;
        self.forall[self.level / 2].learn(&self.layout, &needed);
        self.ticks += ticks;
        self.clock.allocate(self.log.won(&self.layout, level, needed, &self.values));
    }
}
