//! Bare graphs on the vertices `0..n`, and the two operations that the game is made of: finding
//! groups and contracting them.

pub(crate) const NONE: u32 = u32::MAX;

/// Anything whose vertices have neighbours.
pub(crate) trait Shape {
    fn len(&self) -> usize;

    fn around(&self, vertex: usize) -> impl Iterator<Item = usize>;

    /// Visits `start` and spreads through every neighbour that `claim` accepts. `claim` must accept
    /// a vertex only once.
    fn flood(&self, start: usize, mut claim: impl FnMut(usize) -> bool) {
        let mut frontier = std::collections::VecDeque::new();
        let mut next = claim(start).then_some(start);
        while let Some(vertex) = next {
            frontier.extend(self.around(vertex).filter(|&other| claim(other)));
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
        let mut graph = Adjacency::with_capacity(count, 4 * count.min(1024));
        for part in 0..count {
            seen_from[part] = part as u32;
            let mut member = first_member[part];
            while member != NONE {
                for other in self.around(member as usize).map(|other| image[other]) {
                    if std::mem::replace(&mut seen_from[other as usize], part as u32) != part as u32
                    {
                        graph.targets.push(other);
                    }
                }
                member = next_member[member as usize];
            }
            graph.targets[graph.starts[part] as usize..].sort_unstable();
            graph.starts.push(graph.targets.len() as u32);
        }
        graph
    }
}

/// Groups are numbered in the order of their leaders, and a leader is its group's least vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Groups {
    pub of: Vec<u32>,
    pub leaders: Vec<u32>,
}

/// Sorted neighbour lists, end to end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Adjacency {
    fn with_capacity(vertices: usize, targets: usize) -> Self {
        let mut starts = Vec::with_capacity(vertices + 1);
        starts.push(0);
        Self { starts, targets: Vec::with_capacity(targets) }
    }

    /// A repeated edge counts once.
    pub(crate) fn from_edges(count: usize, edges: &[[u32; 2]]) -> Self {
        let mut starts = vec![0; count + 1];
        edges.as_flattened().iter().for_each(|&end| starts[end as usize] += 1);
        (0..count).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut targets = vec![0; 2 * edges.len()];
        for (from, to) in edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            starts[from as usize] -= 1;
            targets[starts[from as usize] as usize] = to;
        }
        Self { starts, targets }.quotient(&Vec::from_iter(0..count as u32), count)
    }

    #[inline]
    pub(crate) fn row(&self, vertex: usize) -> &[u32] {
        &self.targets[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.targets.len() / 2
    }
}

impl Shape for Adjacency {
    #[inline]
    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn around(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.row(vertex).iter().map(|&other| other as usize)
    }
}

/// Gives the whole group of `start` the other colour.
pub(crate) fn flip_group(shape: &impl Shape, black: &mut bitvec::slice::BitSlice, start: usize) {
    let old = black[start];
    shape.flood(start, |vertex| black.replace(vertex, !old) == old);
}
