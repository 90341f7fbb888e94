//! Theorem 4.1: any avoider-enforcer game becomes a Paintbucket graph of polynomial size.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::Budget;

use crate::{AvoiderEnforcerToPaintbucket, Counterexample, Error, Reduction, check::same_winner};

/// Theorem 4.1: the whole reduction keeps the winner under the general Paintbucket solver, and for
/// I cells and J sets, after Remark 2.3, its graph has 2I + (I + 2)(J + 1) + 2 vertices.
///
/// # Errors
///
/// If `budget` runs out, or the graph would be past a limit.
pub fn theorem_4_1(
    game: &AvoiderEnforcer,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    check(&AvoiderEnforcerToPaintbucket::new(game)?, budget)
}

fn check(
    reduction: &AvoiderEnforcerToPaintbucket,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let (cells, sets) =
        (reduction.gk().source().cells().len(), reduction.gk().source().sets().len());
    let expected = 2 * cells + (cells + 2) * (sets + 1) + 2;
    let found = reduction.target().board().to_graph().vertex_count();
    if found != expected {
        let fault = format_args!("the graph has {found} vertices, not {expected}");
        return Ok(Some(Counterexample::new(reduction.source(), fault)));
    }
    same_winner(reduction, budget)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_graph_of_the_wrong_size() {
        let game = "cells: a b c d\na b".parse().unwrap();
        let reduction = AvoiderEnforcerToPaintbucket::with_k(&game, 7).unwrap();
        let found = check(&reduction, &Budget::new()).unwrap().unwrap();
        assert_eq!(found.fault(), "the graph has 24 vertices, not 22");
    }
}
