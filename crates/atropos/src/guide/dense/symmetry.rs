//! Rotations and reflections that, with the colours renamed, map a position to itself.
//!
//! Such a map carries every play to a play with the same winner, so of the moves that it exchanges
//! only the least is searched. Keys are left alone: making them canonical saves under a tenth of
//! the nodes, and costs more than that.

use super::place::{Place, bits};
use crate::{Node, Symmetry};

const RENAMINGS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// A map of a layout to itself.
pub(super) struct Automorphism {
    sites: Vec<usize>,
    colours: [usize; 3],
}

impl Automorphism {
    /// All but the identity. Distances are kept by any symmetry, so only the fixed colours need a check.
    pub(super) fn all(nodes: &[Node], rows: u32, places: &[Place]) -> Vec<Self> {
        let images = Symmetry::ALL.into_iter().filter_map(|symmetry| {
            nodes
                .iter()
                .map(|&node| nodes.binary_search(&symmetry.permute(node, rows)).ok())
                .collect()
        });
        let maps = images.flat_map(|sites: Vec<_>| {
            RENAMINGS.map(|colours| Self { sites: sites.clone(), colours })
        });
        let keeps_fixed = |map: &Self| {
            (places.iter().zip(&map.sites))
                .all(|(place, &q)| map.carries(&place.beside_fixed, &places[q].beside_fixed))
        };
        maps.skip(1).filter(keeps_fixed).collect()
    }

    pub(super) fn image(&self, set: u64) -> u64 {
        bits(set).fold(0, |image, p| image | 1 << self.sites[p])
    }

    pub(super) fn carries(&self, from: &[u64; 3], to: &[u64; 3]) -> bool {
        (0..3).all(|c| self.image(from[c]) == to[self.colours[c]])
    }

    /// Whether the map carries the move at site `p` in colour `c` to an earlier move.
    pub(super) fn lowers(&self, p: usize, c: usize) -> bool {
        (self.sites[p], self.colours.get(c).map_or(c, |&image| image)) < (p, c)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use solver_engine::Game;

    use super::super::{Layout, Masks};
    use crate::{Colour, Move, arbitrary};

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(4000))]

        /// A wrong map seldom changes a winner, so this follows the rules move by move instead.
        #[test]
        fn a_map_that_fixes_a_position_carries_plays_to_plays(game in arbitrary::game(2..=3, 12), seed: u64) {
            let start = game.start();
            let layout = Layout::of_live_sites(&game, &start.cells).expect("the board is small");
            let nodes: Vec<_> = game.sites.live(&start.cells).map(|site| game.sites.node(site)).collect();
            let masks = Masks::new(&layout, &game, &start.cells, start.anchor);
            let mut rng = fastrand::Rng::with_seed(seed);
            for map in layout.automorphisms.iter().filter(|map| masks.is_fixed_by(map)) {
                let image = |mv: Move| {
                    let p = nodes.binary_search(&mv.node).expect("a safe move is on a live site");
                    Move::new(nodes[map.sites[p]], Colour::ALL[map.colours[mv.colour.index()]])
                };
                let (mut position, mut mirrored) = (start.clone(), start.clone());
                loop {
                    let safe = game.safe_moves(&position);
                    let mut images: Vec<_> = safe.iter().copied().map(image).collect();
                    images.sort();
                    prop_assert_eq!(images, game.safe_moves(&mirrored));
                    let Some(mv) = rng.choice(safe) else { break };
                    (position, mirrored) = (game.apply(&position, mv), game.apply(&mirrored, image(mv)));
                }
            }
        }
    }
}
