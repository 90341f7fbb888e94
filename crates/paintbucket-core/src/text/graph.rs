//! Graphs as lists of coloured vertices and edges.

use std::fmt;

use solver_engine::text::{self, Line, ParseError, quote};

use crate::{Colour, Error, Graph, GraphBuilder, Vertex, notation::PLAYERS};

pub(super) fn is_colour_line(line: &Line<'_>) -> bool {
    PLAYERS.iter().any(|colour| line.sets(colour))
}

pub(super) fn read(text: &str) -> Result<Graph, ParseError> {
    let mut builder = Graph::builder();
    let colour_lines = text::lines(text).filter(is_colour_line);
    for line in colour_lines.clone() {
        for name in line.names()? {
            let colour = Colour::black_if(line.sets("black"));
            builder.add_vertex(name, colour).map_err(|error| line.error(error))?;
        }
    }
    read_edges(text, &mut builder, "`black:` or `white:`")?;
    builder.build().map_err(|error| {
        let line = colour_lines.clone().find(|line| match &error {
            Error::Disconnected(_, stray) => line.tokens().any(|name| name == stray),
            _ => true,
        });
        ParseError::at(line.map_or(1, |line| line.number), error)
    })
}

/// Adds the edges. For a message, `lists` says which lines name the vertices.
pub(crate) fn read_edges(
    text: &str,
    builder: &mut GraphBuilder,
    lists: &str,
) -> Result<(), ParseError> {
    for line in text::lines(text).filter(|line| line.key.is_none()) {
        let mut names = line.names()?;
        let (Some(a), Some(b), None) = (names.next(), names.next(), names.next()) else {
            let cause = "expected an edge, which is two names";
            return Err(line.error(format_args!("{cause}, but found {}", quote(line.body))));
        };
        let unknown = |name| format!("unknown vertex {name}: no {lists} line has it");
        let vertex =
            |name| builder.vertex_named(name).ok_or_else(|| line.error(unknown(quote(name))));
        builder.add_edge(vertex(a)?, vertex(b)?).map_err(|error| line.error(error))?;
    }
    Ok(())
}

/// Vertices are written in order, so that they read back with the same numbers.
pub(crate) fn write<'a>(
    f: &mut fmt::Formatter<'_>,
    graph: &Graph,
    colour: impl Fn(Vertex) -> &'a str,
) -> fmt::Result {
    const MAX_ON_A_LINE: usize = 16;
    let vertices: Vec<_> = graph.vertices().collect();
    let runs = vertices.chunk_by(|&a, &b| colour(a) == colour(b));
    for line in runs.flat_map(|run| run.chunks(MAX_ON_A_LINE)) {
        write!(f, "{}:", colour(line[0]))?;
        line.iter().try_for_each(|&vertex| write!(f, " {}", graph.name(vertex)))?;
        writeln!(f)?;
    }
    graph.edges().try_for_each(|(a, b)| writeln!(f, "{} {}", graph.name(a), graph.name(b)))
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, self, |vertex| self.colour_name(vertex))
    }
}
