//! A board, which is a grid or a graph.

use std::borrow::Cow;

use crate::{
    Graph, Grid, Vertex,
    adjacency::{Adjacency, Groups, Topology},
};

/// A board in the form that it was given in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// Pixels.
    Grid(Grid),
    /// Named vertices.
    Graph(Graph),
}

impl Board {
    /// A vertex's name, or a pixel's `row,column`. Empty for a vertex that this board does not have.
    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        match self {
            Self::Graph(graph) => graph.name(vertex).into(),
            Self::Grid(grid) => (grid.pixel(vertex))
                .map_or(Cow::from(""), |(row, column)| format!("{row},{column}").into()),
        }
    }

    /// The vertex with this name. A pixel may also be written `row column` or `(row, column)`.
    pub fn vertex_named(&self, name: &str) -> Option<Vertex> {
        match self {
            Self::Graph(graph) => graph.vertex_named(name.trim()),
            Self::Grid(grid) => {
                let inner = name.trim().trim_start_matches('(').trim_end_matches(')');
                let mut numbers = solver_engine::text::tokens(inner).map(str::parse);
                match (numbers.next()?, numbers.next()?, numbers.next()) {
                    (Ok(row), Ok(column), None) => grid.vertex(row, column),
                    _ => None,
                }
            }
        }
    }

    /// The board as a graph.
    pub fn to_graph(&self) -> Cow<'_, Graph> {
        match self {
            Self::Graph(graph) => Cow::Borrowed(graph),
            Self::Grid(grid) => Cow::Owned(grid.to_graph()),
        }
    }

    /// The connected groups of equal `colour`.
    pub(crate) fn groups<C: PartialEq>(&self, colour: impl Fn(usize) -> C) -> Groups {
        match self {
            Self::Grid(grid) => grid.groups(colour),
            Self::Graph(graph) => graph.adjacency.groups(colour),
        }
    }

    /// The graph with a vertex for each group.
    pub(crate) fn quotient(&self, Groups { of, leaders }: &Groups) -> Adjacency {
        match self {
            Self::Grid(grid) => grid.quotient(of, leaders.len()),
            Self::Graph(graph) => graph.adjacency.quotient(of, leaders.len()),
        }
    }

    pub(crate) fn black(&self) -> &bitvec::vec::BitVec {
        match self {
            Self::Graph(graph) => &graph.black,
            Self::Grid(grid) => &grid.black,
        }
    }
}

impl From<Grid> for Board {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl From<Graph> for Board {
    fn from(graph: Graph) -> Self {
        Self::Graph(graph)
    }
}
