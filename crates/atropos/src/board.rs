//! A partly coloured triangle, and what makes one legal.

use std::{fmt, sync::Arc};

use solver_engine::TooLarge;

use crate::{Colour, Error, Node, Symmetry};

/// A triangle of nodes that need not be legal yet. It takes one byte a node.
///
/// # Examples
///
/// ```
/// use atropos::{BoardBuilder, Colour, Node};
///
/// // A red sea, with a legal boundary and the one hole that Sperner's lemma demands.
/// let mut builder = BoardBuilder::filled(1000, Colour::Red)?;
/// for row in 0..1000 {
///     builder.set(Node::new(row, row), Some(if row < 2 { Colour::Green } else { Colour::Blue }))?;
/// }
/// builder.set(Node::new(2, 1), None)?;
/// assert_eq!(builder.build()?.empty_nodes(), [Node::new(2, 1)]);
/// # Ok::<(), atropos::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct BoardBuilder {
    rows: u32,
    /// Row after row.
    nodes: Vec<Option<Colour>>,
}

const fn nodes_above(row: u32) -> usize {
    row as usize * (row as usize + 1) / 2
}

impl BoardBuilder {
    /// A triangle of one colour.
    ///
    /// # Errors
    ///
    /// If `rows` is less than 4 or more than [`Board::MAX_ROWS`], or the memory is refused.
    pub fn filled(rows: u64, colour: Colour) -> Result<Self, Error> {
        if rows < 4 {
            return Err(Error::TooFewRows(rows));
        }
        TooLarge::check("rows", rows.try_into().unwrap_or(usize::MAX), Board::MAX_ROWS as usize)?;
        let (rows, mut nodes) = (rows as u32, Vec::new());
        nodes.try_reserve_exact(nodes_above(rows)).map_err(|_| Error::OutOfMemory(rows))?;
        nodes.resize(nodes_above(rows), Some(colour));
        Ok(Self { rows, nodes })
    }

    /// Colours a node, or with `None` empties it.
    ///
    /// # Errors
    ///
    /// If the node is not on the board.
    pub fn set(&mut self, node: Node, colour: Option<Colour>) -> Result<(), Error> {
        if !self.contains(node) {
            return Err(Error::OffBoard(node));
        }
        self.put(node, colour);
        Ok(())
    }

    /// Finishes the board.
    ///
    /// # Errors
    ///
    /// If its boundary is illegal, or it has a rainbow triangle or too many empty nodes.
    pub fn build(self) -> Result<Board, Error> {
        self.check_boundary()?;
        if let Some(triangle) = self.rainbow() {
            return Err(Error::Rainbow(triangle));
        }
        let count = self.nodes.iter().filter(|colour| colour.is_none()).count();
        TooLarge::check("empty nodes", count, Board::MAX_EMPTY)?;
        Ok(self.build_unchecked())
    }

    fn build_unchecked(self) -> Board {
        let in_row = |row| {
            let empty = (0..).zip(self.row(row)).filter(|(_, colour)| colour.is_none());
            empty.map(move |(column, _)| Node::new(row, column))
        };
        Board { empty: (0..self.rows).flat_map(in_row).collect(), triangle: Arc::new(self) }
    }

    fn contains(&self, node: Node) -> bool {
        node.column <= node.row && node.row < self.rows
    }

    pub(crate) fn put(&mut self, node: Node, colour: Option<Colour>) {
        self.nodes[nodes_above(node.row) + node.column as usize] = colour;
    }

    pub(crate) fn at(&self, node: Node) -> Option<Colour> {
        self.nodes[nodes_above(node.row) + node.column as usize]
    }

    fn row(&self, row: u32) -> &[Option<Colour>] {
        &self.nodes[nodes_above(row)..nodes_above(row + 1)]
    }

    fn check_boundary(&self) -> Result<(), Error> {
        let bottom = self.rows - 1;
        let colour_of = |node| self.at(node).ok_or(Error::EmptyBoundary(node));
        let sides = |i| [Node::new(bottom, i), Node::new(i, i), Node::new(i, 0)];
        let opposite = [Node::new(0, 0), Node::new(bottom, 0), Node::new(bottom, bottom)];
        for (a, b) in [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (opposite[a], opposite[b])) {
            if colour_of(a)? == colour_of(b)? {
                return Err(Error::EqualCorners(a, b, colour_of(a)?));
            }
        }
        for (node, corner) in (1..bottom).flat_map(|i| sides(i).into_iter().zip(opposite)) {
            if colour_of(node)? == colour_of(corner)? {
                return Err(Error::BoundaryColour(node, colour_of(node)?));
            }
        }
        Ok(())
    }

    /// Finds a rainbow. Every small triangle has one horizontal edge, with its third node above or
    /// below, so only those edges are tried.
    fn rainbow(&self) -> Option<[Node; 3]> {
        (1..self.rows).find_map(|row| {
            (0..).zip(self.row(row).windows(2)).find_map(|(column, edge)| {
                let missing = edge[0]?.third(edge[1]?)?;
                let third = [Node::new(row - 1, column), Node::new(row + 1, column + 1)]
                    .into_iter()
                    .find(|&node| self.contains(node) && self.at(node) == Some(missing))?;
                let mut triangle = [Node::new(row, column), Node::new(row, column + 1), third];
                triangle.sort();
                Some(triangle)
            })
        })
    }
}

impl fmt::Debug for BoardBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BoardBuilder({} rows)", self.rows)
    }
}

/// A legal board: its corners have three colours, each side has only the colours of its corners,
/// and no small triangle is a rainbow. Clones share their memory.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    triangle: Arc<BoardBuilder>,
    empty: Arc<[Node]>,
}

impl Board {
    /// The most rows that a board may have.
    pub const MAX_ROWS: u32 = 30_000;
    /// The most empty nodes that a board may have.
    pub const MAX_EMPTY: usize = 8_000_000;

    /// The number of rows, boundary included.
    pub fn rows(&self) -> u32 {
        self.triangle.rows
    }

    /// Whether a node is on the board.
    pub fn contains(&self, node: Node) -> bool {
        self.triangle.contains(node)
    }

    /// The colour of a node; `None` if it is empty or not on the board.
    pub fn colour(&self, node: Node) -> Option<Colour> {
        self.contains(node).then(|| self.triangle.at(node))?
    }

    /// The empty nodes, row by row. By Sperner's lemma there is at least one.
    pub fn empty_nodes(&self) -> &[Node] {
        &self.empty
    }

    /// A copy that can be changed.
    pub fn to_builder(&self) -> BoardBuilder {
        BoardBuilder::clone(&self.triangle)
    }

    /// The board turned or mirrored. Every node keeps its colour.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut image = self.to_builder();
        for row in 0..self.rows() {
            for (column, &colour) in (0..).zip(self.row(row)) {
                image.put(symmetry.permute(Node::new(row, column), self.rows()), colour);
            }
        }
        image.build_unchecked()
    }

    pub(crate) fn row(&self, row: u32) -> &[Option<Colour>] {
        self.triangle.row(row)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
