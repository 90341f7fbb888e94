//! A board as a rectangle of pixels.

use bitvec::vec::BitVec;
use solver_engine::TooLarge;

use crate::{
    Colour, Error, Graph, Vertex,
    adjacency::{Topology, flip_group},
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
    ///
    /// # Errors
    ///
    /// If the grid would be empty or past a limit.
    ///
    /// # Examples
    ///
    /// ```
    /// use paintbucket_core::{Colour, Grid};
    ///
    /// let stripes = Grid::from_fn(2, 3, |_, column| Colour::black_if(column != 1))?;
    /// assert_eq!(stripes.to_string(), "BWB\nBWB\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
            grid.neighbours(pixel).all(|other| other > pixel || grid.black[other] != colour)
        };
        if grid.len() > Self::MAX_GROUPS
            && (0..grid.len()).filter(may_lead).count() > Self::MAX_GROUPS
        {
            let groups = grid.groups(|pixel| grid.black[pixel]).leaders.len();
            TooLarge::check("groups", groups, Self::MAX_GROUPS)?;
        }
        Ok(grid)
    }

    /// The number of pixels in a grid of this size.
    ///
    /// # Errors
    ///
    /// If that is 0, or more than [`Grid::MAX_PIXELS`].
    pub fn check_size(rows: usize, columns: usize) -> Result<usize, Error> {
        let pixels = rows.saturating_mul(columns);
        TooLarge::check("pixels", pixels, Self::MAX_PIXELS)?;
        if pixels == 0 { Err(Error::Empty) } else { Ok(pixels) }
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
    ///
    /// # Errors
    ///
    /// If the grid has no such pixel.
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

impl Topology for Grid {
    fn len(&self) -> usize {
        self.black.len()
    }

    #[inline]
    fn neighbours(&self, pixel: usize) -> impl Iterator<Item = usize> {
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
