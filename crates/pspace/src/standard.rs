//! The list of built-in games and reductions, and two shorthands that use it.

use std::sync::LazyLock;

use crate::{Catalog, Position, ReadOptions, ReduceOptions, Reduced, Result};

static STANDARD: LazyLock<Catalog> = LazyLock::new(Catalog::standard);

impl Catalog {
    /// The built-in games and reductions, which are those of the command line.
    pub fn standard() -> Self {
        Self::default()
            .with_game::<paintbucket_core::Paintbucket>()
            .with_game::<avoider_enforcer::AvoiderEnforcer>()
            .with_game::<qbf::Qbf>()
            .with_game::<atropos::Atropos>()
            .with_game::<paintbucket_core::FlagColoring>()
            .with_reduction::<reductions::QbfToAvoiderEnforcer>()
            .with_reduction::<reductions::QbfToPaintbucket>()
            .with_reduction::<reductions::QbfToAtropos>()
            .with_reduction::<reductions::QbfToFlagColoring>()
            .with_reduction::<reductions::AvoiderEnforcerToPaintbucket>()
    }
}

/// Reads a position of a built-in game from its text. [`Catalog::read`] takes options.
///
/// # Errors
///
/// If there is no such game, or the text is no position of it.
///
/// # Examples
///
/// ```
/// assert_eq!(pspace::read("paintbucket", "BWB")?.moves(), ["0,1"]);
/// assert_eq!(pspace::read("paintbucket", "BWB\nWB").unwrap_err().line(), Some(2));
/// # Ok::<(), pspace::Error>(())
/// ```
pub fn read(game: &str, text: impl AsRef<[u8]>) -> Result<Position> {
    STANDARD.read(game, text, &ReadOptions::default())
}

impl Position {
    /// Reduces this position to the game `to`, by a built-in reduction. [`Catalog::reducer`] finds
    /// any reduction, and takes options.
    ///
    /// # Errors
    ///
    /// If there is no such reduction, or its result would be too large.
    pub fn reduce(&self, to: &str) -> Result<Reduced> {
        STANDARD.reducer(self.game(), to)?.reduce(self, &ReduceOptions::default())
    }
}
