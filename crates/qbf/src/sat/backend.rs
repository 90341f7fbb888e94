//! An incremental SAT solver whose calls can be paused and taken up again.

pub(super) use batsat::Lit as SatLit;
use batsat::{
    Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, Theory, TheoryArg, lbool,
};
use solver_engine::Error;

use super::clock::Clock;

/// The least limit on learnt clauses. batsat's own limit is a share of the number of clauses, which
/// would let a small solver keep none.
const MIN_LEARNT_LIMIT: i32 = 1000;
/// About what batsat and the maps around it spend on a variable.
const VARIABLE_BYTES: isize = 160;

/// About what batsat spends on a clause and its two watchers, with room for its arena to double.
fn bytes_of(clause: &[SatLit]) -> isize {
    48 + 6 * clause.len() as isize
}

/// Why a search stopped without an answer.
pub(super) enum Halt {
    /// Its turn is over.
    Paused,
    /// The budget or the memory has run out.
    Spent(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Spent(error)
    }
}

/// Tells the clock of batsat's decisions and conflicts, and stops a call when the turn is over.
struct Monitor<'c> {
    clock: &'c Clock<'c>,
    is_running: bool,
}

impl Callbacks for Monitor<'_> {
    fn stop(&self) -> bool {
        self.clock.work(1);
        self.is_running && self.clock.is_turn_over()
    }

    fn on_new_clause(&mut self, clause: &[SatLit], _: ClauseKind) {
        self.clock.allocate(bytes_of(clause));
        self.clock.work(clause.len() as u64);
        // The propagation that led to this conflict went unseen, and may have been long.
        self.clock.poll(0);
    }

    fn on_delete_clause(&mut self, clause: &[SatLit]) {
        self.clock.allocate(-bytes_of(clause));
    }
}

/// Tells the clock of propagations. batsat reports them only after a call, but it shows a theory its
/// trail of assigned literals before each decision. This theory only measures how the trail grows.
struct Trail<'c> {
    clock: &'c Clock<'c>,
    len: usize,
    /// The length of the trail where each decision level began.
    levels: Vec<usize>,
}

impl Theory for Trail<'_> {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let before = std::mem::replace(&mut self.len, solver.model().len());
        self.clock.work(self.len.saturating_sub(before) as u64);
    }

    fn final_check(&mut self, _: &mut TheoryArg) {}

    fn create_level(&mut self) {
        self.levels.push(self.len);
    }

    fn pop_levels(&mut self, count: usize) {
        self.len = self.levels.drain(self.levels.len() - count..).next().unwrap_or(self.len);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, _: SatLit) -> &[SatLit] {
        &[]
    }
}

/// An incremental SAT solver.
pub(super) struct Sat<'c> {
    solver: Solver<Monitor<'c>>,
    trail: Trail<'c>,
    clause: Vec<SatLit>,
}

impl<'c> Sat<'c> {
    pub(super) fn new(clock: &'c Clock<'c>) -> Self {
        let options = SolverOpts { min_learnts_lim: MIN_LEARNT_LIMIT, ..SolverOpts::default() };
        let solver = Solver::new(options, Monitor { clock, is_running: false });
        let trail = Trail { clock, len: 0, levels: Vec::new() };
        let mut sat = Self { solver, trail, clause: Vec::new() };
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
        self.trail.clock.allocate(VARIABLE_BYTES);
        SatLit::new(self.solver.new_var_default(), true)
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = SatLit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.trail.clock.allocate(bytes_of(&self.clause));
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Whether the clauses can be satisfied together with `assumptions`.
    pub(super) fn solve(&mut self, assumptions: &[SatLit]) -> Result<bool, Halt> {
        let (clock, before) = (self.trail.clock, self.solver.num_propagations());
        clock.begin_call()?;
        let result = self.solver.solve_limited_th(&mut self.trail, assumptions);
        clock.end_call(self.solver.num_propagations() - before);
        if result == lbool::UNDEF {
            clock.check(0)?;
            return Err(Halt::Paused);
        }
        if let core @ [_, ..] = self.solver.unsat_core() {
            // It was announced as a new clause, but is not kept.
            clock.allocate(-bytes_of(core));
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
