//! Lemma 3.2: a move at a twin turns the others into leaves.

use paintbucket_core::{Graph, Paintbucket, Vertex};

use super::isomorphism::twin_classes;
use crate::{Counterexample, Error};

/// Lemma 3.2: after a move at one of several vertices with the same neighbours, the others are
/// leaves that share their neighbour.
///
/// # Errors
///
/// If the graph refuses a move at one of its own vertices, which would be a bug.
pub fn lemma_3_2(graph: &Graph) -> Result<Option<Counterexample>, Error> {
    check(graph, |graph, vertex| Ok(graph.flipped(vertex)?.contracted()))
}

/// The tests plant faults through `play`, which makes a move.
fn check(
    graph: &Graph,
    play: impl Fn(&Graph, Vertex) -> Result<Graph, Error>,
) -> Result<Option<Counterexample>, Error> {
    let graph = graph.contracted();
    let name = |vertex| graph.name(vertex);
    for twins in twin_classes(&graph).into_iter().filter(|twins| twins.len() > 1) {
        for &played in &twins {
            let after = play(&graph, played)?;
            let hub = |&twin: &Vertex| {
                let mut neighbours = after.neighbours(after.vertex_named(name(twin))?);
                neighbours.next().filter(|_| neighbours.len() == 0)
            };
            let mut hubs: Vec<_> = twins.iter().filter(|&&twin| twin != played).map(hub).collect();
            hubs.dedup();
            if !matches!(hubs[..], [Some(_)]) {
                let fault = format_args!(
                    "the twins of {} do not become leaves of one vertex",
                    name(played)
                );
                return Ok(Some(Counterexample::new(&Paintbucket::new(graph.clone()), fault)));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph(text: &str) -> Graph {
        let game: Paintbucket = text.replace('/', "\n").parse().unwrap();
        game.board().to_graph().into_owned()
    }

    #[test]
    fn finds_a_move_that_does_not_merge_the_neighbours() {
        let square = graph("black: a b/white: x y/a x/a y/b x/b y");
        assert_eq!(lemma_3_2(&square), Ok(None));
        let found = check(&square, |graph, vertex| Ok(graph.flipped(vertex)?)).unwrap().unwrap();
        assert_eq!(found.fault(), "the twins of a do not become leaves of one vertex");
    }

    #[test]
    fn finds_leaves_on_different_vertices() {
        let twins = graph("black: a b c/white: x/a x/b x/c x");
        let apart = graph("black: a b c/white: x y/b x/x a/a y/y c");
        let found = check(&twins, |_, _| Ok(apart.clone())).unwrap().unwrap();
        assert_eq!(found.fault(), "the twins of a do not become leaves of one vertex");
    }
}
