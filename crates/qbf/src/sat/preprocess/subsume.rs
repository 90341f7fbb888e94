//! Subsumption and self-subsuming resolution. Both leave an equivalent matrix, so they hold under
//! any prefix.

use solver_engine::Error;

use super::Preprocessor;
use crate::matrix::Code;

/// A clause is not compared with the others if its rarest variable is in more clauses than this.
const MAX_OCCURRENCES: usize = 2000;

enum Effect {
    Subsumes,
    Removes(Code),
}

/// What the sorted clause `small` does to the sorted clause `large`.
fn effect(small: &[Code], large: &[Code]) -> Option<Effect> {
    if small.len() > large.len() {
        return None;
    }
    let (mut rest, mut effect) = (large.iter(), Effect::Subsumes);
    for &code in small {
        match (*rest.find(|other| other.place() >= code.place())?, &effect) {
            (other, _) if other == code => {}
            (other, Effect::Subsumes) if other == !code => effect = Effect::Removes(other),
            _ => return None,
        }
    }
    Some(effect)
}

impl Preprocessor<'_> {
    /// Lets each new clause remove or shorten the others.
    pub(super) fn subsume(&mut self) -> Result<(), Error> {
        while self.unchecked < self.clauses.len() && self.may_go_on()? {
            let id = self.unchecked;
            self.unchecked += 1;
            let rarest = (self.clauses[id].iter())
                .map(|code| (self.counts(code.place()).iter().sum::<usize>(), code.place()))
                .min();
            let Some((..=MAX_OCCURRENCES, place)) = rarest else { continue };
            for code in Code::both(place) {
                for other in self.occurrences(code).into_iter().filter(|&other| other != id) {
                    self.steps += 2 + self.clauses[other].len() / 64;
                    match effect(&self.clauses[id], &self.clauses[other]) {
                        Some(Effect::Subsumes) => drop(self.remove(other)),
                        Some(Effect::Removes(code)) => self.strengthen(other, code),
                        None => {}
                    }
                }
            }
            self.propagate()?;
        }
        Ok(())
    }

    /// Whether a clause that is there subsumes the sorted `clause`, as far as a quick look shows.
    pub(super) fn is_subsumed(&mut self, clause: &[Code]) -> bool {
        let lists = clause.iter().map(|code| &self.occurrences[code.index()]);
        lists.filter(|list| list.len() <= MAX_OCCURRENCES / 10).flatten().any(|&id| {
            self.steps += 1;
            let small = &self.clauses[id as usize];
            !small.is_empty() && matches!(effect(small, clause), Some(Effect::Subsumes))
        })
    }
}
