//! The existential player at one level.

use solver_engine::Error;

use super::{
    history,
    layout::{CLAUSES_PER_POLL, Layout},
};
use crate::{
    HashMap,
    matrix::Code,
    sat::{
        cdcl::{Sat, SatLit},
        clock::{Clock, Halt},
    },
};

/// The most calls that are spent on making one core smaller.
const MAX_TRIALS: usize = 64;

/// Looks for values that satisfy the clauses ending here, all that were learnt, and copies of the
/// later clauses under some lines of universal play.
pub(super) struct ExistsSolver {
    level: usize,
    sat: Sat,
    /// The variables of this and earlier levels that the solver knows, by place.
    known: HashMap<usize, SatLit>,
    own: Vec<(usize, SatLit)>,
    earlier: Vec<(usize, SatLit)>,
    /// A tree of universal play: the branch that follows a branch and one block's values.
    branches: HashMap<(Option<u32>, Vec<bool>), u32>,
    /// The copy, in a branch, of the later existential variable at a place.
    copies: HashMap<(u32, u32), SatLit>,
}

impl ExistsSolver {
    pub(super) fn new(level: usize, layout: &Layout, clock: &Clock) -> Result<Self, Error> {
        let (known, own, earlier, branches, copies) = Default::default();
        let mut this = Self { level, sat: Sat::default(), known, own, earlier, branches, copies };
        for (number, clause) in layout.clauses(level).enumerate() {
            this.learn(layout, clause);
            this.sat.exempt();
            if number.is_multiple_of(CLAUSES_PER_POLL) {
                this.sat.report(0, clock)?;
            }
        }
        Ok(this)
    }

    /// Sets this level's values, or returns a sorted clause that the earlier ones falsify and that
    /// every winning strategy satisfies.
    pub(super) fn choose(
        &mut self,
        layout: &Layout,
        values: &mut [bool],
        moves: &[u64],
        minimize: bool,
        clock: &Clock,
    ) -> Result<Option<Vec<Code>>, Halt> {
        // Cores favour the first assumptions, and a core of outer ones jumps back further.
        self.earlier.sort_unstable();
        let mut core = self.earlier.clone();
        let assumed = |&(place, var): &(usize, SatLit)| var.signed(values[place]);
        let own = self.own.iter().map(|&(place, var)| (layout.position(place), var));
        if history::solve(&mut self.sat, core.iter().map(assumed).collect(), own, moves, clock)? {
            self.own.iter().for_each(|&(place, var)| values[place] = self.sat.value(var));
            return Ok(None);
        }
        core.retain(|var| self.sat.failed(assumed(var)));
        let mut tried_from = usize::MAX;
        for _ in 0..if minimize { MAX_TRIALS } else { 0 } {
            let Some(at) = core.iter().rposition(|&(place, _)| place < tried_from) else { break };
            let mut trial = core.clone();
            (tried_from, _) = trial.remove(at);
            match self.sat.solve(&Vec::from_iter(trial.iter().map(assumed)), clock) {
                Ok(true) => {}
                Ok(false) => {
                    core = Vec::from_iter(
                        trial.into_iter().filter(|var| self.sat.failed(assumed(var))),
                    )
                }
                // The core is valid without being minimal, and the next call will report the stop.
                Err(_) => break,
            }
        }
        Ok(Some(core.into_iter().map(|(place, _)| Code::new(place, !values[place])).collect()))
    }

    pub(super) fn learn(&mut self, layout: &Layout, clause: &[Code]) {
        let clause: Vec<_> = clause.iter().map(|&code| self.lit(layout, code)).collect();
        self.sat.add(clause);
    }

    /// Demands an answer to the universal `values` of all later levels. Lines of play that begin
    /// alike share the answers to their beginning. Returns how many literals it went through.
    pub(super) fn expand(&mut self, layout: &Layout, values: &[bool]) -> usize {
        // The branch of each later existential level.
        let mut line: Vec<u32> = Vec::new();
        let mut literals = 0;
        for existential in (self.level + 2..layout.levels.len()).step_by(2) {
            let universal = &layout.levels[existential - 1];
            let new = self.branches.len() as u32;
            let key = (line.last().copied(), layout.values(existential - 1, values));
            line.push(*self.branches.entry(key).or_insert(new));
            if line.last() == Some(&new) {
                literals += universal.places.len();
                for clause in layout.clauses(existential) {
                    self.copy(layout, clause, &line, values);
                    literals += clause.len();
                }
            }
        }
        literals
    }

    fn copy(&mut self, layout: &Layout, clause: &[Code], line: &[u32], values: &[bool]) {
        let level = self.level;
        let is_expanded = |&code: &Code| layout.level(code) > level && layout.is_universal(code);
        if clause.iter().any(|code| is_expanded(code) && values[code.place()] == code.value()) {
            return;
        }
        let rest = clause.iter().filter(|code| !is_expanded(code)).map(|&code| {
            match layout.level(code).saturating_sub(level) / 2 {
                0 => self.lit(layout, code),
                depth => (self.copies.entry((line[depth - 1], code.place() as u32)))
                    .or_insert_with(|| self.sat.fresh())
                    .signed(code.value()),
            }
        });
        let rest: Vec<_> = rest.collect();
        self.sat.add(rest);
    }

    fn lit(&mut self, layout: &Layout, code: Code) -> SatLit {
        let var = self.known.entry(code.place()).or_insert_with(|| {
            let var = self.sat.fresh();
            let is_own = layout.level(code) == self.level;
            if is_own { &mut self.own } else { &mut self.earlier }.push((code.place(), var));
            var
        });
        var.signed(code.value())
    }
}
