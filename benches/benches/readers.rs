//! Each text format at two sizes. Equal bytes a second at both mean that reading is linear.

#![allow(missing_docs, reason = "criterion's macros write public functions")]

use std::fmt::Debug;

use atropos::Atropos;
use avoider_enforcer::AvoiderEnforcer;
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use paintbucket_core::{FlagColoring, Graph, Paintbucket};
use pspace_benches::games;
use qbf::Qbf;

/// Times `read` on the text that `write` makes for about so many pixels, edges, sets or clauses.
fn bench<T, E: Debug>(
    criterion: &mut Criterion,
    name: &str,
    write: impl Fn(usize) -> String,
    read: impl Fn(&str) -> Result<T, E>,
) {
    let mut group = criterion.benchmark_group("read");
    for items in [10_000, 100_000] {
        let text = write(items);
        group.sample_size(10).throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(BenchmarkId::new(name, items), |b| b.iter(|| read(&text).unwrap()));
    }
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn grid(pixels: usize) -> String {
    games::noisy(pixels.isqrt(), pixels.isqrt(), 0.1, 0).board().to_string()
}

fn path(edges: usize) -> String {
    let edge = |i| format!("{}: v{i}\nv{} v{i}", ["black", "white"][i % 2], i - 1);
    format!("black: v0\n{}", lines(edges, edge))
}

/// A path in graph6, which has a bit for each pair of vertices.
fn graph6(pairs: usize) -> String {
    let count = (2 * pairs).isqrt();
    let bits =
        Vec::from_iter((1..count).flat_map(|b| (0..b).map(move |a| usize::from(a + 1 == b))));
    let six = |bits: &[usize]| bits.iter().zip((0..6).rev()).map(|(bit, place)| bit << place).sum();
    let digits = [63, 0, count >> 6, count & 63].into_iter().chain(bits.chunks(6).map(six));
    digits.map(|digit| char::from(digit as u8 + 63)).collect()
}

fn hmetis(sets: usize) -> String {
    format!("{sets} {}\n{}", sets + 2, lines(sets, |i| format!("{i} {} {}", i + 1, i + 2)))
}

fn qcir(gates: usize) -> String {
    let prefix = lines(gates, |i| format!("{}(x{i})", ["forall", "exists"][i % 2]));
    let gate = |i| format!("g{i} = {}(g{}, -x{i})", ["and", "or", "xor"][i % 3], i - 1);
    format!("#QCIR-G14\nexists(g0)\n{prefix}output(g{gates})\n{}", lines(gates, gate))
}

fn readers(criterion: &mut Criterion) {
    let sets = |sets| games::hypergraph(sets / 4, sets, 0).to_string();
    let triangle = |nodes: usize| games::empty_atropos((2 * nodes).isqrt() as u32, "2").to_string();
    let qdimacs = |clauses| games::formula(clauses / 4, clauses, 0).to_string();
    bench(criterion, "paintbucket grid", grid, str::parse::<Paintbucket>);
    bench(criterion, "paintbucket graph", path, str::parse::<Paintbucket>);
    bench(criterion, "graph6", graph6, Graph::from_graph6);
    bench(criterion, "flag-coloring", grid, str::parse::<FlagColoring>);
    bench(criterion, "avoider-enforcer", sets, str::parse::<AvoiderEnforcer>);
    bench(criterion, "hmetis", hmetis, AvoiderEnforcer::from_hmetis);
    bench(criterion, "atropos", triangle, str::parse::<Atropos>);
    bench(criterion, "qdimacs", qdimacs, str::parse::<Qbf>);
    bench(criterion, "qcir", qcir, str::parse::<Qbf>);
}

criterion_group!(benches, readers);
criterion_main!(benches);
