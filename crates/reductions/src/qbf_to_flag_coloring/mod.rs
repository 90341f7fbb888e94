//! QBF to two-colour Flag Coloring, through the even game. The manual's page *From a formula to Flag
//! Coloring* has the proofs.

mod board;
mod even_game;
mod levels;
#[cfg(feature = "picture")]
mod picture;
mod play;

use qbf::Qbf;

use crate::{Composed, Error, Reduction};
pub use board::EvenGameToFlagColoring;
pub use even_game::{EvenGame, EvenGamePosition};
pub use levels::QbfToEvenGame;
pub use play::EvenGameToFlagColoringTrace;

/// A black and white Flag Coloring graph, of linear size, that the first player wins exactly when a
/// formula is true. The carried strategy never searches the graph.
///
/// # Examples
///
/// ```
/// use qbf::Qbf;
/// use reductions::{QbfToFlagColoring, Reduction};
/// use solver_engine::{Outcome, Player, Solver};
///
/// let formula = Qbf::builder().forall([1]).exists([2]).clauses([[1, 2], [-1, -2]]).build()?;
/// let reduction = QbfToFlagColoring::new(&formula)?;
/// assert_eq!(reduction.target().vertices().len(), 39);
/// assert_eq!(Solver::new(reduction.target()).solve()?.outcome, Outcome::Win(Player::First));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type QbfToFlagColoring = Composed<QbfToEvenGame, EvenGameToFlagColoring>;

impl QbfToFlagColoring {
    /// Reduces any formula.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the graph could be past a limit.
    pub fn new(formula: &Qbf) -> Result<Self, Error> {
        QbfToEvenGame::new(formula)?.then(EvenGameToFlagColoring::new)
    }
}
