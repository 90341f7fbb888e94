//! The way back from a winning assignment of the simplified formula to one of the original.

use crate::{matrix::Code, rows::Rows, sat::Answer};

/// Removed clauses, cut down to the outermost block, each with the literal that may satisfy it.
#[derive(Clone, Default)]
pub(in crate::sat) struct Repairs {
    pivots: Vec<Code>,
    clauses: Rows<Code>,
}

impl Repairs {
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
