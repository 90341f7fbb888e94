//! graph6, the format of nauty: a graph on one line, six bits to a character.

use solver_engine::text::{ParseError, quote};

use crate::{
    Graph,
    adjacency::{Adjacency, Shape},
};

const HEADER: &str = ">>graph6<<";
const OFFSET: u8 = b'?';
/// In the place of the number of vertices, this says that a longer number follows.
const LONGER: u8 = b'~';

impl Graph {
    /// Reads one line of graph6, which must be a connected bipartite graph. The vertices are named
    /// `0`, `1` and so on, and the side of vertex 0 is black.
    ///
    /// ```
    /// let star = paintbucket_core::Graph::from_graph6("CF")?;
    /// assert_eq!((star.vertex_count(), star.edge_count()), (4, 3));
    /// # Ok::<(), solver_engine::text::ParseError>(())
    /// ```
    pub fn from_graph6(line: &str) -> Result<Self, ParseError> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (count, edges) = read_edges(line.strip_prefix(HEADER).unwrap_or(line))?;
        let adjacency = Adjacency::from_edges(count, &edges);
        let black = two_colour(&adjacency)?.into_iter().collect();
        Ok(Self::assemble((0..count).map(|vertex| vertex.to_string()), black, adjacency))
    }
}

fn read_edges(line: &str) -> Result<(usize, Vec<[u32; 2]>), ParseError> {
    if line.starts_with([':', ';', '&']) || line.starts_with(">>") {
        return Err(ParseError::new("this is not graph6; `nauty-copyg -g` converts sparse6"));
    }
    if let Some(other) = line.chars().find(|c| !('?'..='~').contains(c)) {
        let other = quote(&other.to_string());
        return Err(ParseError::new(format_args!("{other} is no character of graph6")));
    }
    let digits = match line.as_bytes() {
        [LONGER, LONGER, rest @ ..] => rest.split_at_checked(6),
        [LONGER, rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    };
    let (digits, matrix) =
        digits.ok_or_else(|| ParseError::new("the number of vertices is cut short"))?;
    let count = digits.iter().fold(0, |count, &digit| count << 6 | u128::from(digit - OFFSET));
    let needed = (count * count.saturating_sub(1) / 2).div_ceil(6);
    if count == 0 {
        return Err(ParseError::new("the graph has no vertex"));
    } else if needed != matrix.len() as u128 {
        return Err(ParseError::new(format_args!(
            "the edges of {count} vertices take {needed} characters, not {}",
            matrix.len()
        )));
    }

    // The upper triangle of the adjacency matrix, column by column.
    let mut pairs = (1..count as u32).flat_map(|b| (0..b).map(move |a| [a, b]));
    let mut edges = Vec::with_capacity(2 * count as usize);
    for &byte in matrix {
        for shift in (0..6).rev() {
            match (pairs.next(), (byte - OFFSET) >> shift & 1) {
                (_, 0) => {}
                (None, _) => return Err(ParseError::new("the last character has a bit too many")),
                _ if edges.len() == Graph::MAX_EDGES => {
                    let limit = Graph::MAX_EDGES;
                    return Err(ParseError::new(crate::Error::TooLarge { what: "edges", limit }));
                }
                (Some(edge), _) => edges.push(edge),
            }
        }
    }
    Ok((count as usize, edges))
}

/// Whether each vertex is on the side of vertex 0.
fn two_colour(graph: &Adjacency) -> Result<Vec<bool>, ParseError> {
    let mut sides = vec![None; graph.len()];
    sides[0] = Some(true);
    let mut frontier = Vec::with_capacity(graph.len());
    frontier.push((0, true));
    while let Some((vertex, side)) = frontier.pop() {
        for other in graph.around(vertex) {
            match sides[other].replace(!side) {
                None => frontier.push((other, !side)),
                Some(known) if known != side => {}
                Some(_) => {
                    return Err(ParseError::new(format_args!(
                        "the graph is not bipartite: the edge {vertex}-{other} is on an odd cycle"
                    )));
                }
            }
        }
    }
    let apart = |vertex: usize| crate::Error::Disconnected("0".into(), vertex.to_string());
    let side = |(vertex, side): (usize, Option<bool>)| side.ok_or_else(|| apart(vertex));
    sides.into_iter().enumerate().map(side).collect::<Result<_, _>>().map_err(ParseError::new)
}
