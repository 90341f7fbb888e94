//! Builds formulas. Every reader and generator goes through here, so every formula is checked.

use std::{collections::BTreeMap, sync::OnceLock};

use game_core::Lists;
use solver_engine::TooLarge;

use crate::{Error, HashMap, Lit, Qbf, Quantifier, Var};

/// Builds a [`Qbf`] from [`Var`]s and [`Lit`]s, or from their numbers. Quantifiers are given
/// outermost first. The first fault is reported by [`QbfBuilder::build`].
///
/// # Examples
///
/// ```
/// // ∀1 ∃2: 2 differs from 1.
/// let formula = qbf::Qbf::builder().forall([1]).exists([2]).clauses([[1, 2], [-1, -2]]).build()?;
/// assert_eq!(formula.to_string(), "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct QbfBuilder(Result<Draft, Error>);

impl Default for QbfBuilder {
    fn default() -> Self {
        Self(Ok(Draft::default()))
    }
}

impl Qbf {
    /// Starts a formula without variables or clauses.
    pub fn builder() -> QbfBuilder {
        QbfBuilder::default()
    }
}

impl QbfBuilder {
    /// Binds `vars` existentially.
    pub fn exists(self, vars: impl IntoIterator<Item: TryInto<Var, Error: Into<Error>>>) -> Self {
        self.bind(Quantifier::Exists, vars)
    }

    /// Binds `vars` universally.
    pub fn forall(self, vars: impl IntoIterator<Item: TryInto<Var, Error: Into<Error>>>) -> Self {
        self.bind(Quantifier::Forall, vars)
    }

    /// Binds `vars` with `quantifier`.
    pub fn bind(
        self,
        quantifier: Quantifier,
        vars: impl IntoIterator<Item: TryInto<Var, Error: Into<Error>>>,
    ) -> Self {
        Self(self.0.and_then(|mut draft| {
            for var in vars {
                draft.bind(quantifier, var.try_into().map_err(Into::into)?)?;
            }
            Ok(draft)
        }))
    }

    /// Adds a clause. A variable that is never bound is existential and outermost.
    pub fn clause(self, lits: impl IntoIterator<Item: TryInto<Lit, Error: Into<Error>>>) -> Self {
        Self(self.0.and_then(|mut draft| {
            for lit in lits {
                draft.push(lit.try_into().map_err(Into::into)?)?;
            }
            draft.end_clause()?;
            Ok(draft)
        }))
    }

    /// Adds several clauses.
    pub fn clauses(
        self,
        clauses: impl IntoIterator<Item: IntoIterator<Item: TryInto<Lit, Error: Into<Error>>>>,
    ) -> Self {
        clauses.into_iter().fold(self, Self::clause)
    }

    /// Finishes the formula.
    ///
    /// # Errors
    ///
    /// If a number was out of range, a variable was bound twice, or the formula is too large.
    pub fn build(self) -> Result<Qbf, Error> {
        self.0?.finish()
    }
}

/// A formula under construction. Unlike [`QbfBuilder`], it reports each fault at once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    prefix: Vec<(Quantifier, Var)>,
    places: HashMap<Var, u32>,
    clauses: Lists<Lit>,
    pub names: BTreeMap<Var, Box<str>>,
    pub auxiliary: usize,
}

impl Draft {
    /// A draft with the variables of `formula` at the places that `keep` accepts, and no clauses.
    pub(crate) fn binding(formula: &Qbf, keep: impl Fn(usize) -> bool) -> Result<Self, Error> {
        let mut draft = Self { names: formula.names.clone(), ..Self::default() };
        for (place, &(quantifier, var)) in formula.prefix.iter().enumerate().filter(|p| keep(p.0)) {
            draft.bind(quantifier, var)?;
            draft.auxiliary += usize::from(place + formula.auxiliary >= formula.prefix.len());
        }
        Ok(draft)
    }

    pub(crate) fn bind(&mut self, quantifier: Quantifier, var: Var) -> Result<(), Error> {
        TooLarge::check("variables", self.prefix.len() + 1, Qbf::MAX_VARIABLES)?;
        if self.places.insert(var, self.prefix.len() as u32).is_some() {
            return Err(Error::BoundTwice(var));
        }
        self.prefix.push((quantifier, var));
        Ok(())
    }

    #[inline]
    pub(crate) fn push(&mut self, lit: Lit) -> Result<(), Error> {
        TooLarge::check("literals", self.clauses.items().len() + 1, Qbf::MAX_LITERALS)?;
        self.clauses.push_item(lit);
        Ok(())
    }

    pub(crate) fn end_clause(&mut self) -> Result<(), Error> {
        TooLarge::check("clauses", self.clauses.len() + 1, Qbf::MAX_CLAUSES)?;
        self.clauses.end_list();
        Ok(())
    }

    pub(crate) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<(), Error> {
        lits.into_iter().try_for_each(|lit| self.push(lit))?;
        self.end_clause()
    }

    pub(crate) fn finish(mut self) -> Result<Qbf, Error> {
        let clauses = std::mem::take(&mut self.clauses);
        let bound = self.prefix.len();
        for lit in clauses.items() {
            if !self.places.contains_key(&lit.var()) {
                self.bind(Quantifier::Exists, lit.var())?;
            }
        }
        let Self { mut prefix, mut places, mut names, auxiliary, .. } = self;
        let free = prefix.len() - bound;
        if free > 0 {
            prefix[bound..].sort_unstable();
            prefix.rotate_right(free);
            for (place, &(_, var)) in (0..).zip(&prefix) {
                places.insert(var, place);
            }
        }
        names.retain(|var, _| places.contains_key(var));
        Ok(Qbf { prefix, places, clauses, names, auxiliary, matrix: OnceLock::new() })
    }
}
