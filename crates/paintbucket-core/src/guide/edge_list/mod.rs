//! A small connected graph of regions in any colours, as a list of its edges. Flag Coloring and the
//! values of Paintbucket play on it, since in both of them a region of any colour may be filled.
//!
//! A move and a key are a few passes over the list, with no allocation and hardly a branch.

mod key;

use crate::adjacency::{Adjacency, Topology};

const MAX_VERTICES: usize = 64;
/// Enough for every planar graph.
const MAX_EDGES: usize = 3 * MAX_VERTICES;

/// Neighbours differ in colour, and each colour is less than [`MAX_VERTICES`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct EdgeList {
    vertex_count: u8,
    edge_count: u8,
    colours: [u8; MAX_VERTICES],
    edges: [[u8; 2]; MAX_EDGES],
}

/// A vertex takes a colour, and joins its neighbours of that colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Join {
    /// The number of those neighbours, and of all.
    pub joined: u8,
    pub degree: u8,
    pub vertex: u8,
    pub colour: u8,
}

/// A vertex or a colour as an index that needs no check.
#[inline(always)]
fn at(vertex: u8) -> usize {
    usize::from(vertex) % MAX_VERTICES
}

impl EdgeList {
    pub(super) const MAX_VERTICES: usize = MAX_VERTICES;
    pub(super) const EMPTY: Self =
        Self { vertex_count: 0, edge_count: 0, colours: [0; _], edges: [[0; 2]; _] };

    /// A graph without its isolated vertices, if that fits. The others must be connected. Colours
    /// are numbered anew in the order they come, after those that are `fixed`.
    pub(super) fn new(graph: &Adjacency, colours: &[u32], fixed: &[u32]) -> Option<Self> {
        let kept = (0..graph.len()).filter(|&vertex| !graph.row(vertex).is_empty());
        let kept = Vec::from_iter(kept.take(MAX_VERTICES + 1));
        if kept.len() > MAX_VERTICES || graph.edge_count() > MAX_EDGES {
            return None;
        }
        let (mut list, mut names) = (Self::EMPTY, fixed.to_vec());
        for (new, &old) in (0..).zip(&kept) {
            let name = names.iter().position(|&name| name == colours[old]);
            list.colours[at(new)] = name.unwrap_or(names.len()) as u8;
            names.extend(name.is_none().then_some(colours[old]));
            for other in graph.neighbours(old).take_while(|&other| other < old) {
                let other = kept.partition_point(|&vertex| vertex < other) as u8;
                list.edges[usize::from(list.edge_count)] = [other, new];
                list.edge_count += 1;
            }
        }
        Some(Self { vertex_count: kept.len() as u8, ..list })
    }

    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.edge_count == 0
    }

    #[inline(always)]
    fn edges(&self) -> &[[u8; 2]] {
        &self.edges[..usize::from(self.edge_count)]
    }

    /// The set of each vertex's neighbours, when vertices are given these `numbers`.
    #[inline(always)]
    fn rows(&self, numbers: impl Fn(u8) -> u8) -> [u64; MAX_VERTICES] {
        let mut rows = [0; MAX_VERTICES];
        for &[a, b] in self.edges() {
            let (a, b) = (at(numbers(a)), at(numbers(b)));
            rows[a] |= 1 << b;
            rows[b] |= 1 << a;
        }
        rows
    }

    /// Visits the moves of one vertex from each class of twins, which share their colour and their
    /// neighbours.
    #[inline(always)]
    pub(super) fn joins(&self, mut visit: impl FnMut(Join)) {
        let (rows, mut of_colour) = (self.rows(|vertex| vertex), [0_u64; MAX_VERTICES]);
        for vertex in 0..self.vertex_count {
            of_colour[at(self.colours[at(vertex)])] |= 1 << at(vertex);
        }
        for vertex in 0..self.vertex_count {
            let row = rows[at(vertex)];
            // A twin is a neighbour of each neighbour.
            let mut earlier = rows[at(row.trailing_zeros() as u8)]
                & of_colour[at(self.colours[at(vertex)])]
                & ((1 << at(vertex)) - 1);
            while earlier != 0 && rows[at(earlier.trailing_zeros() as u8)] != row {
                earlier &= earlier - 1;
            }
            let mut rest = if earlier == 0 { row } else { 0 };
            while rest != 0 {
                let colour = self.colours[at(rest.trailing_zeros() as u8)];
                let (joined, degree) =
                    ((row & of_colour[at(colour)]).count_ones(), row.count_ones());
                visit(Join { joined: joined as u8, degree: degree as u8, vertex, colour });
                rest &= !of_colour[at(colour)];
            }
        }
    }

    /// The graph after a move. What has joined up becomes vertex 0.
    #[inline(always)]
    pub(super) fn after(&self, Join { vertex, colour, .. }: Join) -> Self {
        let mut around = 0_u64;
        for &[a, b] in self.edges() {
            around |= u64::from(a == vertex || b == vertex) << at(a ^ b ^ vertex);
        }
        let (mut next, mut image, mut count) = (Self::EMPTY, [0; MAX_VERTICES], 1);
        for old in 0..self.vertex_count {
            let own = self.colours[at(old)];
            let stays = (old != vertex) & ((around >> at(old) & 1 == 0) | (own != colour));
            (image[at(old)], next.colours[at(count)]) = (count * u8::from(stays), own);
            count += u8::from(stays);
        }
        (next.vertex_count, next.colours[0]) = (count, colour);

        // Only an edge to vertex 0 can come twice, or become a loop.
        let (mut seen, mut count) = (1_u64, 0);
        for &[a, b] in self.edges() {
            let (a, b) = (image[at(a)], image[at(b)]);
            let bit = u64::from(a.min(b) == 0) << at(a | b);
            next.edges[count] = [a, b];
            count += usize::from(seen & bit == 0);
            seen |= bit;
        }
        next.edge_count = count as u8;
        next
    }
}
