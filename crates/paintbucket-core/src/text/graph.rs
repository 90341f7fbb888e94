//! Graphs as lists of coloured vertices and edges.

use std::fmt;

use solver_engine::text::{self, Line, ParseError, quote};

use crate::{Colour, Error, Graph, notation::PLAYERS};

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
    for line in text::lines(text).filter(|line| line.key.is_none()) {
        let mut names = line.names()?;
        let (Some(a), Some(b), None) = (names.next(), names.next(), names.next()) else {
            let cause = "expected an edge, which is two names";
            return Err(line.error(format_args!("{cause}, but found {}", quote(line.body))));
        };
        let unknown = |name| format!("unknown vertex {name}: no `black:` or `white:` line has it");
        let vertex =
            |name| builder.vertex_named(name).ok_or_else(|| line.error(unknown(quote(name))));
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
