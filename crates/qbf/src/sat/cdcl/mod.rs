//! A SAT solver with conflict-driven clause learning, made for very many short calls.
//!
//! A QBF search asks nearly the same question thousands of times. So this solver keeps its trail
//! from one call to the next, as far as the assumptions agree, and orders its decisions by a queue,
//! which costs nothing to restore. A call that is paused goes on where it stopped.

mod analyze;
mod clauses;
mod propagate;
mod queue;

use super::clock::{Clock, Halt, TICKS_PER_POLL};
use crate::matrix::{Signed, normalize};
use clauses::{ClauseRef, Clauses, Watch};
use queue::Queue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum InSolver {}

/// A literal of one SAT solver.
pub(super) type SatLit = Signed<InSolver>;

/// About what a variable takes here and in the maps of the caller.
const VARIABLE_BYTES: isize = 128;
/// The fewest conflicts between two restarts.
const RESTART_INTERVAL: u64 = 8;

/// How a variable got its value.
#[derive(Clone, Copy, Default)]
struct Origin {
    level: u32,
    /// `None` for a decision or an assumption.
    reason: Option<ClauseRef>,
}

#[derive(Default)]
pub(super) struct Sat {
    /// For each literal: 1 if it is true, −1 if it is false, and 0 if it is open.
    values: Vec<i8>,
    origins: Vec<Origin>,
    /// The last value of each variable, which a decision gives it again.
    phases: Vec<bool>,
    queue: Queue,
    clauses: Clauses,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    trail: Vec<SatLit>,
    /// The length of the trail where each decision level begins. Each assumption has a level.
    levels: Vec<usize>,
    /// How much of the trail is propagated.
    head: usize,
    assumptions: Vec<SatLit>,
    core: Vec<SatLit>,
    is_refuted: bool,
    analysis: analyze::Scratch,
    conflicts: u64,
    restarted_at: u64,
    /// Moving averages of the glue of learnt clauses, over a short and a long time.
    glue: [f32; 2],
    /// The work and memory that the clock has not yet heard of.
    ticks: usize,
    bytes: isize,
}

impl Sat {
    pub(super) fn fresh(&mut self) -> SatLit {
        self.values.extend([0, 0]);
        self.watches.extend([Vec::new(), Vec::new()]);
        self.origins.push(Origin::default());
        self.phases.push(false);
        self.queue.push();
        self.bytes += VARIABLE_BYTES;
        SatLit::new(self.phases.len() - 1, true)
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = SatLit>) {
        let mut lits = std::mem::take(&mut self.analysis.clause);
        lits.clear();
        lits.extend(clause);
        self.ticks += 8 + 2 * lits.len();
        if normalize(&mut lits) && !lits.iter().any(|&lit| self.is_fixed(lit)) {
            lits.retain(|&lit| !self.is_fixed(!lit));
            // The literals that would be the last to stay false are watched.
            let rank = |lit: SatLit| if self.value(!lit) { self.level(lit) } else { usize::MAX };
            lits.sort_by_key(|&lit| std::cmp::Reverse(rank(lit)));
            match lits[..] {
                [] => self.is_refuted = true,
                [unit] => {
                    self.backtrack(0);
                    self.assign(unit, None);
                }
                [_, second, ..] => {
                    if self.value(!second) {
                        self.backtrack(self.level(second) - 1);
                    }
                    self.attach(&lits, None);
                }
            }
        }
        self.analysis.clause = lits;
    }

    /// Leaves what has been added so far out of the memory limit, since it is the input.
    pub(super) fn exempt(&mut self) {
        self.bytes = 0;
    }

    /// Whether the clauses can be satisfied together with `assumptions`.
    pub(super) fn solve(&mut self, assumptions: &[SatLit], clock: &Clock) -> Result<bool, Halt> {
        clock.in_turn()?;
        self.ticks += 20 + assumptions.len();
        self.report(1, clock)?;
        if self.assumptions != assumptions {
            let pairs = self.assumptions.iter().zip(assumptions);
            self.backtrack(pairs.take_while(|(old, new)| old == new).count());
            assumptions.clone_into(&mut self.assumptions);
        }
        self.core.clear();
        while !self.is_refuted {
            if let Some(conflict) = self.propagate() {
                self.learn(conflict);
                self.restart_if_due();
            } else if let Some(&assumption) = assumptions.get(self.levels.len()) {
                if self.value(!assumption) {
                    self.find_core(assumption);
                    return Ok(false);
                }
                self.decide(assumption);
            } else if self.trail.len() == self.phases.len() {
                return Ok(true);
            } else {
                let var = self.queue.next(|var| self.values[2 * var] == 0);
                self.decide(SatLit::new(var, self.phases[var]));
            }
            if self.ticks >= TICKS_PER_POLL {
                self.report(0, clock)?;
                clock.in_turn()?;
            }
        }
        Ok(false)
    }

    /// Whether `lit` is true. After a satisfiable call, and until a clause is added, that is a model.
    pub(super) fn value(&self, lit: SatLit) -> bool {
        self.values[lit.index()] > 0
    }

    /// Whether `assumption` had a part in making the last call unsatisfiable.
    pub(super) fn failed(&self, assumption: SatLit) -> bool {
        self.core.binary_search(&assumption).is_ok()
    }

    /// Tells the clock of the work and memory since the last report.
    pub(super) fn report(&mut self, calls: u64, clock: &Clock) -> Result<(), solver_engine::Error> {
        clock.allocate(std::mem::take(&mut self.bytes));
        clock.spend(std::mem::take(&mut self.ticks), calls)
    }

    fn level(&self, lit: SatLit) -> usize {
        self.origins[lit.place()].level as usize
    }

    /// Whether `lit` is true for good.
    fn is_fixed(&self, lit: SatLit) -> bool {
        self.value(lit) && self.level(lit) == 0
    }

    fn decide(&mut self, lit: SatLit) {
        self.levels.push(self.trail.len());
        if !self.value(lit) {
            self.assign(lit, None);
        }
    }

    #[inline]
    fn assign(&mut self, lit: SatLit, reason: Option<ClauseRef>) {
        (self.values[lit.index()], self.values[(!lit).index()]) = (1, -1);
        self.origins[lit.place()] = Origin { level: self.levels.len() as u32, reason };
        self.trail.push(lit);
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.levels.get(level) else { return };
        for lit in self.trail.drain(start..) {
            (self.values[lit.index()], self.values[(!lit).index()]) = (0, 0);
            self.phases[lit.place()] = lit.value();
            self.queue.reopen(lit.place());
        }
        self.levels.truncate(level);
        self.head = self.head.min(start);
    }

    /// Restarts when recent clauses are worse than usual, as Glucose does.
    fn restart_if_due(&mut self) {
        let [recent, usual] = self.glue;
        if self.conflicts >= self.restarted_at + RESTART_INTERVAL && recent > 1.1 * usual {
            self.restarted_at = self.conflicts;
            self.backtrack(self.assumptions.len());
        }
        if self.conflicts >= self.clauses.next_reduction() && !self.is_refuted {
            self.reduce();
        }
    }
}
