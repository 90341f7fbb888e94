//! The networks of Paintbucket, one for each range of sizes, and the grids or graphs that they learn from.

use std::ops::RangeInclusive;

use fastrand::Rng;
use paintbucket_core::{
    Colour, Graph, Grid,
    train::{Order, Position},
};
use solver_engine::network::FEATURES;

use crate::{
    Networks, Rounds, fit,
    samples::{self, Sample, Trainee},
};

/// For each round: the groups of its boards, its samples, and its steps of fitting.
const ROUNDS: [(RangeInclusive<u32>, usize, usize); 4] = [
    (26..=36, 30_000, 2_000),
    (36..=46, 100_000, 5_000),
    (44..=56, 400_000, 10_000),
    (46..=58, 600_000, 40_000),
];

/// The main benchmark's shapes are left out, so that they judge the networks fairly.
const HELD_OUT: [(usize, usize); 5] = [(8, 8), (8, 9), (4, 14), (9, 9), (9, 10)];
const MAX_NOISE: f64 = 0.12;
/// A random graph is about as hard as a grid with this many more groups.
const HEAD_START: u32 = 9;

/// Makes a position about as hard as a grid with a number of groups in the range.
pub(crate) type Draw = fn(&RangeInclusive<u32>, &mut Rng) -> Position;

/// A noisy checkerboard.
pub(crate) fn grid(sizes: &RangeInclusive<u32>, rng: &mut Rng) -> Position {
    loop {
        let (rows, columns) = (rng.usize(3..=9), rng.usize(5..=14));
        if rows > columns || HELD_OUT.contains(&(rows, columns)) {
            continue;
        }
        let grid = Grid::noisy(rows, columns, MAX_NOISE * rng.f64(), rng.u64(..));
        let position = grid.ok().map(|grid| start(&grid.to_graph(), Colour::black_if(rng.bool())));
        if let Some(position) = position.filter(|position| sizes.contains(&position.size())) {
            return position;
        }
    }
}

/// A random tree with some edges added, or now and then a grid, since users give those as graphs too.
pub(crate) fn graph(sizes: &RangeInclusive<u32>, rng: &mut Rng) -> Position {
    if rng.u32(..8) == 0 {
        return grid(sizes, rng);
    }
    let size = (rng.u32(sizes.clone()) - HEAD_START) as usize;
    let own = size / 2 + rng.usize(..=3) - 1;
    let (counts, mut rows) = ([own, size - own], [[0; 64]; 2]);
    let mut join = |ends: [usize; 2]| {
        rows[0][ends[0]] |= 1 << ends[1];
        rows[1][ends[1]] |= 1 << ends[0];
    };
    // A random walk's first steps onto each vertex make a uniform tree (Aldous and Broder).
    let (mut at, mut seen, mut side) = ([0, 0], [1_u64, 0], 1);
    while (seen[0].count_ones() + seen[1].count_ones()) < size as u32 {
        at[side] = rng.usize(..counts[side]);
        if seen[side] >> at[side] & 1 == 0 {
            join(at);
        }
        (seen[side], side) = (seen[side] | 1 << at[side], 1 - side);
    }
    for _ in 0..(1.5 * size as f64 * rng.f64().powf(1.5)) as usize {
        join(counts.map(|count| rng.usize(..count)));
    }
    Position::new(rows, counts)
}

fn start(graph: &Graph, mover: Colour) -> Position {
    let graph = graph.contracted();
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

impl Trainee for Order {
    type Position = Position;
    type Move = u8;

    const MAX_WORK: u64 = 10_000_000;

    fn size(position: &Position) -> u32 {
        position.size()
    }

    fn chance_of_a_sample(size: u32) -> f32 {
        match size {
            13..=20 => 0.015,
            21..=25 => 0.03,
            26..=30 => 0.06,
            31..=34 => 0.12,
            35..=48 => 0.2,
            _ => 0.0,
        }
    }

    fn decide(&self, position: &Position) -> Option<bool> {
        self.decide(position)
    }

    fn moves(&self, position: &Position) -> Vec<(u8, u64)> {
        let keys = position.keys();
        self.moves(position).iter().filter_map(|&mv| Some((mv, keys[usize::from(mv)]?))).collect()
    }

    fn after(position: &Position, vertex: u8) -> Position {
        position.after(vertex)
    }

    fn features(&self, position: &Position, vertex: u8) -> Option<[u8; FEATURES]> {
        Some(position.features(vertex))
    }
}

fn of_sizes(samples: &[Sample], sizes: RangeInclusive<u32>) -> Vec<&Sample> {
    samples.iter().filter(|sample| sizes.contains(&sample.size)).collect()
}

pub(crate) fn networks(draw: Draw, rng: &mut Rng) -> Networks {
    let mut networks = std::array::from_fn(|_| fit::linear(&[(4, 30), (7, 80), (11, -100)]));
    let mut rounds = Rounds::default();
    for (sizes, count, steps) in ROUNDS {
        let order = Order::new(networks);
        let samples = rounds
            .collect(count, |samples| samples::draw(&draw(&sizes, rng), &order, rng, samples));
        networks = [
            fit::network::<8>(&of_sizes(samples, 0..=24), steps, rng),
            fit::network::<32>(&of_sizes(samples, 18..=40), steps, rng),
            fit::network::<64>(&of_sizes(samples, 22..=99), steps, rng),
        ];
    }
    let [small, middle, large] = networks;
    [("SMALL", small), ("MIDDLE", middle), ("LARGE", large)]
}
