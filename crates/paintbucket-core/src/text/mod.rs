//! The text formats.

pub(crate) mod graph;
mod graph6;
pub(crate) mod grid;

use std::{fmt, str::FromStr};

use solver_engine::{
    Notation,
    text::{self, ParseError, quote},
};

use crate::{Board, Paintbucket, notation::PLAYERS};

impl FromStr for Paintbucket {
    type Err = ParseError;

    /// Reads a graph if there is a `black:` or `white:` line, and otherwise a grid.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut first, mut is_graph) = (None, false);
        for line in text::lines(text) {
            match line.key {
                None => {}
                Some(_) if line.sets("first") => {
                    line.set_once(&mut first, line.player(PLAYERS)?)?
                }
                Some(_) if graph::is_colour_line(&line) => is_graph = true,
                Some(key) => {
                    return Err(line.error(format_args!(
                        "{} is no setting of Paintbucket, which has `first`, `black` and `white`",
                        quote(key)
                    )));
                }
            }
        }
        let board: Board =
            if is_graph { graph::read(text)?.into() } else { grid::read(text)?.into() };
        Ok(Self::new(board).with_first(first.map_or(Self::BLACK, |(_, player)| player)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid(grid) => grid.fmt(f),
            Self::Graph(graph) => graph.fmt(f),
        }
    }
}

impl fmt::Display for Paintbucket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "first: {}\n{}", self.player_name(self.first()), self.board())
    }
}

impl FromStr for Board {
    type Err = ParseError;

    /// Reads the board of a Paintbucket file, whoever is to move.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(text.parse::<Paintbucket>()?.board().clone())
    }
}
