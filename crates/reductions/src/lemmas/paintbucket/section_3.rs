//! Paintbucket on bipartite graphs. A graph whose neighbours share a colour is contracted first.

use paintbucket_core::{Colour, Graph, Paintbucket, Vertex};
use solver_engine::{Budget, Game, Notation, Outcome, Player, Solver};

use super::isomorphism::twin_classes;
use crate::{Error, error::at_most, lemmas::Counterexample};

/// Lemma 3.1 and its dual: if k black leaves hang on one vertex and there are m white vertices,
/// Black wins going first if m ≤ k, and going second if m < k. It holds trivially of a graph without
/// so many leaves. The search uses the rules alone.
pub fn lemma_3_1(graph: &Graph, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    let graph = graph.contracted();
    for colour in [Colour::Black, Colour::White] {
        let hubs = graph.vertices().filter(|&vertex| graph.colour(vertex) != Some(colour));
        let leaves =
            |hub| graph.neighbours(hub).filter(|&v| graph.neighbours(v).len() == 1).count();
        let (m, k) = (hubs.clone().count(), hubs.map(leaves).max().unwrap_or(0));
        let owner = colour.player();
        for first in Player::BOTH.into_iter().filter(|&first| m < k || m == k && first == owner) {
            let game = Paintbucket::new(graph.clone()).with_first(first);
            if Solver::plain(&game).budget(budget.clone()).outcome(&game.start())?
                != Outcome::Win(owner)
            {
                let fault =
                    format_args!("{} loses with k = {k} and m = {m}", game.player_name(owner));
                return Ok(Some(Counterexample::new(&game, fault)));
            }
        }
    }
    Ok(None)
}

/// Lemma 3.2: after a move at one of several vertices with the same neighbours, the others are
/// leaves that share their neighbour.
pub fn lemma_3_2(graph: &Graph) -> Result<Option<Counterexample>, Error> {
    let graph = graph.contracted();
    let name = |vertex| graph.name(vertex);
    for twins in twin_classes(&graph).into_iter().filter(|twins| twins.len() > 1) {
        for &played in &twins {
            let after = graph.flipped(played)?.contracted();
            let hub = |&twin: &Vertex| {
                let mut neighbours = after.neighbours(after.vertex_named(name(twin))?);
                neighbours.next().filter(|_| neighbours.len() == 0)
            };
            let mut hubs: Vec<_> = twins.iter().filter(|&&twin| twin != played).map(hub).collect();
            hubs.dedup();
            if !matches!(hubs[..], [Some(_)]) {
                let fault =
                    format_args!("the twins of {} are no leaves of one vertex", name(played));
                return Ok(Some(Counterexample::new(&Paintbucket::new(graph.clone()), fault)));
            }
        }
    }
    Ok(None)
}

/// Lemma 3.3: who wins the complete bipartite graph with `black` and `white` vertices, both at least
/// one, whoever starts. The search uses the rules alone.
pub fn lemma_3_3(
    black: usize,
    white: usize,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    if black == 0 || white == 0 {
        return Ok(None);
    }
    at_most(Graph::MAX_EDGES, "edges", black as u128 * white as u128)?;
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
        if Solver::plain(&game).budget(budget.clone()).outcome(&game.start())?
            != Outcome::Win(expected)
        {
            let fault = format_args!("{} loses", game.player_name(expected));
            return Ok(Some(Counterexample::new(&game, fault)));
        }
    }
    Ok(None)
}
