//! The existential player at one level.

use solver_engine::Error;

use super::layout::{CLAUSES_PER_POLL, Layout};
use crate::{
    HashMap,
    matrix::Code,
    sat::{
        backend::{Halt, Sat, SatLit},
        clock::Clock,
    },
};

/// The most calls that are spent on making one core smaller.
const MAX_TRIALS: usize = 64;

/// Looks for values that satisfy the clauses ending here, all that were learnt, and copies of the
/// later clauses under some lines of universal play.
pub(super) struct ExistsSolver<'c> {
    level: usize,
    sat: Sat<'c>,
    /// The variables of this and earlier levels that the solver knows, by place.
    known: HashMap<usize, SatLit>,
    own: Vec<(usize, SatLit)>,
    earlier: Vec<(usize, SatLit)>,
    /// A tree of universal play: the branch that follows a branch and one block's values.
    branches: HashMap<(Option<u32>, Vec<bool>), u32>,
    /// The copy, in a branch, of the later existential variable at a place.
    copies: HashMap<(u32, u32), SatLit>,
}

impl<'c> ExistsSolver<'c> {
    pub(super) fn new(level: usize, layout: &Layout, clock: &'c Clock<'c>) -> Result<Self, Error> {
        let (known, own, earlier, branches, copies) = Default::default();
        let mut this = Self { level, sat: Sat::new(clock), known, own, earlier, branches, copies };
        for clauses in layout.levels[level].clauses.chunks(CLAUSES_PER_POLL) {
            clock.tracker.spend(0)?;
            clauses.iter().for_each(|clause| this.learn(layout, clause));
        }
        Ok(this)
    }

    /// Sets this level's values, or returns a sorted clause that the earlier ones falsify and that
    /// every winning strategy satisfies.
    pub(super) fn choose(
        &mut self,
        values: &mut [bool],
        minimize: bool,
    ) -> Result<Option<Vec<Code>>, Halt> {
        // Cores favour the first assumptions, and a core of outer ones jumps back further.
        self.earlier.sort_unstable();
        let mut core = self.earlier.clone();
        if self.is_satisfiable(&mut core, values)? {
            self.own.iter().for_each(|&(place, var)| values[place] = self.sat.value(var));
            return Ok(None);
        }
        let mut tried_from = usize::MAX;
        for _ in 0..if minimize { MAX_TRIALS } else { 0 } {
            let Some(at) = core.iter().rposition(|&(place, _)| place < tried_from) else { break };
            let mut trial = core.clone();
            (tried_from, _) = trial.remove(at);
            match self.is_satisfiable(&mut trial, values) {
                Ok(true) => {}
                Ok(false) => core = trial,
                // The core is valid without being minimal, and the next call will report the stop.
                Err(_) => break,
            }
        }
        Ok(Some(core.into_iter().map(|(place, _)| Code::new(place, !values[place])).collect()))
    }

    /// Solves with `vars` at their `values`. If that fails, only those to blame are kept.
    fn is_satisfiable(
        &mut self,
        vars: &mut Vec<(usize, SatLit)>,
        values: &[bool],
    ) -> Result<bool, Halt> {
        let assumed = |&(place, var): &(usize, SatLit)| var.apply_sign(values[place]);
        let is_satisfiable = self.sat.solve(&Vec::from_iter(vars.iter().map(assumed)))?;
        vars.retain(|var| is_satisfiable || self.sat.failed(assumed(var)));
        Ok(is_satisfiable)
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
        for [universal, existential] in layout.levels[self.level + 1..].as_chunks().0 {
            let new = self.branches.len() as u32;
            let key = (line.last().copied(), values[universal.places.clone()].to_vec());
            line.push(*self.branches.entry(key).or_insert(new));
            if line.last() == Some(&new) {
                existential
                    .clauses
                    .iter()
                    .for_each(|clause| self.copy(layout, clause, &line, values));
                literals += universal.places.len();
                literals += existential.clauses.iter().map(|clause| clause.len()).sum::<usize>();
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
                    .apply_sign(code.value()),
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
        var.apply_sign(code.value())
    }
}
