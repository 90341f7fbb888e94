//! QBF to Paintbucket: a composition.

use qbf::Qbf;

use crate::{AvoiderEnforcerToPaintbucket, Composed, Error, Gk, QbfToAvoiderEnforcer, Reduction};

/// The whole proof of Theorem 4.1: a Paintbucket graph that Black, who starts, wins exactly when a
/// formula is true.
pub type QbfToPaintbucket = Composed<QbfToAvoiderEnforcer, AvoiderEnforcerToPaintbucket>;

impl QbfToPaintbucket {
    /// Reduces any formula. For another K or for sets of 6 cells, compose the two steps yourself
    /// with [`Reduction::then`].
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the avoider-enforcer game or the graph would be past a limit.
    pub fn new(formula: &Qbf) -> Result<Self, Error> {
        QbfToAvoiderEnforcer::new(formula)?.then(AvoiderEnforcerToPaintbucket::new)
    }

    /// The last step, which knows K and the role of each vertex.
    pub fn gk(&self) -> &Gk {
        self.second().gk()
    }
}
