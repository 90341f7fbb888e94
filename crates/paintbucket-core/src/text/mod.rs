//! The text formats, and moves in words.

mod graph;
mod grid;

use std::{fmt, str::FromStr};

use solver_engine::{
    Error, Game, Notation, Player,
    text::{self, Line, ParseError, quote},
};

use crate::{Board, Paintbucket, Position, Vertex};

const PLAYERS: [&str; 2] = ["black", "white"];

fn is_colour_line(line: &Line<'_>) -> bool {
    PLAYERS.iter().any(|colour| line.sets(colour))
}

impl FromStr for Paintbucket {
    type Err = ParseError;

    /// Reads a graph if there is a `black:` or `white:` line, and otherwise a grid.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut first, mut is_graph) = (None, false);
        for line in text::lines(text) {
            match line.key {
                None => {}
                Some(_) if line.sets("first") => line.set_player(PLAYERS, &mut first)?,
                Some(_) if is_colour_line(&line) => is_graph = true,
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
        Ok(Self::new(board).with_first(first.unwrap_or(Self::BLACK)))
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

impl Paintbucket {
    /// Any pixel or vertex of a group names the move at that group, if `rules` allow it.
    pub(crate) fn read_move_in(
        &self,
        rules: &impl Game<State = Position, Move = Vertex>,
        position: &Position,
        text: &str,
    ) -> Result<Vertex, Error> {
        (self.board().vertex_named(text))
            .filter(|&vertex| rules.play(position, vertex).is_ok())
            .and_then(|vertex| self.group(position, vertex))
            .ok_or_else(|| Error::IllegalMove(quote(text.trim())))
    }
}

impl Notation for Paintbucket {
    fn write_start(&self) -> String {
        self.to_string()
    }

    fn write_move(&self, _: &Position, vertex: Vertex) -> String {
        self.board().name(vertex).into_owned()
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Vertex, Error> {
        self.read_move_in(self, position, text)
    }

    fn player_name(&self, player: Player) -> &'static str {
        PLAYERS[player.index()]
    }

    /// A position for a terminal: a grid with its rows and columns numbered, or a graph's groups
    /// with their neighbours. A large one is cut short.
    fn diagram(&self, position: &Position) -> String {
        match self.board_at(position) {
            Board::Grid(grid) => grid::diagram(&grid),
            Board::Graph(graph) => graph::diagram(&graph.contracted()),
        }
    }
}
