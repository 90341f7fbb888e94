//! What lies next to a whole set of sites, by table look-ups and with no branch.
//!
//! Sites are numbered with no gaps, so a step across the board is no plain shift of a word. But the
//! image of a union is the union of the images, so a table for every few bits does it.

use super::place::{Place, others};
use crate::Node;

const BITS: usize = 6;
const PATTERNS: usize = 1 << BITS;

/// For each of the six directions, in the order of a ring, a set of sites.
type Around = [u64; 6];

pub(super) struct Shifts {
    /// The sites whose neighbour in each direction is in the pattern.
    steps: Vec<[Around; PATTERNS]>,
    /// The sites within reach of the pattern.
    reach: Vec<[u64; PATTERNS]>,
    /// For each colour, the sites whose neighbour has it and is not in the layout.
    fixed: [Around; 3],
}

fn tables<T: Copy + Default>(of_sites: &[T], union: impl Fn(T, T) -> T) -> Vec<[T; PATTERNS]> {
    let table = |few: &[T]| {
        let mut table = [T::default(); PATTERNS];
        for pattern in 1_usize..1 << few.len() {
            let lowest = few[pattern.trailing_zeros() as usize];
            table[pattern] = union(table[pattern & (pattern - 1)], lowest);
        }
        table
    };
    of_sites.chunks(BITS).map(table).collect()
}

impl Shifts {
    pub(super) fn new(nodes: &[Node], places: &[Place], fixed: [Around; 3]) -> Self {
        let bit = |node| nodes.binary_search(&node).map_or(0, |p| 1 << p);
        let behind = |node: &Node| std::array::from_fn(|i| bit(node.ring()[(i + 3) % 6]));
        let either = |a: Around, b: Around| std::array::from_fn(|i| a[i] | b[i]);
        Self {
            steps: tables(&Vec::from_iter(nodes.iter().map(behind)), either),
            reach: tables(&Vec::from_iter(places.iter().map(|place| place.near)), |a, b| a | b),
            fixed,
        }
    }

    /// The sites within reach of a member of `set`.
    #[inline(always)]
    pub(super) fn within_reach(&self, mut set: u64) -> u64 {
        let mut found = 0;
        for table in &self.reach {
            (found, set) = (found | table[set as usize % PATTERNS], set >> BITS);
        }
        found
    }

    /// For each colour, the sites of a triangle whose other nodes can have the other two `colours`.
    #[inline(always)]
    pub(super) fn rainbows(&self, mut colours: [u64; 3]) -> [u64; 3] {
        let mut around = self.fixed;
        for table in &self.steps {
            for (around, set) in around.iter_mut().zip(&mut colours) {
                for (sites, more) in around.iter_mut().zip(&table[*set as usize % PATTERNS]) {
                    *sites |= more;
                }
                *set >>= BITS;
            }
        }
        let mut found = [0; 3];
        for (c, found) in found.iter_mut().enumerate() {
            let [x, y] = others(c);
            for i in 0..6 {
                *found |= around[x][i] & (around[y][(i + 1) % 6] | around[y][(i + 5) % 6]);
            }
        }
        found
    }
}
