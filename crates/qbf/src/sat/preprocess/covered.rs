//! Covered clause elimination with hidden literals, after "Clause Elimination for SAT and QSAT".
//!
//! A clause is made longer in two ways that keep the formula's truth, and goes if it is then implied
//! or [blocked](super::blocked).
//!
//! - A *hidden* literal is false wherever the clause is, by unit propagation on the other clauses.
//! - A *covered* literal is set no later than an existential pivot of the clause, and is in each
//!   opposite clause that would not give a tautology. Wherever only it holds, the pivot can be made
//!   true at no loss.

use solver_engine::Error;

use super::Preprocessor;
use crate::matrix::Code;

const EFFORT: usize = 10_000_000;
/// A literal that is in more clauses than this is not followed.
const MAX_OCCURRENCES: u32 = 100;
const MAX_LENGTH: usize = 200;

/// A clause as it grows.
struct Extended {
    codes: Vec<Code>,
    /// For each literal, whether it is among them.
    has: Vec<bool>,
    /// The pivot and the index of each covered literal.
    covered: Vec<(Code, usize)>,
}

impl Extended {
    fn push(&mut self, code: Code) {
        self.has[code.index()] = true;
        self.codes.push(code);
    }

    fn has(&self, code: Code) -> bool {
        self.has[code.index()]
    }
}

enum Redundant {
    Implied,
    BlockedBy(Code),
}

impl Preprocessor<'_> {
    /// Tries each clause once, as far as the effort goes.
    pub(in crate::sat) fn remove_covered(&mut self) -> Result<(), Error> {
        self.step_limit = self.steps + EFFORT;
        self.merge_blocks();
        let has = vec![false; self.counts.len()];
        let mut clause = Extended { codes: Vec::new(), has, covered: Vec::new() };
        for id in 0..self.clauses.len() {
            if !self.may_go_on()? {
                break;
            } else if self.clauses[id].len() < 2 {
                continue;
            }
            self.clauses[id].iter().for_each(|&code| clause.push(code));
            if let Some(reason) = self.extend(id, &mut clause) {
                self.remove(id);
                for &(pivot, index) in &clause.covered {
                    self.note(pivot, &[&clause.codes[..index], &[!clause.codes[index]]].concat());
                }
                if let Redundant::BlockedBy(pivot) = reason {
                    self.note(pivot, &clause.codes);
                }
            }
            clause.codes.drain(..).for_each(|code| clause.has[code.index()] = false);
            clause.covered.clear();
        }
        Ok(())
    }

    fn extend(&mut self, id: usize, clause: &mut Extended) -> Option<Redundant> {
        let (mut propagated, mut tried) = (0, 0);
        while clause.codes.len() < MAX_LENGTH {
            if let Some(&code) = clause.codes.get(propagated) {
                propagated += 1;
                if self.add_hidden(id, code, clause) {
                    return Some(Redundant::Implied);
                }
            } else {
                let &pivot = clause.codes.get(tried)?;
                tried += 1;
                if self.add_covered(pivot, clause) {
                    return Some(Redundant::BlockedBy(pivot));
                }
            }
        }
        None
    }

    /// Propagates through the other clauses that hold `code`. True if one of them implies `clause`.
    fn add_hidden(&mut self, id: usize, code: Code, clause: &mut Extended) -> bool {
        if self.counts[code.index()] > MAX_OCCURRENCES {
            return false;
        }
        for other in self.occurrences(code).into_iter().filter(|&other| other != id) {
            self.steps += 2;
            let mut rest = self.clauses[other].iter().copied().filter(|&code| !clause.has(code));
            match (rest.next(), rest.next()) {
                (None, _) => return true,
                (Some(last), None) if !clause.has(!last) => clause.push(!last),
                _ => {}
            }
        }
        false
    }

    /// Adds the literals that `pivot` covers. True if it blocks `clause`.
    fn add_covered(&mut self, pivot: Code, clause: &mut Extended) -> bool {
        let place = pivot.place();
        if !self.is_existential(place) || self.counts[(!pivot).index()] > MAX_OCCURRENCES {
            return false;
        }
        let mut common: Option<Vec<Code>> = None;
        for partner in self.occurrences(!pivot) {
            let partner = &self.clauses[partner];
            self.steps += partner.len();
            let outer = (partner.iter().copied())
                .filter(|&code| code != !pivot && self.levels[code.place()] <= self.levels[place]);
            if outer.clone().any(|code| clause.has(!code)) {
                continue;
            }
            let new = outer.filter(|&code| !clause.has(code));
            let common = common.get_or_insert_with(|| new.collect());
            common.retain(|code| partner.binary_search(code).is_ok());
            if common.is_empty() {
                return false;
            }
        }
        for &code in common.iter().flatten() {
            clause.covered.push((pivot, clause.codes.len()));
            clause.push(code);
        }
        common.is_none()
    }
}
