//! Solves Paintbucket on a `petgraph` graph: the cube, with its corners coloured alternately.

use paintbucket_core::{Colour, Graph, Paintbucket};
use petgraph::graph::UnGraph;
use solver_engine::{Game, Notation, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let edges = (0..8_u32).flat_map(|corner| [1, 2, 4].map(|axis| (corner, corner | axis)));
    let cube = UnGraph::<(), ()>::from_edges(edges.filter(|(a, b)| a != b));
    let graph = Graph::from_petgraph(&cube, |id, ()| {
        (format!("{:03b}", id.index()), Colour::black_if(id.index().count_ones() % 2 == 0))
    })?;

    let game = Paintbucket::new(graph);
    for (mv, outcome) in Solver::new(&game).all_moves(&game.start())? {
        println!("after {}: {}", game.write_move(&game.start(), mv), game.outcome_name(outcome));
    }
    Ok(())
}
