//! Isomorphism of coloured graphs that are mostly twins.

use paintbucket_core::{Colour, Graph, Vertex};
use petgraph::{algo::is_isomorphic_matching, graph::UnGraph};

/// Whether some bijection keeps edges and colours.
///
/// Every isomorphism maps classes of twins to classes of the same size, so it is enough to match the
/// classes, which spares a search through the K! orders of each cluster.
pub(super) fn are_isomorphic(a: &Graph, b: &Graph) -> bool {
    is_isomorphic_matching(&of_classes(a), &of_classes(b), PartialEq::eq, PartialEq::eq)
}

/// The vertices, grouped by colour and neighbours, in the order of each class's first.
pub(super) fn twin_classes(graph: &Graph) -> Vec<Vec<Vertex>> {
    let order = |&a: &Vertex, &b: &Vertex| {
        graph
            .colour(a)
            .cmp(&graph.colour(b))
            .then_with(|| graph.neighbours(a).cmp(graph.neighbours(b)))
    };
    let mut vertices: Vec<_> = graph.vertices().collect();
    vertices.sort_by(order);
    let mut classes: Vec<_> =
        vertices.chunk_by(|a, b| order(a, b).is_eq()).map(Vec::from).collect();
    classes.sort_unstable();
    classes
}

/// A node for each class, with its colour, size and degree.
fn of_classes(graph: &Graph) -> UnGraph<(Option<Colour>, usize, usize), ()> {
    let mut classes = UnGraph::default();
    let mut nodes = vec![None; graph.vertex_count()];
    for twins in twin_classes(graph) {
        let label = (graph.colour(twins[0]), twins.len(), graph.neighbours(twins[0]).len());
        nodes[twins[0].index()] = Some(classes.add_node(label));
    }
    classes.extend_with_edges(
        graph.edges().filter_map(|(a, b)| nodes[a.index()].zip(nodes[b.index()])),
    );
    classes
}

#[cfg(test)]
mod tests {
    use paintbucket_core::Paintbucket;

    use super::*;

    fn graph(black: &str, white: &str, edges: &str) -> Graph {
        let text = format!("black: {black}\nwhite: {white}\n{}", edges.replace('/', "\n"));
        text.parse::<Paintbucket>().unwrap().board().to_graph().into_owned()
    }

    #[test]
    fn names_do_not_matter_but_colours_and_the_number_of_twins_do() {
        let broom = graph("a b c", "x y", "a x/b x/c x/c y");
        assert!(are_isomorphic(&broom, &graph("c b a", "x y", "a y/b y/c y/b x")));
        assert!(!are_isomorphic(&broom, &graph("x y", "a b c", "a x/b x/c x/c y")));
        assert!(!are_isomorphic(&broom, &graph("a c", "x y", "a x/c x/c y")));
    }

    #[test]
    fn equal_degrees_are_not_enough() {
        let with_a_leaf_at =
            |vertex| graph("a b c d", "x y z", &format!("a x/x b/b y/y c/c z/d {vertex}"));
        let other = graph("a b c d", "x y z", "a x/x b/b y/y c/c z/z d");
        assert!(are_isomorphic(&with_a_leaf_at("z"), &other));
        assert!(!are_isomorphic(&with_a_leaf_at("x"), &with_a_leaf_at("y")));
    }
}
