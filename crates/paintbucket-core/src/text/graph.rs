//! Graphs as lists of coloured vertices and edges.

use std::fmt;

use solver_engine::text::{self, ParseError, quote};

use super::{PLAYERS, is_colour_line};
use crate::{Colour, Error, Graph, Vertex};

pub(super) fn read(text: &str) -> Result<Graph, ParseError> {
    let mut builder = Graph::builder();
    let colour_lines = text::lines(text).filter(is_colour_line);
    for line in colour_lines.clone() {
        for name in line.names()? {
            let colour = Colour::black_if(line.sets("black"));
            builder.add_vertex(name, colour).map_err(|error| line.error(error))?;
        }
    }
    for line in text::lines(text).filter(|line| line.key.is_none()) {
        let mut names = line.names()?;
        let (Some(a), Some(b), None) = (names.next(), names.next(), names.next()) else {
            let found = quote(line.body);
            return Err(
                line.error(format_args!("expected an edge, which is two names, but found {found}"))
            );
        };
        let vertex = |name| {
            builder.vertex_named(name).ok_or_else(|| {
                line.error(format_args!(
                    "unknown vertex {}: no `black:` or `white:` line has it",
                    quote(name)
                ))
            })
        };
        builder.add_edge(vertex(a)?, vertex(b)?).map_err(|error| line.error(error))?;
    }
    builder.build().map_err(|error| {
        let line = colour_lines.clone().find(|line| match &error {
            Error::Disconnected(_, stray) => line.tokens().any(|name| name == stray),
            _ => true,
        });
        ParseError::at(line.map_or(1, |line| line.number), error)
    })
}

impl Graph {
    fn colour_name(&self, vertex: Vertex) -> &'static str {
        PLAYERS[usize::from(!self.black[vertex.index()])]
    }
}

impl fmt::Display for Graph {
    /// Vertices are written in order, so that they read back with the same numbers.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_ON_A_LINE: usize = 16;
        let vertices: Vec<_> = self.vertices().collect();
        let runs = vertices.chunk_by(|&a, &b| self.colour(a) == self.colour(b));
        for line in runs.flat_map(|run| run.chunks(MAX_ON_A_LINE)) {
            write!(f, "{}:", self.colour_name(line[0]))?;
            line.iter().try_for_each(|&vertex| write!(f, " {}", self.name(vertex)))?;
            writeln!(f)?;
        }
        self.edges().try_for_each(|(a, b)| writeln!(f, "{} {}", self.name(a), self.name(b)))
    }
}

pub(super) fn diagram(groups: &Graph) -> String {
    const MAX_GROUPS: usize = 48;
    const MAX_NEIGHBOURS: usize = 12;
    let mut out = String::new();
    for group in groups.vertices().take(MAX_GROUPS) {
        let around = groups.neighbours(group);
        let more = if around.len() > MAX_NEIGHBOURS { " …" } else { "" };
        let names: Vec<_> = around.take(MAX_NEIGHBOURS).map(|other| groups.name(other)).collect();
        let colon = if names.is_empty() { "" } else { ": " };
        out += &format!(
            "{} {}{colon}{}{more}\n",
            groups.colour_name(group),
            groups.name(group),
            names.join(" ")
        );
    }
    if groups.vertex_count() > MAX_GROUPS {
        out += &format!("(and {} more groups)\n", groups.vertex_count() - MAX_GROUPS);
    }
    out
}
