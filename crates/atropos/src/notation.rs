//! Players, moves and positions as people type and see them.

use std::collections::BTreeMap;

use solver_engine::{
    Error, Game, Notation, Player,
    certificate::{CheckError, Checker},
    text::{quote, tokens},
};

use crate::{Atropos, Colour, Move, Node, Position, colour::symbol, lemmas::Safe, text::referee};

/// A diagram shows the nodes within this many steps of the last move, if the board is larger.
const WINDOW: u32 = 12;

impl Notation for Atropos {
    fn write_start(&self) -> String {
        format!("atropos\n{self}")
    }

    fn write_move(&self, _: &Position, mv: Move) -> String {
        mv.to_string()
    }

    /// Reads `3,1,R`, `3 1 red` or the referee's `(1,2,1,2)`. Where only one node can be played,
    /// the colour alone will do.
    fn read_move(&self, position: &Position, text: &str) -> Result<Move, Error> {
        let legal = self.legal_moves(position);
        let text = text.trim();
        let typed = || {
            let words: Vec<_> = tokens(text.trim_matches(['(', ')'])).take(4).collect();
            match (&words[..], &legal[..]) {
                ([row, column, colour], _) => {
                    let node = Node::new(row.parse().ok()?, column.parse().ok()?);
                    Some(Move::new(node, colour_named(colour)?))
                }
                ([colour], [only, _, _]) => Some(Move::new(only.node, colour_named(colour)?)),
                _ => referee::read_move(self.board(), text),
            }
        };
        typed().filter(|mv| legal.contains(mv)).ok_or_else(|| Error::IllegalMove(quote(text)))
    }

    fn check_with_lemmas(&self, checker: &mut Checker<'_, '_>) -> Result<(), CheckError> {
        Safe::of(self).map_or(Ok(()), |form| checker.offer(&form))
    }

    fn player_name(&self, player: Player) -> &'static str {
        ["hero", "adversary"][player.index()]
    }

    /// A position for a terminal. Each row starts with the `row,column` of its first node. The last
    /// move is in brackets, and `*` marks the nodes that it binds the next move to. Of a large board
    /// only the part around the last move is shown.
    fn diagram(&self, position: &Position) -> String {
        let rows = self.board().rows();
        self.window(position, if rows <= 2 * WINDOW { rows } else { WINDOW }, None)
    }

    /// A few moves' worth of the board around the last one, without the commonest colour there.
    fn diagram_near(&self, position: &Position, _: &[Move]) -> String {
        let (Some(last), Some(k)) = (self.last_at(position), self.reach().limit()) else {
            return self.diagram(position);
        };
        let radius = k.saturating_mul(3).clamp(5, WINDOW);
        let count = |&colour: &Colour| {
            let nodes = self.rows_around(last, radius).flatten();
            nodes.filter(|&node| self.board().colour(node) == Some(colour)).count()
        };
        let sea = Colour::ALL.into_iter().max_by_key(count).unwrap_or(Colour::Red);
        let key = format!("[ ] was played last, * is in reach, . is empty, and a blank is {sea}.");
        format!("{}{key}\n", self.window(position, radius, Some(sea)))
    }
}

impl Atropos {
    /// The nodes within `radius` of `centre`, row by row.
    fn rows_around(&self, centre: Node, radius: u32) -> impl Iterator<Item = Vec<Node>> {
        let rows =
            centre.row.saturating_sub(radius)..self.board().rows().min(centre.row + radius + 1);
        rows.map(move |row| {
            let columns = centre.column.saturating_sub(radius)..=row.min(centre.column + radius);
            let nodes = columns.map(|column| Node::new(row, column));
            nodes.filter(|node| node.distance(centre) <= radius.into()).collect()
        })
    }

    /// The board around the last move. Nodes that have the colour `sea` from the start are blank.
    fn window(&self, position: &Position, radius: u32, sea: Option<Colour>) -> String {
        let played: BTreeMap<_, _> = position.history().map(|mv| (mv.node, mv.colour)).collect();
        let (rows, last) = (self.board().rows(), self.last_at(position));
        let centre = last.unwrap_or(self.sites.node(0));
        // Half steps from the left edge of the board.
        let across = |node: Node| (2 * node.column + rows - 1 - node.row) as usize;
        let margin = across(centre).saturating_sub(2 * radius as usize);
        let mut diagram = String::new();
        for nodes in self.rows_around(centre, radius) {
            let Some(&first) = nodes.first() else { continue };
            let width = 2 * rows.to_string().len() + 1;
            let indent = 2 * (across(first) - margin);
            let mut line = format!("{:>width$} {:indent$}", first.to_string(), "");
            for node in nodes {
                let colour = self.board().colour(node).or(played.get(&node).copied());
                let is_bound =
                    position.anchor.is_some_and(|anchor| self.reach().joins(anchor, node));
                let symbol = if colour.is_none() && is_bound { '*' } else { symbol(colour) };
                line.extend(if Some(node) == last {
                    ['[', symbol, ']', ' ']
                } else if sea.is_some() && self.board().colour(node) == sea {
                    [' '; 4]
                } else {
                    [' ', symbol, ' ', ' ']
                });
            }
            diagram.extend([line.trim_end(), "\n"]);
        }
        diagram
    }
}

fn colour_named(word: &str) -> Option<Colour> {
    let is_named =
        |name: &str| name.eq_ignore_ascii_case(word) || name[..1].eq_ignore_ascii_case(word);
    Colour::ALL.into_iter().find(|colour| is_named(colour.name()))
}
