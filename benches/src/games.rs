//! The instances that the benchmarks are made of. Each panics on a size that its game refuses.

use atropos::{Atropos, Board};
use avoider_enforcer::AvoiderEnforcer;
use paintbucket_core::{FlagColoring, Grid, Paintbucket};
use qbf::{Qbf, RandomQbf};

const SIZE: &str = "a benchmark's size is within the game's limits";

/// Paintbucket on a checkerboard.
pub fn checkerboard(rows: usize, columns: usize) -> Paintbucket {
    Paintbucket::new(Grid::checkerboard(rows, columns).expect(SIZE))
}

/// Paintbucket on a checkerboard in which each pixel is flipped with probability `noise`.
pub fn noisy(rows: usize, columns: usize, noise: f64, seed: u64) -> Paintbucket {
    Paintbucket::new(Grid::noisy(rows, columns, noise, seed).expect(SIZE))
}

/// Flag Coloring on a checkerboard.
pub fn flag(rows: usize, columns: usize) -> FlagColoring {
    FlagColoring::new(Grid::checkerboard(rows, columns).expect(SIZE))
}

/// The empty Atropos board, with a `reach` such as `2` or `inf`.
pub fn empty_atropos(size: u32, reach: &str) -> Atropos {
    Atropos::new(Board::standard(size).expect(SIZE), reach.parse().expect(SIZE))
}

/// Avoider-enforcer on the triangles of a complete graph.
pub fn triangles(vertices: usize) -> AvoiderEnforcer {
    AvoiderEnforcer::triangles(vertices).expect(SIZE)
}

/// Avoider-enforcer on random sets of four or five cells.
pub fn hypergraph(cells: usize, sets: usize, seed: u64) -> AvoiderEnforcer {
    AvoiderEnforcer::random(cells, sets, 4..=5, seed).expect(SIZE)
}

/// A random formula whose quantifiers alternate. Narrower clauses would make the game trivial.
pub fn formula(variables: usize, clauses: usize, seed: u64) -> Qbf {
    RandomQbf::new(variables, clauses).width(5).existentials(3).generate(seed).expect(SIZE)
}
