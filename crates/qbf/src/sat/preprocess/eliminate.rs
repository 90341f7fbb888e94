//! Variable elimination. An existential variable that is set last in all of its clauses can be given
//! a value exactly when all resolvents on it hold, so they can replace its clauses.

use super::Preprocessor;
use crate::matrix::{Code, normalize};

const MAX_PAIRS: usize = 1000;
/// An elimination may add this many clauses. That pays, since with fewer inner variables each win
/// that the search finds covers more cases.
const MAX_EXTRA_CLAUSES: usize = 16;
const MAX_RESOLVENT_LENGTH: usize = 24;

impl Preprocessor<'_> {
    /// Eliminates the variable at `place` if that adds few clauses.
    pub(super) fn eliminate(&mut self, place: usize) {
        let pairs = self.counts(place).iter().product();
        if !self.is_existential(place) || !(1..=MAX_PAIRS).contains(&pairs) {
            return;
        }
        let sides = Code::both(place).map(|pivot| self.occurrences(pivot));
        let is_later = |code: &Code| self.levels[code.place()] > self.levels[place];
        if sides.iter().flatten().any(|&id| self.clauses[id].last().is_some_and(is_later)) {
            return;
        }
        let Some(resolvents) = self.resolvents(place, &sides) else { return };
        // The literal with fewer clauses is true only where one of them needs it.
        let rarer = Code::new(place, sides[0].len() <= sides[1].len());
        for id in sides.concat() {
            let clause = self.remove(id);
            if clause.contains(&rarer) {
                self.note(rarer, &clause);
            }
        }
        self.note(!rarer, &[]);
        for resolvent in resolvents {
            if !self.is_subsumed(&resolvent) {
                self.add(resolvent);
            }
        }
    }

    /// All resolvents that are no tautologies, unless they are too many or too long.
    fn resolvents(&mut self, place: usize, sides: &[Vec<usize>; 2]) -> Option<Vec<Vec<Code>>> {
        let [positive, negative] = sides;
        let (mut resolvents, mut resolvent) = (Vec::new(), Vec::new());
        for (&a, &b) in positive.iter().flat_map(|a| negative.iter().map(move |b| (a, b))) {
            let both = self.clauses[a].iter().chain(&self.clauses[b]);
            resolvent.clear();
            resolvent.extend(both.filter(|code| code.place() != place));
            self.steps += resolvent.len();
            if normalize(&mut resolvent) {
                let is_full =
                    resolvents.len() == positive.len() + negative.len() + MAX_EXTRA_CLAUSES;
                if is_full || resolvent.len() > MAX_RESOLVENT_LENGTH {
                    return None;
                }
                resolvents.push(resolvent.clone());
            }
        }
        Some(resolvents)
    }
}
