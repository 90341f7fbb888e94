//! Players, moves and positions as people type and see them.

use solver_engine::{Error, Game, Notation, Player, text::quote};

use crate::{Board, FlagColoring, Graph, Grid, Paintbucket, Position, Vertex};

pub(crate) const PLAYERS: [&str; 2] = ["black", "white"];

impl Paintbucket {
    /// Any pixel or vertex of a group names the move at that group, if `rules` allow it.
    fn read_move_in(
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
            Board::Grid(grid) => grid_diagram(&grid),
            Board::Graph(graph) => graph_diagram(&graph.contracted()),
        }
    }
}

impl Notation for FlagColoring {
    fn write_start(&self) -> String {
        self.to_string()
    }

    fn write_move(&self, position: &Position, vertex: Vertex) -> String {
        self.0.write_move(position, vertex)
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<Vertex, Error> {
        self.0.read_move_in(self, position, text)
    }

    fn diagram(&self, position: &Position) -> String {
        self.0.diagram(position)
    }
}

fn grid_diagram(grid: &Grid) -> String {
    const MAX_SHOWN: usize = 36;
    let (rows, columns) = (grid.rows(), grid.columns());
    let mut out = String::from("  ");
    out.extend((0..columns.min(MAX_SHOWN)).map(|column| format!("{column:>3}")));
    for (number, row) in grid.black.chunks(columns).take(MAX_SHOWN).enumerate() {
        out += &format!("\n{number:>2}");
        out.extend(
            row.iter().by_vals().take(MAX_SHOWN).map(|black| if black { "  B" } else { "  w" }),
        );
    }
    if rows.max(columns) > MAX_SHOWN {
        out += &format!("\n(the top left corner of {rows}x{columns})");
    }
    out + "\n"
}

fn graph_diagram(groups: &Graph) -> String {
    const MAX_GROUPS: usize = 48;
    const MAX_NEIGHBOURS: usize = 12;
    let mut out = String::new();
    for group in groups.vertices().take(MAX_GROUPS) {
        let around = groups.neighbours(group);
        let more = if around.len() > MAX_NEIGHBOURS { " …" } else { "" };
        let names: Vec<_> = around.take(MAX_NEIGHBOURS).map(|other| groups.name(other)).collect();
        let colon = if names.is_empty() { "" } else { ": " };
        let (colour, name) = (groups.colour_name(group), groups.name(group));
        out += &format!("{colour} {name}{colon}{}{more}\n", names.join(" "));
    }
    if groups.vertex_count() > MAX_GROUPS {
        out += &format!("(and {} more groups)\n", groups.vertex_count() - MAX_GROUPS);
    }
    out
}

impl Graph {
    pub(crate) fn colour_name(&self, vertex: Vertex) -> &'static str {
        PLAYERS[usize::from(!self.black[vertex.index()])]
    }
}
