//! The reconstruction stack, which turns a strategy for the simplified formula into one for the
//! original.

use game_core::Lists;

use crate::{Quantifier, matrix::Code, sat::answer::Answer};

/// Each step has a pivot, which its owner must make true wherever the step's clause is false.
#[derive(Clone, Default)]
pub(in crate::sat) struct Reconstruction {
    pivots: Vec<(Quantifier, Code)>,
    clauses: Lists<Code>,
}

impl Reconstruction {
    pub(super) fn push(
        &mut self,
        owner: Quantifier,
        pivot: Code,
        clause: impl Iterator<Item = Code>,
    ) {
        self.pivots.push((owner, pivot));
        self.clauses.push(clause);
    }

    /// Undoes the winner's steps, the last first. A step reads the functions as they are then.
    pub(in crate::sat) fn restore(&self, mut answer: Answer) -> Answer {
        for (&(owner, pivot), clause) in self.pivots.iter().zip(self.clauses.iter()).rev() {
            if owner == answer.winner {
                let is_needed = !answer.clause(clause);
                let function = &mut answer.functions[pivot.place()];
                let is_true = answer.network.or([function.signed(pivot.value()), is_needed]);
                *function = is_true.signed(pivot.value());
            }
        }
        answer
    }
}
