//! `proptest` strategies for boards and games.

use std::ops::RangeInclusive;

use fastrand::Rng;
use proptest::prelude::*;

use crate::{Atropos, Board, BoardBuilder, Colour, Error, Node, Reach};

/// k = 1, 2, 3 or ∞.
pub fn reach() -> impl Strategy<Value = Reach> {
    let limited = (1..=3_u32).prop_filter_map("k is positive", |k| Reach::new(k).ok());
    prop_oneof![3 => limited, 1 => Just(Reach::UNLIMITED)]
}

/// Legal boards with any boundary. A board of size n has n inner nodes along a side. Random ones
/// are coloured until at most `max_empty` are left, or until none that is left has a safe colour.
pub fn board(sizes: RangeInclusive<u32>, max_empty: usize) -> impl Strategy<Value = Board> {
    (sizes, max_empty.div_ceil(2)..=max_empty, any::<u64>())
        .prop_filter_map("the size is within the limits", |(size, empty, seed)| {
            random_board(size, empty, &mut Rng::with_seed(seed)).ok()
        })
}

/// Games on the boards of [`board`], of any [`reach`], most of them with a last move.
pub fn game(sizes: RangeInclusive<u32>, max_empty: usize) -> impl Strategy<Value = Atropos> {
    (board(sizes, max_empty), reach(), any::<u64>()).prop_map(|(board, reach, seed)| {
        let mut rng = Rng::with_seed(seed);
        let near = rng.choice(board.empty_nodes()).and_then(|node| rng.choice(node.ring()));
        let game = Atropos::new(board, reach);
        near.and_then(|node| game.clone().with_last(node).ok()).unwrap_or(game)
    })
}

/// A board as in [`board`], of this `size`, drawn from `rng`.
///
/// # Errors
///
/// As [`Board::standard`].
pub fn random_board(size: u32, max_empty: usize, rng: &mut Rng) -> Result<Board, Error> {
    let standard = Board::standard(size)?;
    let (mut builder, mut inner) = (standard.to_builder(), standard.empty_nodes().to_vec());
    paint_boundary(&mut builder, standard.rows() - 1, rng);
    // Colouring by the distance from one node leaves a clump; colouring at random leaves dust.
    rng.shuffle(&mut inner);
    let (centre, scatter) = (inner[0], 1 << rng.u32(..5));
    inner.sort_by_cached_key(|node| node.distance(centre) + rng.u64(..scatter));
    let mut empty = inner.len();
    for &node in inner.iter().rev() {
        let ring = node.ring().map(|neighbour| builder.at(neighbour));
        let banned: Vec<_> = (0..6).filter_map(|i| ring[i]?.third(ring[(i + 1) % 6]?)).collect();
        // Copying a neighbour's colour keeps the nodes without a safe colour few.
        let mut safe: Vec<_> = ring.into_iter().flatten().chain(Colour::ALL).collect();
        safe.retain(|colour| !banned.contains(colour));
        if empty > max_empty && !safe.is_empty() {
            builder.put(node, rng.choice(safe));
            empty -= 1;
        }
    }
    builder.build()
}

fn paint_boundary(builder: &mut BoardBuilder, bottom: u32, rng: &mut Rng) {
    let mut corners = Colour::ALL;
    rng.shuffle(&mut corners);
    let [top, left, right] = corners;
    for i in 0..=bottom {
        // A corner's three nodes must not be a rainbow, so one of its neighbours copies it.
        let mut pick = |from, to| if i < 2 || (i < bottom && rng.bool()) { from } else { to };
        builder.put(Node::new(i, 0), Some(pick(top, left)));
        builder.put(Node::new(bottom, i), Some(pick(left, right)));
        builder.put(Node::new(bottom - i, bottom - i), Some(pick(right, top)));
    }
}
