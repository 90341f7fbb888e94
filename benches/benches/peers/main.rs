//! Paintbucket checkerboards: our solver, the `minimax` crate, and a plain hash-map search.

#![allow(missing_docs, reason = "criterion's macros write public functions")]

mod bitboard;
mod with_minimax;

use std::collections::HashMap;

use bitboard::Bitboard;
use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use paintbucket_core::{Grid, Paintbucket};
use solver_engine::{Outcome, Solver};

fn with_hash_map(board: Bitboard, known: &mut HashMap<Bitboard, bool>) -> bool {
    if let Some(&wins) = known.get(&board) {
        return wins;
    }
    let wins = !board.is_over()
        && board.moves().into_iter().any(|group| !with_hash_map(board.play(group), known));
    known.insert(board, wins);
    wins
}

fn checkerboards(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("checkerboard");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for side in [5, 6, 7] {
        let (game, board) = (
            Paintbucket::new(Grid::checkerboard(side, side).unwrap()),
            Bitboard::checkerboard(side),
        );
        let ours =
            || Solver::new(&game).solve().unwrap().outcome == Outcome::Win(Paintbucket::BLACK);
        let expected = ours();
        let mut bench = |name: &str, black_wins: &dyn Fn() -> bool| {
            group.bench_function(BenchmarkId::new(name, side), |bencher| {
                bencher.iter(|| assert_eq!(black_wins(), expected))
            });
        };
        bench("pspace", &ours);
        for (name, options) in with_minimax::settings() {
            bench(name, &|| with_minimax::mover_wins(board, options));
        }
        bench("hash-map", &|| with_hash_map(board, &mut HashMap::new()));
    }
}

criterion_group!(benches, checkerboards);
criterion_main!(benches);
