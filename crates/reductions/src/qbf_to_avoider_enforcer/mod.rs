//! QBF to avoider-enforcer, after Gledel and Oijid, *Avoidance games are PSPACE-complete*.

mod build;
mod play;
mod rounds;

use avoider_enforcer::{AvoiderEnforcer, Cell};
use qbf::{Lit, Qbf};

use crate::Error;
pub use play::QbfToAvoiderEnforcerTrace;
use rounds::{Rounds, literal_cell};

/// An avoider-enforcer game that the avoider, who starts, wins exactly when a formula is true.
///
/// The game has ten cells for each *round* of one universal and one existential variable, and any
/// other prefix is padded to that shape. A literal is true if the enforcer owns its cell, named
/// `x3` or `~x3`. The other cells carry their intended owner and their number, as in `A1` and `E2`.
///
/// The correspondence covers intended play, in which the cells go in order. Once the opponent has
/// left it, a transferred strategy asks the avoider-enforcer solver.
///
/// # Examples
///
/// ```
/// use qbf::{Lit, Qbf};
/// use reductions::{QbfToAvoiderEnforcer, Reduction};
///
/// let formula = Qbf::builder().forall([1]).exists([2]).clause([1, 2]).build()?;
/// let reduction = QbfToAvoiderEnforcer::new(&formula)?;
/// assert_eq!(reduction.target().cells().len(), 10);
/// assert_eq!(reduction.cell_of(Lit::new(-2)?), reduction.target().cell_named("~x2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct QbfToAvoiderEnforcer {
    source: Qbf,
    target: AvoiderEnforcer,
    rounds: Rounds,
}

impl QbfToAvoiderEnforcer {
    /// Reduces any formula: *n* rounds and *m* clauses give 10*n* cells and 8*n* + *m* sets.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the game would have too many cells, sets or members of sets.
    pub fn new(formula: &Qbf) -> Result<Self, Error> {
        let rounds = Rounds::new(formula, false)?;
        Ok(Self { source: formula.clone(), target: build::game(&rounds, 0)?, rounds })
    }

    /// Reduces any formula to a game whose sets all have exactly 6 cells.
    ///
    /// Clauses of more than three literals are split first, at the price of a round for each
    /// further literal. Up to 12 more cells then fill the smaller sets.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the game would have too many cells, sets or members of sets.
    pub fn six_uniform(formula: &Qbf) -> Result<Self, Error> {
        let rounds = Rounds::new(formula, true)?;
        Ok(Self { source: formula.clone(), target: build::game(&rounds, 6)?, rounds })
    }

    /// The number of rounds.
    pub fn rounds(&self) -> usize {
        self.rounds.count()
    }

    /// The cell that the enforcer owns if `lit` is true; `None` if the formula lacks its variable.
    pub fn cell_of(&self, lit: Lit) -> Option<Cell> {
        let slot = self.rounds.places[self.source.place(lit.var())?];
        self.target.cell(literal_cell(slot, lit.is_positive()))
    }

    /// The index of a clause's set. `None` if the formula has no such clause, or the game is
    /// [six-uniform](Self::six_uniform), where a clause has many sets.
    pub fn set_of(&self, clause: usize) -> Option<usize> {
        let (first, clauses) = (build::ROUND.len() * self.rounds(), self.source.clauses().len());
        (clause < clauses && self.target.sets().len() == first + clauses).then(|| first + clause)
    }
}
