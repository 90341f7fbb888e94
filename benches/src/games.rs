//! The instances that the benchmarks are made of. Each panics on a size that its game refuses.

use std::collections::BTreeSet;

use atropos::{Atropos, Board};
use avoider_enforcer::AvoiderEnforcer;
use paintbucket_core::{Colour, FlagColoring, Graph, Grid, Paintbucket};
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

/// Paintbucket on a random connected bipartite graph with so many vertices `a_side`: a random tree,
/// and `extra` edges more.
pub fn bipartite(a_side: usize, extra: usize, seed: u64) -> Paintbucket {
    let (mut rng, mut edges) = (fastrand::Rng::with_seed(seed), BTreeSet::from([(0, 0)]));
    for new in 1..a_side {
        edges.extend([(new, rng.usize(..new)), (rng.usize(..=new), new)]);
    }
    while edges.len() < 2 * a_side - 1 + extra {
        edges.insert((rng.usize(..a_side), rng.usize(..a_side)));
    }
    let mut graph = Graph::builder();
    let [black, white] = [Colour::Black, Colour::White].map(|colour| {
        Vec::from_iter(
            (0..a_side).map(|i| graph.add_vertex(&format!("{colour:?}{i}"), colour).expect(SIZE)),
        )
    });
    edges.into_iter().for_each(|(b, w)| graph.add_edge(black[b], white[w]).expect(SIZE));
    Paintbucket::new(graph.build().expect(SIZE))
}

/// Atropos with a free move, after `coloured` random moves with the reach `spread`.
pub fn begun_atropos(
    size: u32,
    reach: &str,
    (coloured, spread): (usize, &str),
    seed: u64,
) -> Atropos {
    let begun = empty_atropos(size, spread).after_random_moves(coloured, seed).expect(SIZE);
    Atropos::new(begun.board().clone(), reach.parse().expect(SIZE))
}
