//! Universal expansion. ∀u ∃Y φ is ∃Y ∃Y′ φ(0, Y) ∧ φ(1, Y′), and only the part of φ that is
//! connected to u through Y needs a copy.

use std::collections::{BTreeMap, BTreeSet};

use super::Preprocessor;
use crate::{Quantifier, matrix::Code, sat::clock::Halt};

/// Expansion may add about this many literals to the formula.
const MAX_GROWTH: usize = 750_000;
/// A variable whose scope has at most this many literals is expanded even if its block is not.
const SMALL_SCOPE: usize = 1000;
/// Steps allowed for all expansions together.
const EFFORT: usize = 200_000_000;

impl Preprocessor<'_> {
    /// Expands innermost universal variables, for as long as that is likely to pay. This cannot be
    /// undone on a universal strategy, except in the outermost block.
    pub(in crate::sat) fn expand(&mut self) -> Result<(), Halt> {
        let limits = (self.literals + MAX_GROWTH, self.steps + EFFORT);
        let (max_literals, max_steps) = *self.expansion_limits.get_or_insert(limits);
        while !self.is_refuted && self.steps < max_steps {
            self.clock.in_turn()?;
            self.merge_blocks();
            let mut block = self.innermost_universals();
            block.sort_by_key(|&place| self.counts(place).iter().sum::<usize>());
            let Some(&busiest) = block.last() else { break };
            // Part of a block is seldom worth its copies, so all of it must look affordable. Each
            // variable doubles the scope, of which about a fifth then simplifies away.
            let room = max_literals.saturating_sub(self.literals);
            let share = (1..block.len()).fold(room, |room, _| room * 5 / 8);
            let mut is_changed = self.expand_within(busiest, share);
            for &place in if is_changed { &[][..] } else { &block } {
                let room = max_literals.saturating_sub(self.literals);
                is_changed |= self.expand_within(place, room.min(SMALL_SCOPE));
                self.poll()?;
            }
            if !is_changed {
                break;
            }
            self.simplify()?;
        }
        Ok(())
    }

    fn expand_within(&mut self, universal: usize, max_literals: usize) -> bool {
        let scope = self.scope(universal, max_literals);
        scope.map(|scope| self.split(universal, scope)).is_some()
    }

    /// The innermost universal block, unless it is the outermost, whose values are wanted.
    fn innermost_universals(&self) -> Vec<usize> {
        let used = (self.outermost..self.levels.len()).rev().filter(|&place| self.is_used(place));
        (used.skip_while(|&place| self.is_existential(place)))
            .take_while(|&place| !self.is_existential(place))
            .collect()
    }

    /// The clauses connected to the variable at `universal` through variables that are set later,
    /// unless they hold more than `room` literals.
    fn scope(&mut self, universal: usize, mut room: usize) -> Option<BTreeSet<usize>> {
        let (mut clauses, mut seen, mut pending) =
            (BTreeSet::new(), BTreeSet::new(), vec![universal]);
        while let Some(place) = pending.pop() {
            for id in Code::both(place).map(|code| self.occurrences(code)).concat() {
                if clauses.insert(id) {
                    room = room.checked_sub(self.clauses[id].len())?;
                    self.steps += self.clauses[id].len();
                    let places = self.clauses[id].iter().map(|code| code.place());
                    let later = places.filter(|&place| self.levels[place] > self.levels[universal]);
                    pending.extend(later.filter(|&place| seen.insert(place)));
                }
            }
        }
        Some(clauses)
    }

    fn split(&mut self, universal: usize, scope: BTreeSet<usize>) {
        let [positive, negative] = Code::both(universal);
        let mut twins = BTreeMap::new();
        for id in scope {
            let clause = self.remove(id);
            let rest = || clause.iter().copied().filter(|code| code.place() != universal);
            if !clause.contains(&negative) {
                self.add(rest().collect());
            }
            if !clause.contains(&positive) {
                let copy = rest().map(|code| {
                    let place = code.place();
                    if self.levels[place] <= self.levels[universal] {
                        return code;
                    }
                    Code::new(*twins.entry(place).or_insert_with(|| self.twin(place)), code.value())
                });
                let copy = copy.collect();
                self.add(copy);
            }
        }
        for (place, twin) in twins {
            for value in [true, false] {
                self.note(Code::new(place, value), &[negative, Code::new(twin, !value)]);
            }
        }
    }

    /// A new variable in the innermost block, where `place` is.
    fn twin(&mut self, place: usize) -> usize {
        self.quantifiers.push(Quantifier::Exists);
        self.levels.push(self.levels[place]);
        self.is_touched.push(true);
        self.occurrences.extend([Vec::new(), Vec::new()]);
        self.counts.extend([0, 0]);
        self.levels.len() - 1
    }
}
