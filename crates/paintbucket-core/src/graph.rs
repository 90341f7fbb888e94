//! A board as a coloured graph, and its contraction to one vertex for each group.

use std::{collections::HashMap, hash::BuildHasherDefault, sync::Arc};

use ahash::AHasher;
use bitvec::vec::BitVec;
use solver_engine::{TooLarge, text::is_name};

use crate::{
    Colour, Error, Vertex,
    adjacency::{Adjacency, Topology, flip_group},
};

#[derive(Clone, Debug, PartialEq, Eq, Default)]
struct Names {
    list: Vec<Arc<str>>,
    index: HashMap<Arc<str>, Vertex, BuildHasherDefault<AHasher>>,
}

impl Names {
    fn push(&mut self, name: &str) -> Vertex {
        let (name, vertex) = (Arc::<str>::from(name), Vertex(self.list.len() as u32));
        self.list.push(name.clone());
        self.index.insert(name, vertex);
        vertex
    }
}

/// A connected simple graph with named, coloured vertices. Neighbours may share a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    names: Arc<Names>,
    pub(crate) black: BitVec,
    pub(crate) adjacency: Arc<Adjacency>,
}

impl Graph {
    /// The most vertices that a [`GraphBuilder`] takes.
    pub const MAX_VERTICES: usize = 1 << 22;
    /// The most edges that a [`GraphBuilder`] takes.
    pub const MAX_EDGES: usize = 1 << 25;

    /// Starts a graph.
    pub fn builder() -> GraphBuilder {
        GraphBuilder::default()
    }

    pub(crate) fn assemble(
        names: impl Iterator<Item = impl AsRef<str>>,
        black: BitVec,
        adjacency: Adjacency,
    ) -> Self {
        let mut table = Names::default();
        names.for_each(|name| _ = table.push(name.as_ref()));
        Self { names: Arc::new(table), black, adjacency: Arc::new(adjacency) }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.black.len()
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.adjacency.edge_count()
    }

    /// The vertices, in the order they were added.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone + use<> {
        (0..self.vertex_count() as u32).map(Vertex)
    }

    /// Each edge once, with the lesser vertex first.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        self.vertices()
            .flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    /// The neighbours of a vertex, in order.
    pub fn neighbours(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = Vertex> {
        let is_ours = vertex.index() < self.vertex_count();
        let row = if is_ours { self.adjacency.row(vertex.index()) } else { &[] };
        row.iter().copied().map(Vertex)
    }

    /// The vertex with this name.
    pub fn vertex_named(&self, name: &str) -> Option<Vertex> {
        self.names.index.get(name).copied()
    }

    /// The name of a vertex; empty for a vertex that this graph does not have.
    pub fn name(&self, vertex: Vertex) -> &str {
        self.names.list.get(vertex.index()).map_or("", |name| name)
    }

    /// The colour of a vertex.
    pub fn colour(&self, vertex: Vertex) -> Option<Colour> {
        self.black.get(vertex.index()).map(|black| Colour::black_if(*black))
    }

    /// The graph after the group of `vertex` is given the other colour.
    ///
    /// # Errors
    ///
    /// If the graph has no such vertex.
    pub fn flipped(&self, vertex: Vertex) -> Result<Self, Error> {
        self.colour(vertex).ok_or(Error::UnknownVertex(vertex.index()))?;
        let mut after = self.clone();
        flip_group(&*self.adjacency, &mut after.black, vertex.index());
        Ok(after)
    }

    /// The bipartite graph with a vertex for each group, named after the group's earliest vertex.
    /// A move of the paper's bipartite form is [`Graph::flipped`] followed by this.
    #[must_use]
    pub fn contracted(&self) -> Self {
        self.contracted_by(|vertex| self.black[vertex])
    }

    /// The same for groups of equal `colour`.
    pub(crate) fn contracted_by<C: PartialEq>(&self, colour: impl Fn(usize) -> C) -> Self {
        let groups = self.adjacency.groups(colour);
        let leaders = groups.leaders.iter().map(|&leader| leader as usize);
        Self::assemble(
            leaders.clone().map(|leader| &self.names.list[leader]),
            leaders.map(|leader| self.black[leader]).collect(),
            self.adjacency.quotient(&groups.of, groups.leaders.len()),
        )
    }

    /// The graph, unless it is in several parts.
    pub(crate) fn connected(self) -> Result<Self, Error> {
        match self.adjacency.groups(|_| ()).leaders[..] {
            [a, b, ..] => {
                Err(Error::Disconnected(self.name(Vertex(a)).into(), self.name(Vertex(b)).into()))
            }
            _ => Ok(self),
        }
    }
}

/// Collects vertices and edges for a [`Graph`].
///
/// # Examples
///
/// ```
/// use paintbucket_core::{Colour, Graph};
///
/// let mut builder = Graph::builder();
/// let hub = builder.add_vertex("hub", Colour::White)?;
/// for name in ["a", "b"] {
///     let leaf = builder.add_vertex(name, Colour::Black)?;
///     builder.add_edge(hub, leaf)?;
/// }
/// assert_eq!(builder.build()?.edge_count(), 2);
/// # Ok::<(), paintbucket_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GraphBuilder {
    names: Names,
    black: BitVec,
    edges: Vec<[u32; 2]>,
}

impl GraphBuilder {
    /// Adds a vertex with a new name.
    ///
    /// # Errors
    ///
    /// If the name is taken or could not be written to a file, or there are too many vertices.
    pub fn add_vertex(&mut self, name: &str, colour: Colour) -> Result<Vertex, Error> {
        if !is_name(name) {
            Err(Error::BadName(name.to_owned()))
        } else if self.vertex_named(name).is_some() {
            Err(Error::DuplicateName(name.to_owned()))
        } else {
            TooLarge::check("vertices", self.black.len() + 1, Graph::MAX_VERTICES)?;
            self.black.push(colour == Colour::Black);
            Ok(self.names.push(name))
        }
    }

    /// The vertex already added with this name.
    pub fn vertex_named(&self, name: &str) -> Option<Vertex> {
        self.names.index.get(name).copied()
    }

    /// Joins two different vertices. A repeated edge counts once.
    ///
    /// # Errors
    ///
    /// If the vertices are equal or were not added here, or there are too many edges.
    pub fn add_edge(&mut self, a: Vertex, b: Vertex) -> Result<(), Error> {
        let later = a.max(b).index();
        let name = self.names.list.get(later).ok_or(Error::UnknownVertex(later))?;
        if a == b {
            return Err(Error::Loop(name.to_string()));
        }
        TooLarge::check("edges", self.edges.len() + 1, Graph::MAX_EDGES)?;
        self.edges.push([a.0, b.0]);
        Ok(())
    }

    /// Finishes the graph.
    ///
    /// # Errors
    ///
    /// If it has no vertex or is disconnected.
    pub fn build(self) -> Result<Graph, Error> {
        self.build_parts()?.connected()
    }

    /// The same for Flag Coloring, whose graphs may be disconnected.
    pub(crate) fn build_parts(self) -> Result<Graph, Error> {
        let Self { names, black, edges } = self;
        if black.is_empty() {
            return Err(Error::Empty);
        }
        let adjacency = Arc::new(Adjacency::from_edges(black.len(), &edges));
        Ok(Graph { names: Arc::new(names), black, adjacency })
    }
}
