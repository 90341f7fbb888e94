//! Moves and positions as people type and see them.

use solver_engine::{Error, Notation, text::quote};

use super::{Fill, FlagColoring, FlagPosition, palette};
use crate::{
    Board,
    notation::{graph_diagram, grid_diagram},
};

impl FlagColoring {
    /// With two colours a region has only one move, so its colour is left out.
    pub(super) fn spell(&self, mv: Fill) -> String {
        match self.palette.get(mv.colour()).filter(|_| self.palette.len() > 2) {
            Some(colour) => format!("{},{colour}", self.name(mv.vertex)),
            None => self.name(mv.vertex).into_owned(),
        }
    }

    fn find_move(&self, position: &FlagPosition, text: &str) -> Option<Fill> {
        if let Some(vertex) = self.vertex_named(text) {
            return <[Fill; 1]>::try_from(self.moves_at(position, vertex)).ok().map(|[only]| only);
        }
        let (place, colour) = text.rsplit_once(is_separator)?;
        let vertex = self.vertex_named(place.trim_end_matches(is_separator))?;
        let colour = palette::spelling(colour.trim_end_matches(')'));
        let is_meant = |mv: &Fill| self.palette[mv.colour()].eq_ignore_ascii_case(&colour);
        self.moves_at(position, vertex).into_iter().find(is_meant)
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

impl Notation for FlagColoring {
    fn write_start(&self) -> String {
        self.to_string()
    }

    /// `row,column,colour` or `name,colour`, and without the colour on a board of two.
    fn write_move(&self, _: &FlagPosition, mv: Fill) -> String {
        self.spell(mv)
    }

    /// Any pixel or vertex names its region. The colour may be left out where there is no choice.
    fn read_move(&self, position: &FlagPosition, text: &str) -> Result<Fill, Error> {
        let text = text.trim();
        self.find_move(position, text).ok_or_else(|| Error::IllegalMove(quote(text)))
    }

    /// A position for a terminal: a grid with its rows and columns numbered, or a graph's regions
    /// with their neighbours. A large one is cut short.
    fn diagram(&self, position: &FlagPosition) -> String {
        self.diagram_near(position, &[])
    }

    /// Of a graph, only the regions of `moves`, if there are any.
    fn diagram_near(&self, position: &FlagPosition, moves: &[Fill]) -> String {
        let mut only = Vec::from_iter(moves.iter().map(|mv| mv.vertex));
        only.dedup();
        let colour = |vertex| self.palette[self.colour_index(position, vertex)].as_str();
        match &self.shape {
            Board::Grid(grid) => grid_diagram(grid, |pixel| match colour(pixel) {
                "W" if self.is_black_and_white() => "w",
                letter => letter,
            }),
            Board::Graph(graph) => graph_diagram(graph, &only, |vertex| colour(vertex.index())),
        }
    }
}
