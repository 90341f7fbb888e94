//! A series of related formulas.

use pspace::Error;
use pyo3::prelude::*;
use qbf::{IncrementalSolver, Lit, Quantifier, Var};

use crate::{error::Result, position::Position, search::Search};

#[pyclass(module = "pspace._native")]
pub(crate) struct Incremental(IncrementalSolver);

fn failure(error: qbf::Error) -> Error {
    match error {
        qbf::Error::Unsolved(error) => error.into(),
        other => Error::instance(other),
    }
}

fn numbers(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|&lit| lit.into()).collect()
}

#[pymethods]
impl Incremental {
    #[new]
    fn new(formula: &Position) -> Result<Self> {
        let start = formula.0.as_start()?;
        let message = || Error::Usage("expected a formula in normal play".into());
        Ok(Self(start.instance::<qbf::Qbf>().ok_or_else(message)?.into()))
    }

    fn bind(&mut self, is_universal: bool, variables: Vec<i32>) -> Result<()> {
        let quantifier = if is_universal { Quantifier::Forall } else { Quantifier::Exists };
        Ok(self.0.bind(quantifier, variables).map_err(failure)?)
    }

    fn bind_beside(&mut self, neighbour: u32, variables: Vec<i32>) -> Result<()> {
        let neighbour = Var::new(neighbour).map_err(failure)?;
        Ok(self.0.bind_beside(neighbour, variables).map_err(failure)?)
    }

    fn add_clause(&mut self, clause: Vec<i32>) -> Result<()> {
        Ok(self.0.add_clause(clause).map_err(failure)?)
    }

    fn push(&mut self) {
        self.0.push();
    }

    fn pop(&mut self) -> bool {
        self.0.pop()
    }

    fn text(&self) -> Result<String> {
        Ok(self.0.formula().map_err(failure)?.to_string())
    }

    /// The truth, the winning assignment, and the failed assumptions.
    fn solve(
        &mut self,
        py: Python<'_>,
        assumptions: Vec<i32>,
        search: &Search,
    ) -> Result<(bool, Option<Vec<i32>>, Vec<i32>)> {
        let lits = assumptions.into_iter().map(|number| Lit::new(number).map_err(failure));
        let lits = lits.collect::<pspace::Result<Vec<_>>>()?;
        self.0.set_budget(search.budget.clone());
        let verdict = py.detach(|| self.0.solve(&lits)).map_err(failure)?;
        Ok((verdict.is_true, verdict.assignment.as_deref().map(numbers), numbers(self.0.failed())))
    }
}
