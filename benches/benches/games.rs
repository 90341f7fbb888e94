//! A small search of each game, on one thread and with a new table each time.

#![allow(missing_docs, reason = "criterion's macros write public functions")]

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use pspace_benches::games;
use qbf::{QbfSolver, RandomQbf};
use solver_engine::{Game, Guided, Solver};

fn winner<G: Guided>(game: &G) {
    Solver::new(game).solve().unwrap();
}

fn searches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let mut bench = |name: &str, search: &dyn Fn()| {
        group.bench_function(name, |bencher| bencher.iter(search));
    };

    let (square, strip) = (games::checkerboard(7, 8), games::checkerboard(1, 140));
    bench("paintbucket/checkerboard 7x8", &|| winner(&square));
    bench("paintbucket/checkerboard 1x140", &|| winner(&strip));

    let (near, far) = (games::empty_atropos(7, "1"), games::empty_atropos(6, "inf"));
    bench("atropos/size 7, k = 1", &|| winner(&near));
    bench("atropos/size 6, k = inf", &|| winner(&far));

    let (triangles, random) = (games::triangles(8), games::hypergraph(18, 32, 1));
    bench("avoider-enforcer/triangles of K8", &|| winner(&triangles));
    bench("avoider-enforcer/32 sets of 18 cells", &|| winner(&random));

    let flag = games::flag(5, 5);
    bench("flag-coloring/winner of 5x5", &|| winner(&flag));
    bench("flag-coloring/nimber of 5x5", &|| _ = Solver::new(&flag).grundy(&flag.start()).unwrap());

    let alternating = Vec::from_iter((0..4).map(|seed| games::formula(60, 180, seed)));
    bench("qbf/the formula game", &|| alternating.iter().for_each(winner));
    let family = RandomQbf::new(120, 200).blocks(3).width(5).existentials(3);
    let blocks = Vec::from_iter((0..4).map(|seed| family.generate(seed).unwrap()));
    bench("qbf/the SAT-based solver", &|| {
        blocks.iter().for_each(|formula| _ = QbfSolver::new(formula).solve().unwrap());
    });
}

criterion_group!(benches, searches);
criterion_main!(benches);
