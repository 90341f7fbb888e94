//! The boards that the networks learn from.

use std::ops::RangeInclusive;

use fastrand::Rng;
use paintbucket_core::{Colour, Grid, train::Position};

/// The main benchmark's shapes are left out, so that they judge the networks fairly.
const HELD_OUT: [(usize, usize); 5] = [(8, 8), (8, 9), (4, 14), (9, 9), (9, 10)];
const MAX_NOISE: f64 = 0.12;

/// A noisy checkerboard with a number of groups in `sizes`.
pub(crate) fn draw(sizes: &RangeInclusive<u32>, rng: &mut Rng) -> Position {
    loop {
        let (rows, columns) = (rng.usize(3..=9), rng.usize(5..=14));
        if rows > columns || HELD_OUT.contains(&(rows, columns)) {
            continue;
        }
        let grid = Grid::noisy(rows, columns, MAX_NOISE * rng.f64(), rng.u64(..));
        let position = grid.ok().map(|grid| start(&grid, Colour::black_if(rng.bool())));
        if let Some(position) = position.filter(|position| sizes.contains(&position.size())) {
            return position;
        }
    }
}

fn start(grid: &Grid, mover: Colour) -> Position {
    let graph = grid.to_graph().contracted();
    let side =
        |colour| Vec::from_iter(graph.vertices().filter(|&v| graph.colour(v) == Some(colour)));
    let sides = [side(mover), side(mover.opposite())];
    let mut rows = [[0; 64]; 2];
    for (side, vertices) in sides.iter().enumerate() {
        for (index, &vertex) in vertices.iter().enumerate() {
            let bit = |other| sides[1 - side].binary_search(&other).map_or(0, |place| 1 << place);
            rows[side][index] = graph.neighbours(vertex).map(bit).sum();
        }
    }
    Position::new(rows, sides.map(|side| side.len()))
}
