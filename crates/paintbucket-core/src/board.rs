//! What grids and graphs have in common.

use std::borrow::Cow;

use solver_engine::Player;

use crate::{Graph, Grid};

/// The colour of a pixel or vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// The colour of [`Paintbucket::BLACK`](crate::Paintbucket::BLACK).
    Black,
    /// The colour of [`Paintbucket::WHITE`](crate::Paintbucket::WHITE).
    White,
}

impl Colour {
    /// The other colour.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::black_if(matches!(self, Self::White))
    }

    /// Black or white, by a condition.
    pub const fn black_if(black: bool) -> Self {
        if black { Self::Black } else { Self::White }
    }

    /// The player who paints with this colour.
    pub const fn player(self) -> Player {
        Player::BOTH[self as usize]
    }

    /// The colour that a player paints with.
    pub const fn of(player: Player) -> Self {
        Self::black_if(matches!(player, Player::First))
    }
}

/// A vertex of a graph, in the order they were added, or a pixel of a grid, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(pub(crate) u32);

impl Vertex {
    /// Its number, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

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
