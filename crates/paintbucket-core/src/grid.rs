//! The first form: a rectangle of pixels.

use bitvec::vec::BitVec;

use crate::{
    Colour, Error, Graph, Vertex,
    adjacency::{Shape, flip_group},
};

/// A rectangle of black and white pixels, each touching the four beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) columns: usize,
    pub(crate) black: BitVec,
}

impl Grid {
    /// The most pixels that a grid may have.
    pub const MAX_PIXELS: usize = 1 << 25;
    /// The most groups that a grid may have.
    pub const MAX_GROUPS: usize = 1 << 20;

    /// A grid whose pixels are `colour(row, column)`, asked for in reading order.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut colour: impl FnMut(usize, usize) -> Colour,
    ) -> Result<Self, Error> {
        let pixels = 0..Self::check_size(rows, columns)?;
        let black = pixels.map(|pixel| colour(pixel / columns, pixel % columns) == Colour::Black);
        Self::from_bits(columns, black.collect())
    }

    pub(crate) fn from_bits(columns: usize, black: BitVec) -> Result<Self, Error> {
        let grid = Self { columns, black };
        // A group's first pixel differs from those above it and to its left; counting such pixels
        // is far quicker than finding the groups.
        let may_lead = |&pixel: &usize| {
            let colour = grid.black[pixel];
            grid.around(pixel).all(|other| other > pixel || grid.black[other] != colour)
        };
        if grid.len() > Self::MAX_GROUPS
            && (0..grid.len()).filter(may_lead).count() > Self::MAX_GROUPS
            && grid.groups(|pixel| grid.black[pixel]).leaders.len() > Self::MAX_GROUPS
        {
            return Err(Error::TooLarge { what: "groups", limit: Self::MAX_GROUPS });
        }
        Ok(grid)
    }

    /// The number of pixels in a grid of this size, or why there can be no such grid.
    pub fn check_size(rows: usize, columns: usize) -> Result<usize, Error> {
        match rows.saturating_mul(columns) {
            0 => Err(Error::Empty),
            pixels @ ..=Self::MAX_PIXELS => Ok(pixels),
            _ => Err(Error::TooLarge { what: "pixels", limit: Self::MAX_PIXELS }),
        }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.black.len() / self.columns
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The pixel at a row and column, both from 0 at the top left.
    pub fn vertex(&self, row: usize, column: usize) -> Option<Vertex> {
        (row < self.rows() && column < self.columns)
            .then(|| Vertex((row * self.columns + column) as u32))
    }

    /// The row and column of a pixel.
    pub fn pixel(&self, vertex: Vertex) -> Option<(usize, usize)> {
        let index = vertex.index();
        (index < self.len()).then(|| (index / self.columns, index % self.columns))
    }

    /// The colour of a pixel.
    pub fn colour(&self, vertex: Vertex) -> Option<Colour> {
        self.black.get(vertex.index()).map(|black| Colour::black_if(*black))
    }

    /// The grid after the group of `vertex` is filled with the other colour.
    pub fn flipped(&self, vertex: Vertex) -> Result<Self, Error> {
        self.colour(vertex).ok_or(Error::UnknownVertex(vertex.index()))?;
        let mut after = self.clone();
        flip_group(self, &mut after.black, vertex.index());
        Ok(after)
    }

    /// The same board as a graph with the same [`Vertex`] numbers. Pixel 2,3 is named `2_3`.
    pub fn to_graph(&self) -> Graph {
        let name = |pixel| format!("{}_{}", pixel / self.columns, pixel % self.columns);
        let adjacency = self.quotient(&Vec::from_iter(0..self.len() as u32), self.len());
        Graph::assemble((0..self.len()).map(name), self.black.clone(), adjacency)
    }
}

impl Shape for Grid {
    fn len(&self) -> usize {
        self.black.len()
    }

    #[inline]
    fn around(&self, pixel: usize) -> impl Iterator<Item = usize> {
        let (width, column) = (self.columns, pixel % self.columns);
        let sides = [
            pixel.checked_sub(width),
            (column > 0).then(|| pixel - 1),
            (column + 1 < width).then_some(pixel + 1),
            (pixel + width < self.len()).then_some(pixel + width),
        ];
        sides.into_iter().flatten()
    }
}
