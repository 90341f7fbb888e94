//! graph6 and sparse6, the formats of nauty: a graph on one line, six bits to a character.

use bitvec::vec::BitVec;
use solver_engine::{
    TooLarge,
    text::{ParseError, quote},
};

use crate::{
    Error, Graph,
    adjacency::{Adjacency, Topology},
};

const HEADERS: [&str; 2] = [">>graph6<<", ">>sparse6<<"];
const OFFSET: u8 = b'?';
/// In the place of the number of vertices, this says that a longer number follows.
const LONGER: u8 = b'~';

impl Graph {
    /// Reads one line of graph6 or sparse6, with or without its header. The vertices are named `0`,
    /// `1` and so on, and the side of vertex 0 is black.
    ///
    /// # Errors
    ///
    /// If the line is in neither format, or its graph is too large, disconnected or not bipartite.
    ///
    /// # Examples
    ///
    /// ```
    /// use paintbucket_core::Graph;
    ///
    /// let star = Graph::from_graph6("CF")?;
    /// assert_eq!((star.vertex_count(), star.edge_count()), (4, 3));
    /// assert_eq!(Graph::from_graph6(">>sparse6<<:CwI")?, star);
    /// # Ok::<(), solver_engine::text::ParseError>(())
    /// ```
    pub fn from_graph6(line: &str) -> Result<Self, ParseError> {
        Self::parts_from_graph6(line)?.connected().map_err(ParseError::new)
    }

    /// The same for Flag Coloring, whose graphs may be disconnected.
    pub(crate) fn parts_from_graph6(line: &str) -> Result<Self, ParseError> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let line = HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line);
        let (count, edges) = read_edges(line).map_err(ParseError::new)?;
        let adjacency = Adjacency::from_edges(count, &edges);
        let black = two_colour(&adjacency).map_err(ParseError::new)?;
        Ok(Self::assemble((0..count).map(|vertex| vertex.to_string()), black, adjacency))
    }
}

type Edges = Vec<[u32; 2]>;
type Cause = Box<dyn std::error::Error>;

fn read_edges(line: &str) -> Result<(usize, Edges), Cause> {
    if line.starts_with([';', '&']) || line.starts_with(">>") {
        return Err("this is not graph6 or sparse6; `nauty-copyg -g` converts to graph6".into());
    }
    let sparse = line.strip_prefix(':');
    let line = sparse.unwrap_or(line);
    if let Some(other) = line.chars().find(|c| !('?'..='~').contains(c)) {
        return Err(format!("{} is no character of graph6", quote(&other.to_string())).into());
    }
    let digits = match line.as_bytes() {
        [LONGER, LONGER, rest @ ..] => rest.split_at_checked(6),
        [LONGER, rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    };
    let (digits, body) = digits.ok_or("the number of vertices is cut short")?;
    let count = digits.iter().fold(0, |count, &digit| count << 6 | u128::from(digit - OFFSET));
    let needed = (count * count.saturating_sub(1) / 2).div_ceil(6);
    if count == 0 {
        return Err("the graph has no vertex".into());
    } else if sparse.is_none() && needed != body.len() as u128 {
        let cause = format!("the edges of {count} vertices take {needed} characters");
        return Err(format!("{cause}, not {}", body.len()).into());
    }
    TooLarge::check("vertices", count.try_into().unwrap_or(usize::MAX), Graph::MAX_VERTICES)?;
    let read = if sparse.is_some() { read_list } else { read_matrix };
    Ok((count as usize, read(count as u32, body)?))
}

fn bit(body: &[u8], index: usize) -> u32 {
    u32::from((body[index / 6] - OFFSET) >> (5 - index % 6) & 1)
}

/// graph6 holds the upper triangle of the adjacency matrix, column by column.
fn read_matrix(count: u32, body: &[u8]) -> Result<Edges, Cause> {
    let mut pairs = (1..count).flat_map(|b| (0..b).map(move |a| [a, b]));
    let mut edges = Vec::with_capacity(2 * count as usize);
    for index in 0..6 * body.len() {
        if let (pair, 1) = (pairs.next(), bit(body, index)) {
            TooLarge::check("edges", edges.len() + 1, Graph::MAX_EDGES)?;
            edges.push(pair.ok_or("the last character has a bit too many")?);
        }
    }
    Ok(edges)
}

/// sparse6 holds a list of items. Each is a bit that advances the current vertex, and then a vertex
/// that becomes the current one if it is later, and is joined to the current one if not. Ones pad
/// the last character.
fn read_list(count: u32, body: &[u8]) -> Result<Edges, Cause> {
    let (width, end) = (count.next_power_of_two().ilog2() as usize, 6 * body.len());
    let (mut edges, mut current, mut index) = (Vec::new(), 0, 0);
    while index + width < end {
        let other = (1..=width).fold(0, |number, place| number << 1 | bit(body, index + place));
        current += bit(body, index);
        if current.max(other) >= count {
            break;
        } else if other == current {
            return Err(Error::Loop(other.to_string()).into());
        } else if other < current {
            TooLarge::check("edges", edges.len() + 1, Graph::MAX_EDGES)?;
            edges.push([other, current]);
        }
        (current, index) = (current.max(other), index + 1 + width);
    }
    // One zero may come first, where ones alone would read as an edge.
    let is_padding = end - index < 6 && (index + 1..end).all(|index| bit(body, index) == 1);
    if is_padding { Ok(edges) } else { Err("the list of edges is cut short or damaged".into()) }
}

/// Whether each vertex is on the side of the first vertex of its part.
fn two_colour(graph: &Adjacency) -> Result<BitVec, Cause> {
    let firsts = graph.groups(|_| ()).leaders.into_iter();
    let mut frontier = Vec::from_iter(firsts.map(|first| (first as usize, true)));
    let mut sides = vec![None; graph.len()];
    frontier.iter().for_each(|&(first, side)| sides[first] = Some(side));
    while let Some((vertex, side)) = frontier.pop() {
        for other in graph.neighbours(vertex) {
            let known = sides[other].replace(!side);
            frontier.extend(known.is_none().then_some((other, !side)));
            if known == Some(side) {
                let cause = format!("the edge {vertex}-{other} is on an odd cycle");
                return Err(format!("the graph is not bipartite: {cause}").into());
            }
        }
    }
    Ok(sides.into_iter().flatten().collect())
}
