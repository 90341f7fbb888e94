//! The kit as a researcher meets it: on a reduction from outside this crate, right and broken.

#![cfg(all(
    feature = "qbf-to-atropos",
    feature = "qbf-to-avoider-enforcer",
    feature = "avoider-enforcer-to-paintbucket"
))]

mod faults;
mod node_kayles;
mod ours;
#[cfg(feature = "picture")]
mod pictures;
mod planted;
mod right;

use node_kayles::{Kayles, KaylesToQbf};

fn reduce(edges: &[[u8; 2]]) -> KaylesToQbf {
    KaylesToQbf::new(Kayles { edges: edges.to_vec() }).unwrap()
}

/// All 64 graphs on four vertices.
fn all_graphs() -> impl Iterator<Item = KaylesToQbf> {
    let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    let edges = move |bits: u8| (0..6).filter(move |i| bits >> i & 1 == 1).map(move |i| pairs[i]);
    (0..64).map(move |bits| reduce(&Vec::from_iter(edges(bits))))
}

/// The triangle v0 v1 v2, with v3 joined to v1. The first player wins, but only by taking v1.
fn paw() -> KaylesToQbf {
    reduce(&[[0, 1], [0, 2], [1, 2], [1, 3]])
}
