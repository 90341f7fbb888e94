//! Points and compass directions, and where they fall on a board.
//!
//! The layout is drawn on a *coarse* lattice whose unit is k steps of the board. Coarse neighbours
//! are just within reach of each other and no other coarse points are, so one drawing serves every k.
//! For k = 1 the unit is three steps, and the nodes between coarse neighbours are empty too.

use std::ops::{Add, Mul, Neg, Sub};

use atropos::{Board, Node, Reach};
use solver_engine::TooLarge;

use crate::Error;

/// A point or a step. `x` counts columns and `y` rows, as on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point {
    pub x: i64,
    pub y: i64,
}

pub(super) const E: Point = Point::new(1, 0);
pub(super) const SE: Point = Point::new(1, 1);
pub(super) const SW: Point = Point::new(0, 1);
pub(super) const W: Point = Point::new(-1, 0);
pub(super) const NW: Point = Point::new(-1, -1);
pub(super) const NE: Point = Point::new(0, -1);
/// Clockwise.
pub(super) const COMPASS: [Point; 6] = [E, SE, SW, W, NW, NE];

impl Point {
    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The number of steps from the origin.
    pub(super) fn length(self) -> i64 {
        self.x.abs().max(self.y.abs()).max((self.x - self.y).abs())
    }

    /// Turned clockwise by 60°.
    pub(super) fn turned(self) -> Self {
        Self::new(self.x - self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i64> for Point {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// The node `step` away from `node`. The caller keeps both on the board.
pub(super) fn beside(node: Node, step: Point) -> Node {
    let row = node.row().wrapping_add_signed(step.y as i32);
    Node::new(row, node.column().wrapping_add_signed(step.x as i32))
}

/// The step that leads from one node to another.
pub(super) fn step_between(from: Node, to: Node) -> Point {
    let point = |node: Node| Point::new(node.column().into(), node.row().into());
    point(to) - point(from)
}

/// A triangular board around a parallelogram of the coarse lattice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub reach: Reach,
    /// The steps of the board in one coarse step.
    pub scale: u32,
    pub rows: u32,
    /// The coarse point at the board's apex.
    apex: Point,
}

impl Frame {
    /// The most coarse steps along a side. For k ≥ 2 it keeps a board below [`Board::MAX_EMPTY`].
    const MAX_STEPS: usize = 8000;
    /// The scale for k = 1: the least odd one that leaves room for the patches.
    pub(super) const ADJACENT_SCALE: u32 = 3;

    /// The smallest board that holds two opposite corners, unless that is too large.
    pub(super) fn around(
        north_west: Point,
        south_east: Point,
        reach: Reach,
    ) -> Result<Self, Error> {
        let k = reach.limit().ok_or(Error::ReachNotCovered(reach))?;
        let scale = if k == 1 { Self::ADJACENT_SCALE } else { k };
        let apex = Point::new(north_west.x, north_west.y - (south_east.x - north_west.x));
        let rows =
            ((south_east.y - apex.y) as usize).saturating_mul(scale as usize).saturating_add(1);
        let limit = Self::MAX_STEPS.saturating_mul(scale as usize).min(Board::MAX_ROWS as usize);
        TooLarge::check("rows", rows, limit)?;
        Ok(Self { reach, scale, rows: rows as u32, apex })
    }

    /// Whether k is 1.
    pub(super) fn is_adjacent(&self) -> bool {
        self.reach == Reach::ADJACENT
    }

    /// The node at a coarse point.
    pub(super) fn node(&self, point: Point) -> Node {
        beside(Node::new(0, 0), (point - self.apex) * self.scale.into())
    }
}
