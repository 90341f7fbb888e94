//! The little that is needed of a SAT solver, with calls that can be stopped and taken up again.

use std::cell::Cell;

pub(super) use batsat::Lit as SatLit;
use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};
use solver_engine::{BudgetTracker, Error};

/// Within a call, the budget is consulted once in this many ticks.
const POLL_EVERY: u64 = 256;
/// The default grows with the number of clauses, and would let small solvers keep nothing.
const FEWEST_KEPT_CLAUSES: i32 = 1000;

/// Why a search stopped without an answer.
pub(super) enum Halt {
    /// Its turn is over.
    Paused,
    Spent(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Spent(error)
    }
}

/// Times the turns of searches in decisions and propagations, so that runs repeat exactly.
pub(super) struct Clock<'m> {
    pub tracker: &'m BudgetTracker,
    ticks_left: Cell<u64>,
}

impl<'m> Clock<'m> {
    pub(super) fn new(tracker: &'m BudgetTracker) -> Self {
        Self { tracker, ticks_left: Cell::new(0) }
    }

    pub(super) fn wind(&self, ticks: u64) {
        self.ticks_left.set(ticks);
    }

    pub(super) fn tick(&self, ticks: u64) {
        self.ticks_left.update(|left| left.saturating_sub(ticks));
    }
}

struct Watch<'c> {
    clock: &'c Clock<'c>,
    is_running: bool,
}

impl Callbacks for Watch<'_> {
    fn stop(&self) -> bool {
        let clock = self.clock;
        clock.tick(1);
        if clock.ticks_left.get().is_multiple_of(POLL_EVERY) && clock.tracker.spend(0).is_err() {
            clock.wind(0);
        }
        self.is_running && clock.ticks_left.get() == 0
    }
}

/// An incremental SAT solver.
pub(super) struct Sat<'c> {
    solver: Solver<Watch<'c>>,
    clause: Vec<SatLit>,
}

impl<'c> Sat<'c> {
    pub(super) fn new(clock: &'c Clock<'c>) -> Self {
        let options = SolverOpts { min_learnts_lim: FEWEST_KEPT_CLAUSES, ..SolverOpts::default() };
        let solver = Solver::new(options, Watch { clock, is_running: false });
        let mut sat = Self { solver, clause: Vec::new() };
        sat.release_reserve();
        sat.solver.cb_mut().is_running = true;
        sat
    }

    /// batsat reserves 4 MiB for clauses, which is gigabytes over a thousand levels, and has no call
    /// to give them back. But once it has learnt a clause and deleted it, it collects garbage into an
    /// arena of just the size needed.
    fn release_reserve(&mut self) {
        let [a, b, c] = [self.fresh(), self.fresh(), self.fresh()];
        self.add([a, b, c]);
        self.add([a, b, !c]);
        self.solver.solve_limited(&[!a, !b]);
        [a, b, c].into_iter().for_each(|unit| self.add([unit]));
        self.solver.simplify();
    }

    pub(super) fn fresh(&mut self) -> SatLit {
        SatLit::new(self.solver.new_var_default(), true)
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = SatLit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Whether the clauses can be satisfied together with `assumptions`.
    pub(super) fn solve(&mut self, assumptions: &[SatLit]) -> Result<bool, Halt> {
        let (clock, before) = (self.solver.cb().clock, self.solver.num_propagations());
        clock.tracker.spend(1)?;
        let result = self.solver.solve_limited(assumptions);
        clock.tick(self.solver.num_propagations() - before);
        if result == lbool::UNDEF {
            clock.tracker.spend(0)?;
            return Err(Halt::Paused);
        }
        Ok(result == lbool::TRUE)
    }

    /// The value of `lit` after a call that was satisfiable.
    pub(super) fn value(&self, lit: SatLit) -> bool {
        self.solver.value_lit(lit) == lbool::TRUE
    }

    /// Whether `assumption` had a part in making the last call unsatisfiable.
    pub(super) fn failed(&self, assumption: SatLit) -> bool {
        self.solver.unsat_core_contains_lit(!assumption)
    }
}
