//! An even game as a Flag Coloring graph.

use std::ops::Range;

use paintbucket_core::{Colour, FlagColoring, Graph, Vertex};
use solver_engine::TooLarge;

use super::EvenGame;
use crate::Error;

/// Each hexagon is the hub and five more vertices, named by one of these and a number.
const HEXAGONS: [char; 2] = ['g', 'h'];

/// Refuses an even game whose board, if it needs a dud, is past a limit.
pub(super) fn check_size(tokens: usize, sets: usize, members: usize) -> Result<(), TooLarge> {
    TooLarge::check("vertices", tokens.saturating_add(sets + 13), Graph::MAX_VERTICES)?;
    TooLarge::check("edges", tokens + members + 14, Graph::MAX_EDGES)
}

/// A black and white Flag Coloring graph with the same winner as an [`EvenGame`].
///
/// A white `hub` is joined to a black vertex for each token, and each token to a white vertex for
/// each set that holds it. Flipping a token takes it. The number of sets is made odd, if need be with
/// a token `dud` that is never legal. Two hexagons through the hub, `g1` to `g5` and `h1` to `h5`,
/// make every other move lose.
#[derive(Clone, Debug)]
pub struct EvenGameToFlagColoring {
    pub(super) source: EvenGame,
    pub(crate) target: FlagColoring,
    pub(super) hub: Vertex,
    /// The indices of the tokens' vertices and of the sets', the dud's included.
    pub(super) tokens: Range<usize>,
    pub(super) sets: Range<usize>,
    edges: usize,
}

impl EvenGameToFlagColoring {
    /// Builds the graph.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if it could be past a limit.
    pub fn new(game: &EvenGame) -> Result<Self, Error> {
        Self::with_parts(game, game.sets.len().is_multiple_of(2), &HEXAGONS)
    }

    /// Only the tests of the lemmas ask for other parts than `new` does.
    pub(crate) fn with_parts(game: &EvenGame, dud: bool, hexagons: &[char]) -> Result<Self, Error> {
        let members = game.sets().map(|(_, members)| members.len()).sum();
        check_size(game.tokens.len(), game.sets.len(), members)?;
        let mut builder = Graph::builder();
        let hub = builder.add_vertex("hub", Colour::White)?;
        let mut tokens = Vec::new();
        for name in game.tokens.iter().map(String::as_str).chain(dud.then_some("dud")) {
            let token = builder.add_vertex(name, Colour::Black)?;
            builder.add_edge(hub, token)?;
            tokens.push(token);
        }
        let only_dud = [game.tokens.len()];
        for (name, members) in game.sets().chain(dud.then_some(("own_dud", &only_dud[..]))) {
            let set = builder.add_vertex(name, Colour::White)?;
            members.iter().try_for_each(|&token| builder.add_edge(tokens[token], set))?;
        }
        for letter in hexagons {
            let mut last = hub;
            for number in 1..=5 {
                let name = format!("{letter}{number}");
                let next = builder.add_vertex(&name, Colour::black_if(number % 2 == 1))?;
                builder.add_edge(std::mem::replace(&mut last, next), next)?;
            }
            builder.add_edge(last, hub)?;
        }
        let (graph, tokens) = (builder.build()?, 1..1 + tokens.len());
        let sets = tokens.end..tokens.end + game.sets.len() + usize::from(dud);
        let (source, edges) = (game.clone(), graph.edge_count());
        Ok(Self { source, target: FlagColoring::new(graph), hub, tokens, sets, edges })
    }

    /// The vertex `hub`.
    pub fn hub(&self) -> Vertex {
        self.hub
    }

    /// The vertex of a token; `None` if the even game has no such token.
    pub fn vertex_of(&self, token: usize) -> Option<Vertex> {
        (token < self.source.tokens.len()).then(|| self.target.vertex(self.tokens.start + token))?
    }

    /// The token of a vertex; `None` for the hub, a set, the dud or a hexagon.
    pub fn token_at(&self, vertex: Vertex) -> Option<usize> {
        let token = vertex.index().checked_sub(self.tokens.start);
        token.filter(|&token| token < self.source.tokens.len())
    }

    /// The number of edges of the graph.
    pub fn edge_count(&self) -> usize {
        self.edges
    }
}
