//! Avoider-enforcer to Paintbucket, from *Paintbucket on graphs is PSPACE-complete*.

mod avoider_first;
mod even_cells;
mod graph;
#[cfg(feature = "picture")]
mod picture;
mod play;

use avoider_enforcer::{AvoiderEnforcer, Cell, Position};
use solver_engine::Notation;

use crate::{Composed, Error, Reduction};
pub use avoider_first::{AvoiderFirst, AvoiderFirstTrace};
pub use even_cells::{EvenCells, EvenCellsTrace};
pub use graph::{Gk, Role};
pub use play::GkTrace;

/// Theorem 4.1: a Paintbucket graph that Black, who starts, wins exactly when the avoider wins a
/// game. It is the two steps of Remark 2.3, and then [`Gk`].
///
/// # Examples
///
/// ```
/// use reductions::{AvoiderEnforcerToPaintbucket, Reduction};
///
/// let reduction = AvoiderEnforcerToPaintbucket::new(&"cells: a b c d\na b\nb c".parse()?)?;
/// assert_eq!(reduction.gk().k(), 6);
/// assert_eq!(reduction.target().board().to_graph().vertex_count(), 28);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type AvoiderEnforcerToPaintbucket = Composed<Composed<AvoiderFirst, EvenCells>, Gk>;

impl AvoiderEnforcerToPaintbucket {
    /// Reduces any game, with K = |C| + 2. C includes the cells that Remark 2.3 adds.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the graph would have too many vertices or edges.
    pub fn new(game: &AvoiderEnforcer) -> Result<Self, Error> {
        AvoiderFirst::new(game)?.then(EvenCells::new)?.then(Gk::new)
    }

    /// Reduces any game with a K of your own. Below |C| + 2, nothing is
    /// [guaranteed](Gk::is_guaranteed).
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the graph would have too many vertices or edges.
    pub fn with_k(game: &AvoiderEnforcer, k: usize) -> Result<Self, Error> {
        AvoiderFirst::new(game)?.then(EvenCells::new)?.then(|game| Gk::with_k(game, k))
    }

    /// The last step, which knows K and the role of each vertex.
    pub fn gk(&self) -> &Gk {
        self.second()
    }
}

/// `game` with one more cell, and perhaps a set of that cell alone. The cell is called `name`, with
/// as many primes as make it new. The avoider starts.
fn with_extra_cell(
    game: &AvoiderEnforcer,
    name: &str,
    as_set: bool,
) -> Result<AvoiderEnforcer, Error> {
    let mut name = name.to_owned();
    while game.cell_named(&name).is_some() {
        name.push('\'');
    }
    let names = game.cells().map(|cell| game.name(cell)).chain([name.as_str()]);
    let sets = game.sets().map(|set| set.iter().map(|cell| cell.index()).collect());
    let extra = as_set.then(|| vec![game.cells().len()]);
    Ok(AvoiderEnforcer::from_indices(names, sets.chain(extra))?)
}

fn claim_in_words(game: &AvoiderEnforcer, position: &Position, cell: Cell) -> String {
    format!("the {} claims {}", game.player_name(position.mover()), game.name(cell))
}
