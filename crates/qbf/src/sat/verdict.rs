//! The solver's answer.

use solver_engine::{Player, Stats};

use super::{answer::Answer, network::TRUE};
use crate::{Lit, Qbf, Quantifier};

/// Whether a formula is true, and how its outermost player wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Verdict {
    /// Whether the formula is true.
    pub is_true: bool,
    /// If the player of the outermost block wins, winning values for all of that block, in the order
    /// of the prefix. For a circuit that is the first block of its own prefix, without its gates.
    /// Which of several such assignments is given may change between releases.
    pub assignment: Option<Vec<Lit>>,
    /// The work done. See [`QbfSolver::budget`](crate::QbfSolver::budget) for what a node is.
    pub stats: Stats,
}

impl Verdict {
    pub(super) fn new(formula: &Qbf, answer: &Answer, stats: Stats) -> Self {
        let (winner, values) = (answer.winner, answer.functions.iter().map(|&f| f == TRUE));
        let declared = &formula.prefix[..formula.prefix.len() - formula.auxiliary];
        let block = declared.chunk_by(|a, b| a.0 == b.0).next();
        let assignment = (block.filter(|block| block[0].0 == winner)).map(|block| {
            block.iter().zip(values).map(|((_, var), value)| var.lit(value)).collect()
        });
        Self { is_true: winner == Quantifier::Exists, assignment, stats }
    }

    /// The winner of the formula game.
    pub fn winner(&self) -> Player {
        if self.is_true { Qbf::EXISTS } else { Qbf::FORALL }
    }
}

impl Qbf {
    /// The `s cnf` and `V` lines with which QDIMACS solvers answer. `None` means unknown.
    pub fn write_answer(&self, verdict: Option<&Verdict>) -> String {
        let result = verdict.map_or(-1, |verdict| verdict.is_true.into());
        let mut text = format!("s cnf {result} {} {}\n", self.largest_number(), self.clauses.len());
        let lits = verdict.and_then(|verdict| verdict.assignment.as_deref()).unwrap_or_default();
        text.extend(lits.iter().map(|lit| format!("V {lit} 0\n")));
        text
    }
}
