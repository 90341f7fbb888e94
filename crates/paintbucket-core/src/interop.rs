//! Graphs to and from `petgraph`.

use petgraph::{
    graph::UnGraph,
    visit::{EdgeRef, IntoEdgeReferences, IntoNodeReferences, NodeIndexable, NodeRef},
};

use crate::{Colour, Error, Graph, Vertex};

impl Graph {
    /// Copies any `petgraph` graph, ignoring the direction of its edges. `describe` gives the name
    /// and colour of a node, from its id and weight. Vertices keep the order of the nodes.
    ///
    /// # Errors
    ///
    /// If the graph is empty, disconnected or too large, or has a loop or a bad or repeated name.
    ///
    /// # Examples
    ///
    /// ```
    /// use paintbucket_core::{Colour, Graph};
    ///
    /// let path = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (1, 2)]);
    /// let graph = Graph::from_petgraph(&path, |id, _| (id.index(), Colour::black_if(id.index() != 1)))?;
    /// assert_eq!(graph.to_petgraph().edge_count(), 2);
    /// # Ok::<(), paintbucket_core::Error>(())
    /// ```
    pub fn from_petgraph<G, N: ToString>(
        graph: G,
        mut describe: impl FnMut(G::NodeId, &G::NodeWeight) -> (N, Colour),
    ) -> Result<Self, Error>
    where
        G: IntoNodeReferences + IntoEdgeReferences + NodeIndexable,
    {
        let mut builder = Self::builder();
        let mut vertices = vec![Vertex(u32::MAX); graph.node_bound()];
        for node in graph.node_references() {
            let (name, colour) = describe(node.id(), node.weight());
            vertices[graph.to_index(node.id())] = builder.add_vertex(&name.to_string(), colour)?;
        }
        let vertex = |id| vertices[graph.to_index(id)];
        for edge in graph.edge_references() {
            builder.add_edge(vertex(edge.source()), vertex(edge.target()))?;
        }
        builder.build()
    }

    /// The graph with each node's name and colour as its weight, and the same indices.
    pub fn to_petgraph(&self) -> UnGraph<(String, Colour), ()> {
        let mut graph = UnGraph::with_capacity(self.vertex_count(), self.edge_count());
        for (name, colour) in self.vertices().filter_map(|v| Some((self.name(v), self.colour(v)?)))
        {
            graph.add_node((name.to_owned(), colour));
        }
        self.edges().for_each(|(a, b)| _ = graph.add_edge(a.0.into(), b.0.into(), ()));
        graph
    }
}
