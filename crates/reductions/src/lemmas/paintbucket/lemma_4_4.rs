//! Lemma 4.4: intended play on G_K simulates the avoider-enforcer game.

use avoider_enforcer::AvoiderEnforcer;
use solver_engine::Player;

use super::isomorphism::are_isomorphic;
use crate::{Counterexample, Error, Gk, Reduction, Role};

/// Lemma 4.4: each intended move, of either player, leaves a graph that is isomorphic, colours
/// included, to G_K of the game that the claim leaves. K stays as it was.
///
/// # Errors
///
/// If the smaller game or its graph cannot be built, which would be a bug.
pub fn lemma_4_4(gk: &Gk) -> Result<Option<Counterexample>, Error> {
    check(gk, |game| gk.rebuilt_for(game))
}

/// The tests plant faults through `build`, which makes the graph of the game that a claim leaves.
fn check(
    gk: &Gk,
    build: impl Fn(&AvoiderEnforcer) -> Result<Gk, Error>,
) -> Result<Option<Counterexample>, Error> {
    let graph = gk.target().board().to_graph();
    for mover in Player::BOTH {
        let game = gk.source().clone().with_first(mover);
        for (cell, role) in game.cells().map(|cell| (cell, Role::claiming(mover, cell))) {
            let played = gk.vertex(role).map(|vertex| graph.flipped(vertex)).transpose()?;
            let expected = build(&game.after(cell)?)?;
            let expected = expected.target().board().to_graph();
            if !played.is_some_and(|played| are_isomorphic(&played.contracted(), &expected)) {
                let fault =
                    format_args!("{role} does not simulate the claim of {}", game.name(cell));
                return Ok(Some(Counterexample::new(&game, fault)));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After the avoider's claim of `a`, both sets are {b}, and each keeps its cluster.
    fn gk() -> Gk {
        Gk::with_k(&"cells: a b\na b\nb".parse().unwrap(), 4).unwrap()
    }

    fn fault(build: impl Fn(&AvoiderEnforcer) -> Result<Gk, Error>) -> String {
        check(&gk(), build).unwrap().unwrap().fault().to_owned()
    }

    #[test]
    fn fails_if_equal_sets_are_merged() {
        let merging = |game: &AvoiderEnforcer| {
            let indices = game.sets().map(|set| Vec::from_iter(set.iter().map(|c| c.index())));
            let names = game.cells().map(|cell| game.name(cell));
            let sets = std::collections::BTreeSet::from_iter(indices);
            Gk::with_k(&AvoiderEnforcer::from_indices(names, sets)?, 4)
        };
        assert_eq!(lemma_4_4(&gk()), Ok(None));
        assert_eq!(fault(merging), "u1 does not simulate the claim of a");
    }

    #[test]
    fn finds_a_graph_with_other_edges() {
        let mut damaged = gk();
        damaged.target = Gk::as_printed(damaged.source(), 4).unwrap().target;
        let found = lemma_4_4(&damaged).unwrap().unwrap();
        assert_eq!(found.fault(), "u1 does not simulate the claim of a");
    }

    #[test]
    fn fails_if_k_shrinks_with_the_cells() {
        assert_eq!(fault(Gk::new), "u1 does not simulate the claim of a");
    }

    /// As printed, the lemma gives the graph of the avoider's claim for White's move too.
    #[test]
    fn fails_if_the_enforcers_claim_is_taken_for_the_avoiders() {
        let source = gk().source().clone();
        let always_the_avoider = |game: &AvoiderEnforcer| {
            let claimed = source.cells().find(|&c| game.cell_named(source.name(c)).is_none());
            Gk::with_k(&source.after(claimed.unwrap())?, 4)
        };
        assert_eq!(fault(always_the_avoider), "v1 does not simulate the claim of a");
    }
}
