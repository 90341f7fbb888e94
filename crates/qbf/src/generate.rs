//! Seeded random formulas.

use std::collections::BTreeSet;

use fastrand::Rng;
use solver_engine::TooLarge;

use crate::{Error, Qbf, Quantifier, Var, builder::Draft};

/// The shape of a random formula. By default the quantifiers alternate variable by variable, the
/// innermost is existential, and a clause has three literals, at least two of them existential.
///
/// # Examples
///
/// ```
/// let formula = qbf::RandomQbf::new(30, 60).blocks(4).generate(7)?;
/// assert_eq!((formula.prefix().len(), formula.clauses().len()), (30, 60));
/// # Ok::<(), qbf::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RandomQbf {
    variables: usize,
    clauses: usize,
    blocks: usize,
    outermost: Option<Quantifier>,
    width: usize,
    existentials: usize,
}

impl RandomQbf {
    /// Formulas with so many variables, numbered from 1 in the order of the prefix, and clauses.
    pub fn new(variables: usize, clauses: usize) -> Self {
        Self { variables, clauses, blocks: variables, outermost: None, width: 3, existentials: 2 }
    }

    /// Cuts the prefix into this many blocks of nearly equal size.
    pub fn blocks(self, blocks: usize) -> Self {
        Self { blocks, ..self }
    }

    /// Starts the prefix with `quantifier`.
    pub fn outermost(self, quantifier: Quantifier) -> Self {
        Self { outermost: Some(quantifier), ..self }
    }

    /// Gives each clause this many different variables, or all if there are fewer.
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Makes at least this many literals of each clause existential, as far as the prefix and the
    /// width allow. With fewer than two, nearly all large formulas are trivially false.
    pub fn existentials(self, existentials: usize) -> Self {
        Self { existentials, ..self }
    }

    /// The formula for `seed`.
    ///
    /// # Errors
    ///
    /// If it would be too large, or have no block or more blocks than variables.
    pub fn generate(&self, seed: u64) -> Result<Qbf, Error> {
        let width = self.width.min(self.variables);
        TooLarge::check("variables", self.variables, Qbf::MAX_VARIABLES)?;
        TooLarge::check("clauses", self.clauses, Qbf::MAX_CLAUSES)?;
        TooLarge::check("literals", self.clauses.saturating_mul(width), Qbf::MAX_LITERALS)?;
        if !(self.variables.min(1)..=self.variables).contains(&self.blocks) {
            return Err(Error::Shape("there must be from one block to one for each variable"));
        }
        let (mut draft, mut rng) = (Draft::default(), Rng::with_seed(seed));
        let (mut existential, mut all) = (Vec::new(), Vec::new());
        for var in (1..=self.variables as u32).map(Var) {
            let quantifier = self.quantifier(all.len());
            draft.bind(quantifier, var)?;
            existential.extend((quantifier == Quantifier::Exists).then_some(var));
            all.push(var);
        }
        let least = self.existentials.min(width).min(existential.len());
        for _ in 0..self.clauses {
            let mut vars = BTreeSet::new();
            while vars.len() < width {
                let pool = if vars.len() < least { &existential } else { &all };
                vars.insert(pool[rng.u32(..pool.len() as u32) as usize]);
            }
            draft.clause(vars.into_iter().map(|var| var.lit(rng.bool())))?;
        }
        draft.finish()
    }

    fn quantifier(&self, place: usize) -> Quantifier {
        let by_parity = [Quantifier::Forall, Quantifier::Exists][self.blocks % 2];
        let outermost = self.outermost.unwrap_or(by_parity);
        let block = place as u64 * self.blocks as u64 / self.variables as u64;
        if block.is_multiple_of(2) { outermost } else { outermost.dual() }
    }
}
