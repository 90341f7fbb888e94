//! Unit propagation, with two watched literals in each clause.

use super::{ClauseRef, Sat, Watch};

impl Sat {
    /// Assigns all that follows from the trail, or returns a clause that it falsifies.
    pub(super) fn propagate(&mut self) -> Option<ClauseRef> {
        let mut conflict = None;
        while conflict.is_none()
            && let Some(&lit) = self.trail.get(self.head)
        {
            self.head += 1;
            let falsified = !lit;
            let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
            self.ticks += 2 + watches.len() / 4;
            let (mut kept, mut next) = (0, 0);
            while let Some(&watch) = watches.get(next) {
                next += 1;
                watches[kept] = watch;
                kept += 1;
                let Watch { blocker: mut other, clause } = watch;
                if self.values[other.index()] > 0 {
                    continue;
                }
                if !clause.is_binary() {
                    self.ticks += 1;
                    let (watched, rest) = self.clauses.lits(clause).split_at_mut(2);
                    other = if watched[0] == falsified { watched[1] } else { watched[0] };
                    watches[kept - 1].blocker = other;
                    if self.values[other.index()] > 0 {
                        continue;
                    }
                    if let Some(at) = rest.iter().position(|lit| self.values[lit.index()] >= 0) {
                        self.ticks += at / 8;
                        let open = std::mem::replace(&mut rest[at], falsified);
                        (watched[0], watched[1]) = (other, open);
                        self.watches[open.index()].push(Watch { blocker: other, clause });
                        kept -= 1;
                        continue;
                    }
                }
                if self.values[other.index()] < 0 {
                    conflict = Some(clause);
                    break;
                }
                self.assign(other, Some(clause));
            }
            watches.drain(kept..next);
            self.watches[falsified.index()] = watches;
        }
        conflict
    }
}
