//! Pictures of grids and graphs.

mod graph;
mod grid;
mod layout;

use bitvec::vec::BitVec;
use solver_engine::{
    Error,
    picture::{Draw, Picture, palette},
};

use crate::{Board, FlagColoring, Paintbucket, Position, Vertex, adjacency::Topology};

impl Paintbucket {
    /// For each vertex of the board, whether it lies in the group of a marked move.
    fn marks(&self, position: &Position, marked: &[Vertex]) -> BitVec {
        let now = self.groups_in(position);
        let mut is_marked: BitVec = BitVec::repeat(false, self.adjacency.len());
        for &start in marked.iter().filter_map(|vertex| self.groups.of.get(vertex.index())) {
            is_marked.set(now.of[start as usize] as usize, true);
        }
        self.groups.of.iter().map(|&start| is_marked[now.of[start as usize] as usize]).collect()
    }

    /// A position in Graphviz's DOT language, with the groups of some moves marked.
    ///
    /// # Errors
    ///
    /// If the board has too many vertices to draw.
    pub fn to_dot(&self, position: &Position, marked: &[Vertex]) -> Result<String, Error> {
        Picture::check_shapes(self.board().black().len())?;
        let (board, marks) = (self.board_at(position), self.marks(position, marked));
        let graph = board.to_graph();
        let mut dot = String::from("graph paintbucket {\n  node [shape=circle, style=filled];\n");
        for vertex in graph.vertices() {
            let index = vertex.index();
            // Graphviz reads both backslash escapes and HTML entities inside quotes.
            let label =
                board.name(vertex).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            let [fill, font] = graph::inks(graph.black[index]);
            let mark = marks[index].then(|| format!(", color=\"{}\", penwidth=5", palette::MARK));
            let mark = mark.unwrap_or_default();
            dot += &format!(
                "  n{index} [label=\"{label}\", fillcolor=\"{fill}\", fontcolor=\"{font}\"{mark}];\n"
            );
        }
        dot.extend(graph.edges().map(|(a, b)| format!("  n{} -- n{};\n", a.index(), b.index())));
        Ok(dot + "}\n")
    }
}

impl Draw for Paintbucket {
    fn draw(&self, position: &Position, marked: &[Vertex]) -> Result<Picture, Error> {
        match self.board_at(position) {
            Board::Grid(grid) => grid::draw(&grid, &self.marks(position, marked)),
            Board::Graph(graph) => graph::draw(&graph, &self.marks(position, marked)),
        }
    }
}

impl FlagColoring {
    /// A position in Graphviz's DOT language, with the groups of some moves marked.
    ///
    /// # Errors
    ///
    /// If the board has too many vertices to draw.
    pub fn to_dot(&self, position: &Position, marked: &[Vertex]) -> Result<String, Error> {
        self.0.to_dot(position, marked)
    }
}

impl Draw for FlagColoring {
    fn draw(&self, position: &Position, marked: &[Vertex]) -> Result<Picture, Error> {
        self.0.draw(position, marked)
    }
}
