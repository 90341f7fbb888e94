//! The changing set of clauses, with universal reduction and the unit and pure-literal rules.

use solver_engine::Error;

use super::Preprocessor;
use crate::{
    Quantifier,
    matrix::{Code, normalize},
};

impl Preprocessor<'_> {
    pub(super) fn is_existential(&self, place: usize) -> bool {
        self.quantifiers[place] == Quantifier::Exists
    }

    /// How many clauses hold the variable at `place`, and how many its negation.
    pub(super) fn counts(&self, place: usize) -> [usize; 2] {
        Code::both(place).map(|code| self.counts[code.index()] as usize)
    }

    pub(super) fn is_used(&self, place: usize) -> bool {
        self.counts(place) != [0, 0]
    }

    /// The clauses that hold `code`.
    pub(super) fn occurrences(&mut self, code: Code) -> Vec<usize> {
        let list = &mut self.occurrences[code.index()];
        self.steps += list.len();
        list.retain(|&id| !self.clauses[id as usize].is_empty());
        list.iter().map(|&id| id as usize).collect()
    }

    pub(super) fn add(&mut self, mut clause: Vec<Code>) {
        self.steps += clause.len() + 1;
        if self.is_refuted || !normalize(&mut clause) {
            return;
        }
        let last = clause.iter().rposition(|code| self.is_existential(code.place()));
        let (kept, reduced) = clause.split_at(last.map_or(0, |last| last + 1));
        reduced.iter().for_each(|&code| self.note(!code, kept));
        clause.truncate(kept.len());
        if clause.is_empty() {
            self.is_refuted = true;
            return;
        }
        if let [unit] = clause[..] {
            self.units.push(unit);
        }
        for code in &clause {
            self.occurrences[code.index()].push(self.clauses.len() as u32);
            self.counts[code.index()] += 1;
            self.is_touched[code.place()] = true;
        }
        self.literals += clause.len();
        self.clauses.push(clause.into());
    }

    pub(super) fn remove(&mut self, id: usize) -> Box<[Code]> {
        let clause = std::mem::take(&mut self.clauses[id]);
        for code in &clause {
            self.counts[code.index()] -= 1;
            self.is_touched[code.place()] = true;
        }
        self.literals -= clause.len();
        self.steps += clause.len();
        clause
    }

    /// Takes `code` out of a clause, which gets a new id.
    pub(super) fn strengthen(&mut self, id: usize, code: Code) {
        let mut clause = self.remove(id).into_vec();
        clause.retain(|&other| other != code);
        self.add(clause);
    }

    /// Records that the owner of `pivot` must make it true, unless another literal of `clause` that
    /// is set no later is true.
    pub(super) fn note(&mut self, pivot: Code, clause: &[Code]) {
        let place = pivot.place();
        if place < self.outermost || self.certified == Some(self.quantifiers[place]) {
            let is_outer = |code: &Code| {
                code.place() != place && self.levels[code.place()] <= self.levels[place]
            };
            let outer = clause.iter().copied().filter(is_outer);
            self.reconstruction.push(self.quantifiers[place], pivot, outer);
        }
    }

    fn assign(&mut self, code: Code) {
        self.note(code, &[]);
        for id in self.occurrences(code) {
            self.remove(id);
        }
        for id in self.occurrences(!code) {
            self.strengthen(id, !code);
        }
    }

    /// Unit propagation. If the steps run out first, the other units stay clauses for the SAT solver.
    pub(super) fn propagate(&mut self) -> Result<(), Error> {
        while self.may_go_on()?
            && let Some(unit) = self.units.pop()
        {
            if self.is_used(unit.place()) {
                self.assign(unit);
            }
        }
        Ok(())
    }

    pub(super) fn assign_if_pure(&mut self, place: usize) {
        let [positive, negative] = self.counts(place).map(|count| count > 0);
        if positive != negative {
            self.assign(Code::new(place, positive == self.is_existential(place)));
        }
    }
}
