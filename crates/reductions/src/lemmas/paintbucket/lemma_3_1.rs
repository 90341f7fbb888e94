//! Lemma 3.1: enough leaves on one vertex win.

use paintbucket_core::{Colour, Graph, Paintbucket};
use solver_engine::{Budget, Notation, Outcome, Player};

use super::solvers::plain_outcome;
use crate::{Counterexample, Error};

/// Lemma 3.1 and its dual: if k black leaves hang on one vertex and there are m white vertices,
/// Black wins going first if m ≤ k, and going second if m < k. It holds trivially of a graph without
/// so many leaves. The search uses the rules alone.
///
/// # Errors
///
/// If `budget` runs out.
pub fn lemma_3_1(graph: &Graph, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    check(graph, |game| plain_outcome(game, budget))
}

/// The tests plant faults through `outcome`, which solves a game.
fn check(
    graph: &Graph,
    outcome: impl Fn(&Paintbucket) -> Result<Outcome, Error>,
) -> Result<Option<Counterexample>, Error> {
    let graph = graph.contracted();
    for colour in [Colour::Black, Colour::White] {
        let hubs = graph.vertices().filter(|&vertex| graph.colour(vertex) != Some(colour));
        let leaves =
            |hub| graph.neighbours(hub).filter(|&v| graph.neighbours(v).len() == 1).count();
        let (m, k) = (hubs.clone().count(), hubs.map(leaves).max().unwrap_or(0));
        let owner = colour.player();
        for first in Player::BOTH.into_iter().filter(|&first| m < k || m == k && first == owner) {
            let game = Paintbucket::new(graph.clone()).with_first(first);
            if outcome(&game)? != Outcome::Win(owner) {
                let fault =
                    format_args!("{} loses with k = {k} and m = {m}", game.player_name(owner));
                return Ok(Some(Counterexample::new(&game, fault)));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fault found if the player who starts always wins, or always loses. The graph is the path
    /// hub - middle - far, with `leaves` on the hub, so m = 2.
    fn fault([own, other]: [&str; 2], leaves: &[&str], starter_wins: bool) -> Option<String> {
        let edges = String::from_iter(leaves.iter().map(|leaf| format!("hub {leaf}\n")));
        let text = format!(
            "{own}: middle {}\n{other}: hub far\nhub middle\nmiddle far\n{edges}",
            leaves.join(" ")
        );
        let game: Paintbucket = text.parse().unwrap();
        let winner = |first: Player| if starter_wins { first } else { first.opponent() };
        let found = check(&game.board().to_graph(), |game| Ok(Outcome::Win(winner(game.first()))));
        found.unwrap().map(|counterexample| counterexample.fault().to_owned())
    }

    #[test]
    fn finds_a_wrong_winner_exactly_where_the_lemma_applies() {
        for colours @ [own, _] in [["black", "white"], ["white", "black"]] {
            let loses = |k| Some(format!("{own} loses with k = {k} and m = 2"));
            let faults = |leaves| [false, true].map(|wins| fault(colours, leaves, wins));
            assert_eq!(faults(&["a"]), [None, None]);
            assert_eq!(faults(&["a", "b"]), [loses(2), None]);
            assert_eq!(faults(&["a", "b", "c"]), [loses(3), loses(3)]);
        }
    }
}
