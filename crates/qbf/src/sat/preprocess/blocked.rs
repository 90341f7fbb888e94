//! Blocked clauses and literals.
//!
//! A literal blocks a clause if every resolvent on it is a tautology through a variable that is set
//! no later. If it is existential, its player can satisfy the clause by it whenever the need arises,
//! at no loss, so the clause goes. If it is universal, its player can falsify it whenever that
//! matters, so the literal goes.

use super::Preprocessor;
use crate::matrix::Code;

/// A variable is not tried if it has more pairs of opposite clauses than this.
const MAX_PAIRS: usize = 40_000;

impl Preprocessor<'_> {
    pub(super) fn remove_blocked(&mut self, place: usize) {
        let is_existential = self.is_existential(place);
        if self.counts(place).iter().product::<usize>() > MAX_PAIRS {
            return;
        }
        for pivot in Code::both(place) {
            let partners = self.occurrences(!pivot);
            for id in self.occurrences(pivot) {
                if self.steps >= self.step_limit
                    || !partners.iter().all(|&partner| self.clash(id, partner, place))
                {
                    continue;
                }
                if is_existential {
                    let clause = self.remove(id);
                    self.note(pivot, &clause);
                } else {
                    self.note(!pivot, &self.clauses[id].clone());
                    self.strengthen(id, pivot);
                }
            }
        }
    }

    /// Whether two clauses have opposite literals of a variable other than `pivot`, set no later.
    fn clash(&mut self, a: usize, b: usize, pivot: usize) -> bool {
        let (a, b) = (&self.clauses[a], &self.clauses[b]);
        let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
        self.steps += short.len();
        (short.iter().take_while(|code| self.levels[code.place()] <= self.levels[pivot]))
            .any(|&code| code.place() != pivot && long.binary_search(&!code).is_ok())
    }
}
