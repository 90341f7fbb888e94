//! The reconstruction stack, which turns a winning assignment of the simplified formula into one of
//! the original.

use game_core::Lists;

use crate::{matrix::Code, sat::problem::Answer};

/// Removed clauses, cut down to the outermost block, each with the literal that may satisfy it.
#[derive(Clone, Default)]
pub(in crate::sat) struct Reconstruction {
    pivots: Vec<Code>,
    clauses: Lists<Code>,
}

impl Reconstruction {
    pub(super) fn push(&mut self, pivot: Code, clause: impl Iterator<Item = Code>) {
        self.pivots.push(pivot);
        self.clauses.push(clause);
    }

    /// Undoes the removals, the last first.
    pub(in crate::sat) fn restore(&self, (winner, mut values): Answer) -> Answer {
        for (pivot, clause) in self.pivots.iter().zip(self.clauses.iter()).rev() {
            if !clause.iter().any(|code| values[code.place()] == code.value()) {
                values[pivot.place()] = pivot.value();
            }
        }
        (winner, values)
    }
}
