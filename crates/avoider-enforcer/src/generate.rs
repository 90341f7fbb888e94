//! Standard families of games. In each, the avoider starts.

use std::{iter::successors, ops::RangeInclusive};

use solver_engine::TooLarge;

use crate::{AvoiderEnforcer, Error, word::Word};

impl AvoiderEnforcer {
    /// The edges of the complete graph on `vertices` vertices, named `1-2`, `1-3` and so on. The
    /// avoider must not claim a triangle.
    ///
    /// # Errors
    ///
    /// If the game would be too large.
    pub fn triangles(vertices: usize) -> Result<Self, Error> {
        let pairs_below = |end: usize| (0..end).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edge = |a: usize, b: usize| b * (b - 1) / 2 + a;
        let names = pairs_below(vertices).map(|(a, b)| format!("{}-{}", a + 1, b + 1));
        let triangles_at =
            |c| pairs_below(c).map(move |(a, b)| [edge(a, b), edge(a, c), edge(b, c)]);
        Self::from_indices(names, (0..vertices).flat_map(triangles_at))
    }

    /// The numbers from 1 to `count`. The avoider must not claim an arithmetic progression of `terms`
    /// terms.
    ///
    /// # Errors
    ///
    /// If the game would be too large, or `terms` is less than 2.
    pub fn progressions(count: usize, terms: usize) -> Result<Self, Error> {
        if terms < 2 {
            return Err(Error::BadParameter("a progression needs at least 2 terms"));
        }
        let with_step = |step: usize| {
            let starts = 1..=count - (terms - 1) * step;
            starts.map(move |start| (start..).step_by(step).take(terms))
        };
        let steps = 1..=count.saturating_sub(1) / (terms - 1);
        Self::numbered(count, steps.flat_map(with_step))
    }

    /// A board with `side` cells along each of its `dimensions`, numbered by rows from 1. The avoider
    /// must not claim a whole line, as in noughts and crosses: diagonals count.
    ///
    /// # Errors
    ///
    /// If the game would be too large, `side` is less than 2 or `dimensions` is 0.
    pub fn lines(side: usize, dimensions: usize) -> Result<Self, Error> {
        if side < 2 || dimensions == 0 {
            return Err(Error::BadParameter("a board needs a side of at least 2, and a dimension"));
        }
        let count = side.saturating_pow(dimensions.try_into().unwrap_or(u32::MAX));
        TooLarge::check("cells", count, Self::MAX_CELLS)?;
        // Along a line each coordinate is fixed, rises or falls. A step of 0 is no line, and a negative
        // one is a line backwards.
        let line = move |mut code: usize| {
            let (mut start, mut step) = (1, 0_isize);
            for stride in successors(Some(1), |stride| Some(stride * side)).take(dimensions) {
                match code % (side + 2) {
                    fixed if fixed < side => start += fixed * stride,
                    rises if rises == side => step += stride as isize,
                    _ => (start, step) = (start + (side - 1) * stride, step - stride as isize),
                }
                code /= side + 2;
            }
            (step > 0).then(|| (start..).step_by(step as usize).take(side))
        };
        let codes = 0..(side + 2).saturating_pow(dimensions as u32);
        Self::numbered(count, codes.filter_map(line))
    }

    /// Reverse Hex: the avoider must not join the top row to the bottom row. Cells have their usual
    /// names, with `a1` at an acute corner, and the sets are the minimal chains.
    ///
    /// # Errors
    ///
    /// If the game would be too large: it may have 1 to 26 columns, 1 to 128 cells and a million
    /// chains.
    pub fn reverse_hex(rows: usize, columns: usize) -> Result<Self, Error> {
        if rows == 0 || !(1..=26).contains(&columns) || rows.saturating_mul(columns) > 128 {
            return Err(Error::BadParameter("a Hex board has 1 to 26 columns, and 1 to 128 cells"));
        }
        let hex = Hex::new(rows, columns);
        let mut chains = Vec::new();
        hex.top.cells().try_for_each(|cell| hex.extend(0, 1 << cell, hex.top, &mut chains))?;
        let name =
            |cell| format!("{}{}", char::from(b'a' + (cell % columns) as u8), cell / columns + 1);
        Self::from_indices((0..rows * columns).map(name), chains.into_iter().map(Word::cells))
    }

    /// Cells named 1 to `cells`, and `sets` random sets whose sizes are drawn evenly from `sizes`. The
    /// same seed gives the same game.
    ///
    /// # Errors
    ///
    /// If the game would be too large, or `sizes` is empty or goes past `cells`.
    pub fn random(
        cells: usize,
        sets: usize,
        sizes: RangeInclusive<usize>,
        seed: u64,
    ) -> Result<Self, Error> {
        if sizes.is_empty() || *sizes.end() > cells {
            return Err(Error::BadParameter(
                "set sizes must run upwards, to at most the number of cells",
            ));
        }
        TooLarge::check("cells", cells, Self::MAX_CELLS)?;
        let mut rng = fastrand::Rng::with_seed(seed);
        // Drawn as `u64`, so that a seed means the same on every platform.
        let mut between = move |low: usize, high: usize| rng.u64(low as u64..=high as u64) as usize;
        let mut deck: Vec<usize> = (1..=cells).collect();
        let deal = |_| {
            let size = between(*sizes.start(), *sizes.end());
            (0..size).for_each(|drawn| deck.swap(drawn, between(drawn, cells - 1)));
            deck[..size].to_vec()
        };
        Self::numbered(cells, (0..sets).map(deal))
    }
}

/// A Hex board as bit masks, numbered by rows.
struct Hex {
    columns: usize,
    all: u128,
    top: u128,
    bottom: u128,
    left: u128,
}

impl Hex {
    fn new(rows: usize, columns: usize) -> Self {
        let top = (1 << columns) - 1;
        let left = (0..rows).map(|row| 1 << (row * columns)).sum();
        Self { columns, all: top * left, top, bottom: top << ((rows - 1) * columns), left }
    }

    /// `cells` and their neighbours.
    fn around(&self, cells: u128) -> u128 {
        let to_left = (cells & !self.left) >> 1;
        let to_right = (cells << 1) & !self.left;
        let (below, above) =
            ((cells | to_left) << self.columns, (cells | to_right) >> self.columns);
        (cells | to_left | to_right | below | above) & self.all
    }

    /// Finds every way to finish `chain` through `cell`. A chain is minimal if it never steps on a
    /// `barred` cell: one of the top row, or a neighbour of an earlier cell.
    fn extend(
        &self,
        chain: u128,
        cell: u128,
        barred: u128,
        found: &mut Vec<u128>,
    ) -> Result<(), TooLarge> {
        if cell & self.bottom != 0 {
            found.push(chain | cell);
            return TooLarge::check("sets", found.len(), AvoiderEnforcer::MAX_SETS);
        }
        // Only steps from which the bottom can still be reached, so that no work is wasted.
        let grow =
            |&reached: &u128| Some(self.around(reached) & !barred).filter(|&more| more != reached);
        let hopeful = successors(Some(self.bottom & !barred), grow).last().unwrap_or(0);
        (self.around(cell) & hopeful).cells().try_for_each(|next| {
            self.extend(chain | cell, 1 << next, barred | self.around(cell), found)
        })
    }
}
