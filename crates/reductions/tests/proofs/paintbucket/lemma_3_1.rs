//! Lemma 3.1: enough leaves on one vertex win.

use paintbucket_core::{Graph, Paintbucket, arbitrary};
use proptest::{prelude::*, sample::Index};
use reductions::lemmas::lemma_3_1;
use solver_engine::{Budget, Error};

/// `graph` with as many more leaves on one vertex as there are vertices of that one's colour.
fn with_leaves(graph: &Graph, hub: Index) -> Graph {
    let mut builder = Graph::builder();
    for vertex in graph.vertices() {
        builder.add_vertex(graph.name(vertex), graph.colour(vertex).unwrap()).unwrap();
    }
    graph.edges().for_each(|(a, b)| builder.add_edge(a, b).unwrap());
    let hub = graph.vertices().nth(hub.index(graph.vertex_count())).unwrap();
    let colour = graph.colour(hub).unwrap();
    for rival in graph.vertices().filter(|&vertex| graph.colour(vertex) == Some(colour)) {
        let leaf =
            builder.add_vertex(&format!("leaf{}", rival.index()), colour.opposite()).unwrap();
        builder.add_edge(hub, leaf).unwrap();
    }
    builder.build().unwrap()
}

proptest! {
    #[test]
    fn holds_for_random_graphs_with_leaves(graph in arbitrary::graph(1..=10), hub: Index) {
        prop_assert_eq!(lemma_3_1(&with_leaves(&graph.contracted(), hub), &Budget::new())?, None);
    }
}

#[test]
fn searches_and_so_needs_a_budget() {
    let star: Paintbucket = "black: a b\nwhite: x\na x\nb x".parse().unwrap();
    let result = lemma_3_1(&star.board().to_graph(), &Budget::new().max_nodes(0));
    assert_eq!(result, Err(Error::NodeLimit.into()));
}
