//! The claims of *Atropos-k is PSPACE-complete*.

use std::collections::HashSet;

use atropos::Reach;
use qbf::Qbf;
use solver_engine::{Budget, Game};

use super::{Counterexample, same_winner};
use crate::{Error, QbfToAtropos, Reduction};

/// Theorem 2: the hero wins the board built from `formula` exactly if the formula is true. The board
/// is solved by the general Atropos solver, which knows nothing of gadgets.
pub fn atropos_theorem_2(
    formula: &Qbf,
    reach: Reach,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    same_winner(&QbfToAtropos::new(formula, reach)?, budget)
}

/// What the proof of Theorem 2 takes for granted: no play on the board built from `formula`, however
/// bad, runs out of empty nodes within reach and jumps. This visits every position, and each counts
/// as a node of `budget`.
pub fn atropos_never_jumps(
    formula: &Qbf,
    reach: Reach,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let reduction = QbfToAtropos::new(formula, reach)?;
    let (game, tracker) = (reduction.target(), budget.start());
    let (mut open, mut seen) = (vec![game.start()], HashSet::new());
    while let Some(position) = open.pop() {
        tracker.spend(1)?;
        if position.may_play_anywhere() {
            let moves = position.history().count();
            let fault = format_args!("with k = {reach}, play can jump after {moves} moves");
            return Ok(Some(Counterexample::new(formula, fault)));
        }
        let next = game.safe_moves(&position).into_iter().map(|mv| game.apply(&position, mv));
        open.extend(next.filter(|next| seen.insert(next.clone())));
    }
    Ok(None)
}
