//! Learns from a conflict, and finds the assumptions that are to blame for a failure.

use super::{ClauseRef, Sat, SatLit};

/// How deep the search for a literal's redundancy goes, which bounds the call stack.
const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// In the conflict, or implied by the literals of the learnt clause.
    Seen,
    Needed,
}

/// Kept between conflicts, to save allocation.
#[derive(Default)]
pub(super) struct Scratch {
    pub clause: Vec<SatLit>,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// Whether the learnt clause has a literal of each decision level.
    has_level: Vec<bool>,
}

impl Scratch {
    fn mark(&mut self, var: usize, mark: Mark) {
        self.marks[var] = mark;
        self.marked.push(var);
    }

    fn unmark(&mut self) {
        self.marked.drain(..).for_each(|var| self.marks[var] = Mark::None);
    }
}

impl Sat {
    /// Learns the clause of the first unique implication point, and jumps back to where it is a unit.
    pub(super) fn learn(&mut self, conflict: ClauseRef) {
        if self.levels.is_empty() {
            self.is_refuted = true;
            return;
        }
        self.conflicts += 1;
        let mut clause = std::mem::take(&mut self.analysis.clause);
        self.resolve(conflict, &mut clause);
        let Self { analysis, queue, .. } = self;
        analysis.marked.sort_unstable_by_key(|&var| queue.stamp(var));
        analysis.marked.iter().for_each(|&var| queue.bump(var));
        let glue = self.minimize(&mut clause);
        self.ticks += 4 * self.analysis.marked.len();
        self.analysis.unmark();

        for (average, window) in self.glue.iter_mut().zip([32, 8192]) {
            *average += (glue as f32 - *average) / self.conflicts.min(window) as f32;
        }
        let deepest = (1..clause.len()).max_by_key(|&at| self.level(clause[at]));
        self.backtrack(deepest.map_or(0, |at| self.level(clause[at])));
        let reason = deepest.map(|at| {
            clause.swap(1, at);
            self.attach(&clause, Some(glue))
        });
        self.assign(clause[0], reason);
        self.analysis.clause = clause;
    }

    /// Resolves until only the first literal of `clause` is of the current level.
    fn resolve(&mut self, mut reason: ClauseRef, clause: &mut Vec<SatLit>) {
        self.analysis.marks.resize(self.phases.len(), Mark::None);
        clause.clear();
        let (mut open, mut at) = (0, self.trail.len());
        loop {
            self.clauses.note_use(reason);
            for &lit in &*self.clauses.lits(reason) {
                let level = self.origins[lit.place()].level as usize;
                if level > 0 && self.analysis.marks[lit.place()] == Mark::None {
                    self.analysis.mark(lit.place(), Mark::Seen);
                    if level == self.levels.len() { open += 1 } else { clause.push(lit) }
                }
            }
            at -= 1;
            while self.analysis.marks[self.trail[at].place()] == Mark::None {
                at -= 1;
            }
            open -= 1;
            match self.origins[self.trail[at].place()].reason {
                Some(next) if open > 0 => reason = next,
                _ => return clause.insert(0, !self.trail[at]),
            }
        }
    }

    /// Drops the literals that the others imply, and returns the clause's *glue*: how many decision
    /// levels it spans, with all assumptions as one.
    fn minimize(&mut self, clause: &mut Vec<SatLit>) -> usize {
        self.analysis.has_level.clear();
        self.analysis.has_level.resize(self.levels.len() + 1, false);
        let (mut glue, mut has_assumption) = (1, false);
        for &lit in &clause[1..] {
            let level = self.level(lit);
            let is_new = !std::mem::replace(&mut self.analysis.has_level[level], true);
            has_assumption |= level <= self.assumptions.len();
            glue += usize::from(is_new && level > self.assumptions.len());
        }
        let first = clause[0];
        clause.retain(|&lit| lit == first || !self.is_implied(lit.place(), 0));
        glue + usize::from(has_assumption)
    }

    /// Whether the value of `var` follows from the other literals of the learnt clause.
    fn is_implied(&mut self, var: usize, depth: usize) -> bool {
        let Some(reason) = self.origins[var].reason.filter(|_| depth < MAX_DEPTH) else {
            return false;
        };
        (0..self.clauses.lits(reason).len()).all(|at| {
            let other = self.clauses.lits(reason)[at].place();
            let level = self.origins[other].level as usize;
            if other == var || level == 0 {
                return true;
            }
            if self.analysis.marks[other] == Mark::None && self.analysis.has_level[level] {
                let is_implied = self.is_implied(other, depth + 1);
                self.analysis.mark(other, if is_implied { Mark::Seen } else { Mark::Needed });
            }
            self.analysis.marks[other] == Mark::Seen
        })
    }

    /// Sets the core to `failed` and the assumptions that make it false.
    pub(super) fn find_core(&mut self, failed: SatLit) {
        self.analysis.marks.resize(self.phases.len(), Mark::None);
        self.core.push(failed);
        self.analysis.mark(failed.place(), Mark::Seen);
        let mut next = 0;
        while let Some(&var) = self.analysis.marked.get(next) {
            next += 1;
            match self.origins[var] {
                origin if origin.level == 0 => {}
                super::Origin { reason: Some(reason), .. } => {
                    for lit in self.clauses.lits(reason) {
                        if self.analysis.marks[lit.place()] == Mark::None {
                            self.analysis.mark(lit.place(), Mark::Seen);
                        }
                    }
                }
                origin => self.core.push(self.assumptions[origin.level as usize - 1]),
            }
        }
        self.ticks += 2 * next;
        self.analysis.unmark();
        self.core.sort_unstable();
    }
}
