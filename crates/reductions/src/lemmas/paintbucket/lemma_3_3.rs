//! Lemma 3.3: the winners of complete bipartite graphs.

use paintbucket_core::{Colour, Graph, Paintbucket, Vertex};
use solver_engine::{Budget, Notation, Outcome, Player, TooLarge};

use super::solvers::plain_outcome;
use crate::{Counterexample, Error};

/// Lemma 3.3: who wins the complete bipartite graph with `black` and `white` vertices, both at least
/// one, whoever starts. The search uses the rules alone.
///
/// # Errors
///
/// If `budget` runs out, or the graph would be past a limit.
pub fn lemma_3_3(
    black: usize,
    white: usize,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    check(black, white, |game| plain_outcome(game, budget))
}

/// The tests plant faults through `outcome`, which solves a game.
fn check(
    black: usize,
    white: usize,
    outcome: impl Fn(&Paintbucket) -> Result<Outcome, Error>,
) -> Result<Option<Counterexample>, Error> {
    if black == 0 || white == 0 {
        return Ok(None);
    }
    TooLarge::check("edges", black.saturating_mul(white), Graph::MAX_EDGES)?;
    let mut builder = Graph::builder();
    let mut side = |count, letter, colour| -> Result<Vec<Vertex>, _> {
        (1..=count).map(|number| builder.add_vertex(&format!("{letter}{number}"), colour)).collect()
    };
    let (blacks, whites) = (side(black, 'b', Colour::Black)?, side(white, 'w', Colour::White)?);
    for &a in &blacks {
        whites.iter().try_for_each(|&b| builder.add_edge(a, b))?;
    }
    let graph = builder.build()?;
    for first in Player::BOTH {
        let expected = match (black, white) {
            (1, 1) => first,
            (_, 1) => Paintbucket::BLACK,
            (1, _) => Paintbucket::WHITE,
            _ => first.opponent(),
        };
        let game = Paintbucket::new(graph.clone()).with_first(first);
        if outcome(&game)? != Outcome::Win(expected) {
            let fault = format_args!("{} loses", game.player_name(expected));
            return Ok(Some(Counterexample::new(&game, fault)));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_wrong_winner_for_either_first_player() {
        for (black, white, first, loser) in [
            (1, 1, Paintbucket::WHITE, "white"),
            (3, 1, Paintbucket::WHITE, "black"),
            (1, 3, Paintbucket::BLACK, "white"),
            (2, 3, Paintbucket::BLACK, "white"),
            (2, 3, Paintbucket::WHITE, "black"),
        ] {
            let wrong_for_first = |game: &Paintbucket| {
                let winner = plain_outcome(game, &Budget::new())?.winner().unwrap();
                Ok(Outcome::Win(if game.first() == first { winner.opponent() } else { winner }))
            };
            let found = check(black, white, wrong_for_first).unwrap().unwrap();
            assert_eq!(found.fault(), format!("{loser} loses"));
            assert_eq!(found.instance().parse::<Paintbucket>().unwrap().first(), first);
        }
    }
}
