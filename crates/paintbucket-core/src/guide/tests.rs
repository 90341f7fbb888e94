//! Keys, which the public interface does not show.

use std::collections::HashMap;

use petgraph::algo::is_isomorphic_matching;
use solver_engine::{Game, Guide, Key, Oracle, Outcome};

use super::dense::{DenseGame, InnerGuide, weights::FOR_GRAPHS};
use crate::{Graph, Paintbucket, PaintbucketGuide};

/// Black vertex `i` is joined to white vertex `i + step`, for each of `steps`, on a ring of `size`.
fn circulant(size: usize, steps: &[usize], shift: usize) -> Paintbucket {
    let vertices = (0..size).map(|i| format!("black: b{}\nwhite: w{i}\n", (i + shift) % size));
    let edges = (0..size)
        .flat_map(|i| steps.iter().map(move |step| format!("b{i} w{}\n", (i + step) % size)));
    vertices.chain(edges).collect::<String>().parse().unwrap()
}

fn is_isomorphic(a: &Graph, b: &Graph) -> bool {
    is_isomorphic_matching(&a.to_petgraph(), &b.to_petgraph(), |a, b| a.1 == b.1, |_, _| true)
}

fn key_of<G: Game>(game: &G, guide: &impl Guide<G>, state: &G::State) -> u64 {
    let mut key = Key::default();
    guide.key(game, state, &mut key);
    std::hash::Hasher::finish(&key)
}

fn dense_key(game: &Paintbucket, position: &crate::Position) -> Option<u64> {
    let packed = game.classes(position)?.0.to_packed()?;
    Some(key_of(&DenseGame, &InnerGuide::new(FOR_GRAPHS), &packed))
}

/// The keys of the start, as classes and as words.
fn keys(game: &Paintbucket) -> (u64, Option<u64>) {
    (key_of(game, &PaintbucketGuide::new(), &game.start()), dense_key(game, &game.start()))
}

#[test]
fn graphs_that_colour_refinement_confuses_get_different_keys() {
    // Both are 3-regular, so refinement sees nothing, but only the first has cycles of length 4.
    for size in [7, 20, 40, 70] {
        let (a, b) = (circulant(size, &[0, 1, 2], 0), circulant(size, &[0, 1, 3], 0));
        assert!(size > 7 || !is_isomorphic(&a.board().to_graph(), &b.board().to_graph()));
        assert_ne!(keys(&a).0, keys(&b).0);
        assert!(size > 64 || keys(&a).1 != keys(&b).1);
    }
}

#[test]
fn a_long_cycle_has_one_key_wherever_it_starts() {
    assert_eq!(keys(&circulant(100, &[0, 1], 0)), keys(&circulant(100, &[0, 1], 37)));
}

#[test]
fn word_keys_merge_only_isomorphic_positions_and_nearly_all_of_those() {
    let game = Paintbucket::new(crate::Grid::checkerboard(4, 4).unwrap());
    let mut oracle = Oracle::new(&game);
    assert_eq!(oracle.outcome(&game.start()), Ok(Outcome::Win(Paintbucket::BLACK)));
    let mut by_key: HashMap<_, Graph> = HashMap::new();
    for (position, _) in
        oracle.positions().filter(|(position, _)| position.mover == Paintbucket::BLACK)
    {
        let graph = game.board_at(position).to_graph().contracted();
        let key = dense_key(&game, position);
        assert!(is_isomorphic(by_key.entry(key).or_insert_with(|| graph.clone()), &graph));
    }
    let mut kinds: Vec<&Graph> = Vec::new();
    for graph in by_key.values() {
        let is_like =
            |kind: &&Graph| kind.edge_count() == graph.edge_count() && is_isomorphic(kind, graph);
        if !kinds.iter().any(is_like) {
            kinds.push(graph);
        }
    }
    assert!(
        by_key.len() * 10 <= kinds.len() * 11,
        "{} keys for {} graphs",
        by_key.len(),
        kinds.len()
    );
}
