//! Standard boards.

use crate::{Colour, Error, Grid};

impl Grid {
    /// The checkerboard with a black top left corner.
    ///
    /// # Errors
    ///
    /// If the grid would be empty or past a limit.
    pub fn checkerboard(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::noisy(rows, columns, 0.0, 0)
    }

    /// A checkerboard in which each pixel is flipped with probability `noise`. At 0.5 every grid is
    /// equally likely.
    ///
    /// # Errors
    ///
    /// If the grid would be empty or past a limit.
    pub fn noisy(rows: usize, columns: usize, noise: f64, seed: u64) -> Result<Self, Error> {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self::from_fn(rows, columns, |row, column| {
            Colour::black_if((row + column).is_multiple_of(2) != (rng.f64() < noise))
        })
    }
}
