//! A key spells out the graph, and a batch gives the keys that playing each move would.

use std::hash::Hasher;

use petgraph::{algo::is_isomorphic_matching, graph::UnGraph};
use solver_engine::{Game, Key};

use crate::{
    Grid, Paintbucket,
    guide::dense::{Dense, Word, batch::Batch, key::Matrices, lanes::bits},
};

#[derive(Debug, Default, PartialEq)]
struct Words(Vec<u64>);

impl Hasher for Words {
    fn write(&mut self, bytes: &[u8]) {
        self.0.push(u64::from_ne_bytes(bytes.try_into().unwrap()));
    }

    fn finish(&self) -> u64 {
        unimplemented!("only the words are compared")
    }
}

fn words<W: Word, const N: usize>(dense: &Dense<W, N>) -> Words {
    let mut words = Words::default();
    dense.write_key(&mut words);
    words
}

/// The opponent's rows, read back from a key.
fn decode(Words(words): &Words) -> Vec<u64> {
    let (high, blocks) = if words.len() == 4 { (1, &words[..]) } else { (words[0], &words[1..]) };
    let wide = blocks.len() / 4 / high as usize;
    let part = |row: usize, block| {
        blocks[(row / 16 * wide + block) * 4 + row % 16 / 4] >> (row % 4 * 16) & 0xffff
    };
    (0..16 * high as usize)
        .map(|row| (0..wide).map(|block| part(row, block) << (16 * block)).sum())
        .collect()
}

fn graph(rows: &[u64]) -> UnGraph<bool, ()> {
    let mut graph = UnGraph::default();
    let mut columns = [None; 64];
    for &row in rows.iter().filter(|&&row| row != 0) {
        let vertex = graph.add_node(true);
        for column in bits(row) {
            let other = *columns[column].get_or_insert_with(|| graph.add_node(false));
            graph.add_edge(vertex, other, ());
        }
    }
    graph
}

fn check_batches<W: Word, const N: usize>(dense: &Dense<W, N>) {
    let some = dense.alive[1] & W::truncate(Key::digest(words(dense).0) as u64);
    for moves in [dense.alive[1], dense.candidates(true), some] {
        check_batches_of(dense, moves);
    }
}

fn check_batches_of<W: Word, const N: usize>(dense: &Dense<W, N>, moves: W) {
    let (mut rest, mut seen) = (moves, Vec::new());
    while rest != W::zero() {
        let (batch, lanes) = Batch::take(dense, &mut rest);
        let mut matrices = Matrices::new();
        batch.fill(&mut matrices);
        for lane in bits(lanes) {
            let (mv, mut previewed) = (batch.vertex(lane), Words::default());
            matrices.write(lane, &mut previewed);
            assert_eq!(previewed, words(&dense.play(mv)), "move {mv} in {dense:?}");
            seen.push(usize::from(mv));
        }
    }
    assert_eq!(seen, Vec::from_iter(bits(moves)));
}

/// Every position of some random plays, from up to 64 groups a side.
fn positions() -> impl Iterator<Item = Dense<u64, 64>> {
    let boards =
        [(8, 16, 0.0), (4, 8, 0.0), (8, 8, 0.0), (10, 11, 0.05), (7, 9, 0.1), (2, 40, 0.1)];
    boards.into_iter().flat_map(|(rows, columns, noise)| {
        let game = Paintbucket::new(Grid::noisy(rows, columns, noise, 1).unwrap());
        let mut rng = fastrand::Rng::with_seed(rows as u64);
        let next = move |dense: &Dense<u64, 64>| {
            Some(dense.play(rng.choice(Vec::from_iter(bits(dense.alive[1])))? as u8))
        };
        std::iter::successors(game.classes(&game.start()).unwrap().0.to_dense(), next)
            .take_while(|dense| !dense.alive.contains(&0))
    })
}

#[test]
fn a_key_is_the_whole_graph() {
    let mut widest = 0;
    for dense in positions() {
        let (read, true_graph) = (graph(&decode(&words(&dense))), graph(&dense.rows[1]));
        assert!(is_isomorphic_matching(&read, &true_graph, |a, b| a == b, |_, _| true));
        widest = widest.max(dense.counts()[0]);
    }
    assert_eq!(widest, 64);
}

#[test]
fn keys_are_the_same_in_batches_and_in_any_width() {
    for dense in positions() {
        check_batches(&dense);
        if dense.fits(32) {
            check_batches(&dense.narrow::<u32, 32>());
            assert_eq!(words(&dense.narrow::<u32, 32>()), words(&dense));
        }
        if dense.fits(16) {
            check_batches(&dense.narrow::<u16, 16>());
            assert_eq!(words(&dense.narrow::<u16, 16>()), words(&dense));
        }
    }
}
