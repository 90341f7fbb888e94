//! Players, moves and positions as people type and see them.

use solver_engine::{
    Error, Game, Notation, Player,
    certificate::{CheckError, Checker},
    text::quote,
};

use crate::{Board, Graph, Grid, Paintbucket, Position, Vertex, lemmas::Contracted};

pub(crate) const PLAYERS: [&str; 2] = ["black", "white"];

impl Notation for Paintbucket {
    fn write_start(&self) -> String {
        self.to_string()
    }

    fn write_move(&self, _: &Position, vertex: Vertex) -> String {
        self.board().name(vertex).into_owned()
    }

    /// Any pixel or vertex of a group names the move at that group.
    fn read_move(&self, position: &Position, text: &str) -> Result<Vertex, Error> {
        (self.board().vertex_named(text))
            .filter(|&vertex| self.play(position, vertex).is_ok())
            .and_then(|vertex| self.group(position, vertex))
            .ok_or_else(|| Error::IllegalMove(quote(text.trim())))
    }

    fn player_name(&self, player: Player) -> &'static str {
        PLAYERS[player.index()]
    }

    fn check_with_lemmas(&self, checker: &mut Checker<'_, '_>) -> Result<(), CheckError> {
        Contracted::of(self).map_or(Ok(()), |form| checker.offer(&form))
    }

    /// A position for a terminal: a grid with its rows and columns numbered, or a graph's groups
    /// with their neighbours. A large one is cut short.
    fn diagram(&self, position: &Position) -> String {
        self.diagram_near(position, &[])
    }

    /// Of a graph, only the groups of `moves`, if there are any.
    fn diagram_near(&self, position: &Position, moves: &[Vertex]) -> String {
        match self.board_at(position) {
            Board::Grid(grid) => {
                grid_diagram(&grid, |pixel| if grid.black[pixel] { "B" } else { "w" })
            }
            Board::Graph(graph) => graph_diagram(&graph, moves, |vertex| graph.colour_name(vertex)),
        }
    }
}

pub(crate) fn grid_diagram<'a>(grid: &Grid, letter: impl Fn(usize) -> &'a str) -> String {
    const MAX_SHOWN: usize = 36;
    let (rows, columns) = (grid.rows(), grid.columns());
    let mut out = String::from("  ");
    out.extend((0..columns.min(MAX_SHOWN)).map(|column| format!("{column:>3}")));
    for row in 0..rows.min(MAX_SHOWN) {
        out += &format!("\n{row:>2}");
        let pixels = (row * columns..).take(columns.min(MAX_SHOWN));
        out.extend(pixels.flat_map(|pixel| ["  ", letter(pixel)]));
    }
    if rows.max(columns) > MAX_SHOWN {
        out += &format!("\n(the top left corner of {rows}x{columns})");
    }
    out + "\n"
}

/// The groups that the vertices `only` name, or with none all groups.
pub(crate) fn graph_diagram<'a>(
    graph: &Graph,
    only: &[Vertex],
    colour: impl Fn(Vertex) -> &'a str,
) -> String {
    const MAX_GROUPS: usize = 48;
    const MAX_NEIGHBOURS: usize = 12;
    let groups = graph.contracted_by(|vertex| colour(Vertex(vertex as u32)));
    let mut out = String::new();
    let shown: Vec<_> = match only {
        [] => groups.vertices().collect(),
        _ => only.iter().filter_map(|&vertex| groups.vertex_named(graph.name(vertex))).collect(),
    };
    let shown = &shown[..shown.len().min(MAX_GROUPS)];
    for &group in shown {
        let around = groups.neighbours(group);
        let more = if around.len() > MAX_NEIGHBOURS { " …" } else { "" };
        let names: Vec<_> = around.take(MAX_NEIGHBOURS).map(|other| groups.name(other)).collect();
        let colon = if names.is_empty() { "" } else { ": " };
        let name = groups.name(group);
        let colour = graph.vertex_named(name).map_or("", &colour);
        out += &format!("{colour} {name}{colon}{}{more}\n", names.join(" "));
    }
    if groups.vertex_count() > shown.len() {
        out += &format!("(and {} more groups)\n", groups.vertex_count() - shown.len());
    }
    out
}

impl Graph {
    pub(crate) fn colour_name(&self, vertex: Vertex) -> &'static str {
        PLAYERS[usize::from(!self.black[vertex.index()])]
    }
}
