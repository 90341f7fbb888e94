//! Numbers a graph's vertices so that isomorphic graphs mostly come out equal.
//!
//! The result is always the whole graph under some numbering, so equal results are isomorphic. Two
//! rounds of colour refinement pick a first vertex and order each vertex's neighbours; numbering
//! breadth first from there also settles long paths and cycles, which refinement alone would not.

use solver_engine::Player;

use super::Classes;
use crate::adjacency::{Adjacency, NONE, Topology};

const ROUNDS: usize = 2;

pub(crate) fn mix(word: u64) -> u64 {
    let product = (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    product ^ product >> 32
}

/// For each vertex, a twin that stands for all of them.
pub(crate) fn twin_leaders(graph: &Adjacency) -> Vec<u32> {
    let mut slots = vec![NONE; (2 * graph.len()).next_power_of_two()];
    let leader = |vertex| {
        let row = graph.row(vertex);
        let mut slot =
            row.iter().fold(0, |hash, &other| mix(hash + u64::from(other) + 1) >> 1) as usize;
        loop {
            slot = (slot + 1) & (slots.len() - 1);
            if slots[slot] == NONE {
                slots[slot] = vertex as u32;
            } else if graph.row(slots[slot] as usize) != row {
                continue;
            }
            return slots[slot];
        }
    };
    (0..graph.len()).map(leader).collect()
}

/// A colour for each vertex that does not depend on how twins are split into classes.
fn refine(graph: &Adjacency, mine: &[bool], counts: &[u32]) -> Vec<u64> {
    let mut colours: Vec<_> = mine.iter().map(|&mine| mix(1 + u64::from(mine))).collect();
    let mut next = colours.clone();
    for _ in 0..=ROUNDS {
        for (vertex, colour) in next.iter_mut().enumerate() {
            let weighted = |other: usize| colours[other].wrapping_mul(u64::from(counts[other]));
            *colour = mix(graph
                .neighbours(vertex)
                .map(weighted)
                .fold(mix(colours[vertex]), u64::wrapping_add));
        }
        std::mem::swap(&mut colours, &mut next);
    }
    colours
}

impl Classes {
    /// The normal form of a connected bipartite `graph` whose vertices each stand for `counts`
    /// twins, and for each class one vertex of it.
    pub(crate) fn new(
        graph: &Adjacency,
        mine: &[bool],
        counts: &[u32],
        mover: Player,
    ) -> (Self, Vec<u32>) {
        let leaders = twin_leaders(graph);
        let colours = refine(graph, mine, counts);
        let rank =
            |&vertex: &u32| (graph.row(vertex as usize).len() == 1, colours[vertex as usize]);

        let mut unseen: Vec<_> =
            (0..).zip(&leaders).map(|(vertex, &leader)| vertex == leader).collect();
        let mut order = Vec::with_capacity(graph.len());
        order.extend(leaders.iter().copied().max_by_key(rank));
        unseen[order[0] as usize] = false;
        for visited in 0.. {
            let Some(&vertex) = order.get(visited) else { break };
            let known = order.len();
            let around = graph.row(vertex as usize).iter();
            order.extend(around.filter(|&&other| std::mem::take(&mut unseen[other as usize])));
            order[known..].sort_unstable_by_key(|&other| (colours[other as usize], other));
        }
        let side = |wanted| order.iter().filter(move |&&vertex| mine[vertex as usize] == wanted);
        let mut members = Vec::with_capacity(order.len());
        members.extend(side(true));
        let own_classes = members.len();
        members.extend(side(false));

        let (mut image, mut totals) = (vec![0; graph.len()], vec![0; members.len()]);
        (0..)
            .zip(&members)
            .for_each(|(class, &vertex): (u32, &u32)| image[vertex as usize] = class);
        for (vertex, &leader) in leaders.iter().enumerate() {
            image[vertex] = image[leader as usize];
            totals[image[vertex] as usize] += counts[vertex];
        }
        let graph = graph.quotient(&image, members.len());
        (Self { graph, own_classes, counts: totals, mover }, members)
    }
}
