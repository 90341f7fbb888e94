//! Building the target of each reduction, at two sizes.

#![allow(missing_docs, reason = "criterion's macros write public functions")]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use pspace_benches::games;
use reductions::{
    AvoiderEnforcerToPaintbucket, Error, QbfToAtropos, QbfToAvoiderEnforcer, QbfToPaintbucket,
};

/// Each size is a number of variables or cells, with twice as many clauses or sets.
fn bench<S, T>(
    criterion: &mut Criterion,
    name: &str,
    sizes: [usize; 2],
    source: impl Fn(usize, usize, u64) -> S,
    reduce: impl Fn(&S) -> Result<T, Error>,
) {
    let mut group = criterion.benchmark_group("reduce");
    group.sample_size(10);
    for size in sizes {
        let source = source(size, 2 * size, 0);
        group.bench_function(BenchmarkId::new(name, size), |b| b.iter(|| reduce(&source).unwrap()));
    }
}

fn all(criterion: &mut Criterion) {
    let (formula, sets) = (games::formula, games::hypergraph);
    let to_atropos = |formula: &_| QbfToAtropos::new(formula, "2".parse().unwrap());
    let to_paintbucket = AvoiderEnforcerToPaintbucket::new;
    bench(criterion, "avoider-enforcer to paintbucket", [20, 60], sets, to_paintbucket);
    bench(criterion, "qbf to avoider-enforcer", [100, 1000], formula, QbfToAvoiderEnforcer::new);
    bench(criterion, "qbf to paintbucket", [6, 12], formula, QbfToPaintbucket::new);
    bench(criterion, "qbf to atropos", [6, 12], formula, to_atropos);
}

criterion_group!(benches, all);
criterion_main!(benches);
