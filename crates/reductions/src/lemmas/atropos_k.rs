//! The claims of *Atropos-k is PSPACE-complete*.

use std::collections::HashSet;

use atropos::{Atropos, Reach};
use qbf::Qbf;
use solver_engine::{Budget, Game};

use crate::{Counterexample, Error, QbfToAtropos, Reduction, check::same_winner};

/// Theorem 1, which the paper cites from Burke and Teng: the hero wins the board of the original game,
/// k = 1, built from `formula` exactly if the formula is true. The board is solved by the general
/// Atropos solver, which knows nothing of gadgets.
///
/// # Errors
///
/// If `budget` runs out, or [`QbfToAtropos::new`] fails.
pub fn atropos_theorem_1(formula: &Qbf, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    atropos_theorem_2(formula, Reach::ADJACENT, budget)
}

/// Theorem 2: the hero wins the board built from `formula` exactly if the formula is true. The board
/// is solved by the general Atropos solver, which knows nothing of gadgets.
///
/// # Errors
///
/// If `budget` runs out, or [`QbfToAtropos::new`] fails.
pub fn atropos_theorem_2(
    formula: &Qbf,
    reach: Reach,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    same_winner(&QbfToAtropos::new(formula, reach)?, budget)
}

/// What the proofs of both theorems rest on: no play on the board built from `formula`, however
/// bad, runs out of empty nodes within reach and jumps. This visits every position, and each counts
/// as a node of `budget`.
///
/// # Errors
///
/// If `budget` runs out, or [`QbfToAtropos::new`] fails.
pub fn atropos_never_jumps(
    formula: &Qbf,
    reach: Reach,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let reduction = QbfToAtropos::new(formula, reach)?;
    let fault = |moves| format!("with k = {reach}, play can jump after {moves} moves");
    let jump = moves_to_a_jump(reduction.target(), budget)?;
    Ok(jump.map(|moves| Counterexample::new(formula, fault(moves))))
}

/// The length of some play after which the next move may be anywhere, if there is one.
fn moves_to_a_jump(game: &Atropos, budget: &Budget) -> Result<Option<usize>, Error> {
    let (mut open, mut seen, tracker) = (vec![game.start()], HashSet::new(), budget.start());
    while let Some(position) = open.pop() {
        tracker.spend(1)?;
        if position.may_play_anywhere() {
            return Ok(Some(position.history().count()));
        }
        let next = game.safe_moves(&position).into_iter().map(|mv| game.apply(&position, mv));
        open.extend(next.filter(|next| seen.insert(next.clone())));
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use atropos::Colour;

    use super::*;

    #[test]
    fn finds_the_jump_where_a_path_is_cut() {
        let formula = Qbf::builder().exists([1]).clause([1]).build().unwrap();
        let reduction = QbfToAtropos::new(&formula, Reach::new(2).unwrap()).unwrap();
        let (game, path) = (reduction.target(), reduction.path_of(&[]).unwrap());
        assert_eq!(moves_to_a_jump(game, &Budget::new()), Ok(None));

        let mut board = game.board().to_builder();
        board.set(path[2].node(), Some(Colour::Red)).unwrap();
        let cut = Atropos::new(board.build().unwrap(), game.reach());
        let cut = cut.with_last(game.last_node().unwrap()).unwrap();
        assert_eq!(moves_to_a_jump(&cut, &Budget::new()), Ok(Some(2)));
    }
}
