//! Bare graphs on the vertices `0..n`, and the two operations that the game is made of: finding
//! groups and contracting them.

use game_core::Lists;

pub(crate) const NONE: u32 = u32::MAX;

/// The vertices and edges of a grid or a graph, without their colours.
pub(crate) trait Topology {
    fn len(&self) -> usize;

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize>;

    /// Visits `start` and spreads through every neighbour that `claim` accepts. `claim` must accept
    /// a vertex only once.
    fn flood(&self, start: usize, mut claim: impl FnMut(usize) -> bool) {
        let mut frontier = std::collections::VecDeque::new();
        let mut next = claim(start).then_some(start);
        while let Some(vertex) = next {
            // `extend` with a filter takes a tenth more of a Flag Coloring search.
            for other in self.neighbours(vertex) {
                if claim(other) {
                    frontier.push_back(other);
                }
            }
            next = frontier.pop_front();
        }
    }

    /// The connected groups of vertices of equal `colour`.
    fn groups<C: PartialEq>(&self, colour: impl Fn(usize) -> C) -> Groups {
        let mut groups = Groups { of: vec![NONE; self.len()], leaders: Vec::new() };
        for leader in 0..self.len() {
            if groups.of[leader] == NONE {
                let (group, shade) = (groups.leaders.len() as u32, colour(leader));
                groups.leaders.push(leader as u32);
                self.flood(leader, |vertex| {
                    let joins = colour(vertex) == shade && groups.of[vertex] == NONE;
                    if joins {
                        groups.of[vertex] = group;
                    }
                    joins
                });
            }
        }
        groups
    }

    /// The graph on `count` vertices in which each vertex `v` has become `image[v]`.
    fn quotient(&self, image: &[u32], count: usize) -> Adjacency {
        let (mut first_member, mut next_member) = (vec![NONE; count], vec![NONE; self.len()]);
        for (vertex, &part) in image.iter().enumerate() {
            next_member[vertex] =
                std::mem::replace(&mut first_member[part as usize], vertex as u32);
        }
        let mut seen_from = vec![NONE; count];
        let mut graph = Lists::with_capacity(count, 4 * count.min(1024));
        for part in 0..count {
            seen_from[part] = part as u32;
            let mut member = first_member[part];
            while member != NONE {
                for other in self.neighbours(member as usize).map(|other| image[other]) {
                    if std::mem::replace(&mut seen_from[other as usize], part as u32) != part as u32
                    {
                        graph.push_item(other);
                    }
                }
                member = next_member[member as usize];
            }
            graph.end_list().sort_unstable();
        }
        Adjacency(graph)
    }
}

/// Groups are numbered in the order of their leaders, and a leader is its group's least vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Groups {
    pub of: Vec<u32>,
    pub leaders: Vec<u32>,
}

/// A graph as sorted lists of neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Adjacency(Lists<u32>);

impl Adjacency {
    /// The graph with these edges. A repeated edge counts once.
    pub(crate) fn from_edges(count: usize, edges: &[[u32; 2]]) -> Self {
        let ends = edges.iter().flat_map(|&[a, b]| [(a as usize, b), (b as usize, a)]);
        Self(Lists::grouped(count, ends)).quotient(&Vec::from_iter(0..count as u32), count)
    }

    #[inline]
    pub(crate) fn row(&self, vertex: usize) -> &[u32] {
        &self.0[vertex]
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.0.items().len() / 2
    }
}

impl Topology for Adjacency {
    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.row(vertex).iter().map(|&other| other as usize)
    }
}

/// Gives the whole group of `start` the other colour.
pub(crate) fn flip_group(shape: &impl Topology, black: &mut bitvec::slice::BitSlice, start: usize) {
    let old = black[start];
    shape.flood(start, |vertex| black.replace(vertex, !old) == old);
}
