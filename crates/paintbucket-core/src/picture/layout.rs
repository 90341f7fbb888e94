//! Where a graph's vertices go, in units of one edge. Colours play no part, so the frames of a game
//! line up.

use std::f64::consts::TAU;

use solver_engine::picture::Point;

use crate::adjacency::{Adjacency, Topology};

/// Relaxing takes quadratic time, so larger graphs stay in their layers.
const MAX_RELAXED: usize = 400;
const SWEEPS: usize = 200;
const LEAST_GAP: f64 = 0.7;

fn distances(graph: &Adjacency, start: usize) -> Vec<f64> {
    let mut distances = vec![f64::INFINITY; graph.len()];
    graph.flood(start, |vertex| {
        let is_new = distances[vertex].is_infinite();
        if is_new {
            let nearest = graph
                .neighbours(vertex)
                .map(|other| distances[other])
                .fold(f64::INFINITY, f64::min);
            distances[vertex] = if vertex == start { 0.0 } else { nearest + 1.0 };
        }
        is_new
    });
    distances
}

/// Columns by distance from the first vertex.
fn layers(graph: &Adjacency) -> Vec<Point> {
    let mut filled = vec![0.0; graph.len()];
    let place = |distance: f64| {
        filled[distance as usize] += 1.0;
        (2.0 * distance, LEAST_GAP * filled[distance as usize])
    };
    distances(graph, 0).into_iter().map(place).collect()
}

/// Stress majorisation: each vertex in turn moves to where its distances to the others in the
/// picture best match those in the graph.
fn relax(graph: &Adjacency) -> Vec<Point> {
    let count = graph.len();
    let wanted: Vec<_> = (0..count).map(|vertex| distances(graph, vertex)).collect();
    let farthest =
        |from: usize| (0..count).max_by_key(|&to| wanted[from][to] as usize).unwrap_or(0);
    let (left, right) = (farthest(0), farthest(farthest(0)));
    let side =
        (0..count).max_by_key(|&v| wanted[left][v].min(wanted[right][v]) as usize).unwrap_or(0);
    let start = |v: usize| {
        let (sin, cos) = (TAU * v as f64 / count as f64).sin_cos();
        ((wanted[left][v] - wanted[right][v] + cos) / 2.0, wanted[side][v] + sin / 2.0)
    };
    let mut places: Vec<Point> = (0..count).map(start).collect();
    for vertex in (0..count).cycle().take(if count > 1 { SWEEPS * count } else { 0 }) {
        let (mut sum, mut weights) = ((0.0, 0.0), 0.0);
        for other in (0..count).filter(|&other| other != vertex) {
            let ((x, y), length) = (places[other], wanted[vertex][other]);
            let (dx, dy) = (places[vertex].0 - x, places[vertex].1 - y);
            let (stretch, weight) = (length / dx.hypot(dy).max(1e-6), length.powi(-2));
            sum = (sum.0 + weight * (x + stretch * dx), sum.1 + weight * (y + stretch * dy));
            weights += weight;
        }
        places[vertex] = (sum.0 / weights, sum.1 / weights);
    }
    // A dense graph comes out crowded; spread it until no two vertices touch.
    let gaps = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let gap = gaps.map(|(a, b)| (places[a].0 - places[b].0).hypot(places[a].1 - places[b].1));
    let scale = (LEAST_GAP / gap.fold(LEAST_GAP, f64::min)).min(12.0);
    places.iter().map(|&(x, y)| (x * scale, y * scale)).collect()
}

/// The graph with its parts chained together, so that all distances are finite.
fn joined(graph: &Adjacency) -> Adjacency {
    let parts = graph.groups(|_| ());
    let mut lasts = parts.leaders.clone();
    (0..).zip(&parts.of).for_each(|(vertex, &part)| lasts[part as usize] = vertex);
    let links = lasts.iter().zip(&parts.leaders[1..]).map(|(&last, &first)| [last, first]);
    let edges = (0..graph.len()).flat_map(|a| graph.row(a).iter().map(move |&b| [a as u32, b]));
    Adjacency::from_edges(graph.len(), &Vec::from_iter(edges.chain(links)))
}

/// The least coordinates are 0.
pub(super) fn places(graph: &Adjacency) -> Vec<Point> {
    let graph = &joined(graph);
    let places = if graph.len() <= MAX_RELAXED { relax(graph) } else { layers(graph) };
    let (left, top) =
        places.iter().fold((f64::MAX, f64::MAX), |(a, b), &(x, y)| (x.min(a), y.min(b)));
    places.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}
