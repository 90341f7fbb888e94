//! QBF to Flag Coloring.

use qbf::{Lit, Qbf};
use reductions::{QbfToFlagColoring, Reduction};

use crate::{Error, FormulaPart, ListedReduction, ReduceOptions, Result, part};

impl ListedReduction for QbfToFlagColoring {
    fn build(formula: &Qbf, _: &ReduceOptions) -> Result<Self> {
        Self::new(formula).map_err(Error::instance)
    }

    fn summary(&self) -> String {
        let game = self.first().target();
        let (tokens, sets) = (game.tokens().len(), game.sets().len());
        let (vertices, edges) = (self.target().vertices().len(), self.second().edge_count());
        format!(
            "The even game: {tokens} tokens and {sets} sets.\n\
             Flag Coloring: {vertices} vertices and {edges} edges. \
             The first player wins exactly if the formula is true."
        )
    }

    fn parts(&self, played: &[Lit]) -> Vec<FormulaPart> {
        let of_clause = |clause| self.first().gadget_of(clause);
        part::of_formula(self.source(), played, |var| part::counterparts(self, var), of_clause)
    }
}
