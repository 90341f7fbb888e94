//! `proptest` strategies for boards and games.

use std::ops::RangeInclusive;

use proptest::{collection::vec, prelude::*, sample::Index};
use solver_engine::Player;

use crate::{Board, Colour, FlagColoring, Graph, Grid, Paintbucket};

/// A board has at least one vertex.
fn positive(sizes: RangeInclusive<usize>) -> RangeInclusive<usize> {
    let least = 1.max(*sizes.start());
    least..=least.max(*sizes.end())
}

/// Grids of `rows` by `columns` pixels, near enough to a checkerboard to have many groups.
pub fn grid(
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> impl Strategy<Value = Grid> {
    (positive(rows), positive(columns), 0.0..1.0, any::<u64>())
        .prop_filter_map("the grid is too large", |(rows, columns, noise, seed)| {
            Grid::noisy(rows, columns, noise, seed).ok()
        })
}

/// Connected graphs of `vertices` vertices, named `v0`, `v1` and so on. Half are bipartite,
/// and in the others neighbours may share a colour.
pub fn graph(vertices: RangeInclusive<usize>) -> impl Strategy<Value = Graph> {
    let more_edges = vec(any::<[Index; 2]>(), 0..=2 * vertices.end());
    let tree = vec((any::<Index>(), any::<bool>()), positive(vertices));
    (tree, more_edges, any::<bool>()).prop_filter_map(
        "the graph is too large",
        |(tree, more, bipartite)| {
            let (mut builder, mut added) = (Graph::builder(), Vec::new());
            for (parent, black) in tree {
                let parent: Option<(_, Colour)> = (!added.is_empty()).then(|| *parent.get(&added));
                let opposite = parent.filter(|_| bipartite).map(|(_, colour)| colour.opposite());
                let colour = opposite.unwrap_or(Colour::black_if(black));
                let vertex = builder.add_vertex(&format!("v{}", added.len()), colour).ok()?;
                parent.map_or(Ok(()), |(parent, _)| builder.add_edge(parent, vertex)).ok()?;
                added.push((vertex, colour));
            }
            for [a, b] in more.iter().map(|ends| ends.map(|end| *end.get(&added))) {
                if a.0 != b.0 && !(bipartite && a.1 == b.1) {
                    builder.add_edge(a.0, b.0).ok()?;
                }
            }
            builder.build().ok()
        },
    )
}

/// Games on grids and graphs of `vertices` vertices, with either player to move.
pub fn game(vertices: RangeInclusive<usize>) -> impl Strategy<Value = Paintbucket> {
    let (least, most) = positive(vertices.clone()).into_inner();
    let grids = (1..=most.isqrt()).prop_flat_map(move |rows| {
        let rows = if least.div_ceil(rows) > most / rows { 1 } else { rows };
        grid(rows..=rows, least.div_ceil(rows)..=most / rows).prop_map(Board::from)
    });
    let boards = prop_oneof![1 => grids, 2 => graph(vertices).prop_map(Board::from)];
    (boards, 0..2_usize)
        .prop_map(|(board, first)| Paintbucket::new(board).with_first(Player::BOTH[first]))
}

/// Flag Coloring in up to `colours` colours, on grids and on graphs of `vertices` vertices. The
/// graphs need not be connected.
pub fn flag_coloring(
    vertices: RangeInclusive<usize>,
    colours: usize,
) -> impl Strategy<Value = FlagColoring> {
    let edges = vec(any::<[Index; 2]>(), 0..=3 * vertices.end());
    let shades = vec(0..colours.max(1), positive(vertices));
    (shades, edges, 0..8_usize).prop_filter_map(
        "the board is too large",
        |(shades, edges, rows)| {
            let count = shades.len();
            if (1..4).contains(&rows) && count % rows == 0 {
                let letter =
                    |row, column| char::from(b'A' + (shades[column * rows + row] % 26) as u8);
                return FlagColoring::from_fn(rows, count / rows, letter).ok();
            }
            let vertices =
                shades.iter().enumerate().map(|(v, c)| (format!("v{v}"), format!("c{c}")));
            let edges = edges.iter().map(|ends| ends.map(|end| end.index(count)));
            FlagColoring::from_edges(vertices, edges.filter(|[a, b]| a != b)).ok()
        },
    )
}
