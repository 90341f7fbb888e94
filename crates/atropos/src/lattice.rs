//! The geometry of the triangle: nodes, distance and symmetries.

use std::fmt;

/// A place on the lattice. Rows count from 0 at the apex, and row `r` has the columns 0 to `r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Node {
    pub(crate) row: u32,
    pub(crate) column: u32,
}

/// The steps in row and column to a node's neighbours, clockwise from the right. Two in a row make
/// a triangle with the node.
pub(crate) const STEPS: [(i32, i32); 6] = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];

impl Node {
    /// The node in this row and column.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the apex.
    pub const fn row(self) -> u32 {
        self.row
    }

    /// The column, from 0 at the left end of the row.
    pub const fn column(self) -> u32 {
        self.column
    }

    /// The number of steps to `other`. Coloured nodes do not block the way.
    pub fn distance(self, other: Self) -> u64 {
        let down = i64::from(self.row) - i64::from(other.row);
        let right = i64::from(self.column) - i64::from(other.column);
        down.unsigned_abs().max(right.unsigned_abs()).max(down.abs_diff(right))
    }

    /// The neighbours of a node that is not on the boundary, in the order of [`STEPS`].
    pub(crate) fn ring(self) -> [Self; 6] {
        STEPS.map(|(down, right)| {
            Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(right))
        })
    }
}

/// `row,column`.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// A rotation or reflection of the triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry([u8; 3]);

impl Symmetry {
    /// The identity, the two rotations and the three reflections.
    pub const ALL: [Self; 6] = [
        Self([0, 1, 2]),
        Self([1, 2, 0]),
        Self([2, 0, 1]),
        Self([0, 2, 1]),
        Self([2, 1, 0]),
        Self([1, 0, 2]),
    ];

    /// Where a node of a board with `rows` rows goes, or `None` if it is not on that board.
    pub fn image(self, node: Node, rows: u32) -> Option<Node> {
        (node.column <= node.row && node.row < rows).then(|| self.permute(node, rows))
    }

    /// A symmetry permutes a node's distances from the bottom, left and right sides.
    pub(crate) fn permute(self, node: Node, rows: u32) -> Node {
        let distances = [rows - 1 - node.row, node.column, node.row - node.column];
        let [bottom, left, _] = self.0.map(|side| distances[usize::from(side)]);
        Node::new(rows - 1 - bottom, left)
    }
}
