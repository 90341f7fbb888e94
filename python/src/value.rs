//! Canonical values and sums.

use std::cmp::Ordering;

use pspace::Sum;
use pyo3::prelude::*;

use crate::{
    error::{Result, unraised},
    json,
    position::Position,
    search::Search,
};

#[pyclass(frozen, eq, hash, module = "pspace._native")]
#[derive(PartialEq, Hash)]
pub(crate) struct Value(pspace::Value);

#[pymethods]
impl Value {
    #[staticmethod]
    fn read(py: Python<'_>, text: &str, search: &Search) -> Result<Self> {
        Ok(Self(py.detach(|| search.search.calculator().read(text))?))
    }

    fn plus(&self, py: Python<'_>, other: &Self, search: &Search) -> Result<Self> {
        let parts = [self.0.clone(), other.0.clone()];
        Ok(Self(py.detach(|| search.search.calculator().sum(&parts))?))
    }

    fn negative(&self) -> Self {
        Self(-&self.0)
    }

    /// −1, 0 or 1, or `None` for values that are confused.
    fn compare(&self, py: Python<'_>, other: &Self, search: &Search) -> Result<Option<i8>> {
        let order = py.detach(|| search.search.calculator().compare(&self.0, &other.0))?;
        Ok(order.map(|order: Ordering| order as i8))
    }

    fn number(&self) -> Option<(i64, u64)> {
        self.0.as_number().map(|number| (number.numerator(), number.denominator()))
    }

    fn options(&self) -> [Vec<Self>; 2] {
        solver_engine::Player::BOTH
            .map(|player| self.0.options(player).into_iter().map(Self).collect())
    }

    fn text(&self, max_length: Option<usize>) -> String {
        self.0.text(max_length.unwrap_or(pspace::Value::DEFAULT_LENGTH))
    }
}

#[derive(FromPyObject)]
pub(crate) enum Term {
    Position(Py<Position>),
    Value(Py<Value>),
}

/// The valuation of a sum, its value, and what kept it from being whole.
#[pyfunction]
pub(crate) fn evaluate(
    py: Python<'_>,
    terms: Vec<Term>,
    search: &Search,
) -> Result<(String, Value, Option<Py<PyAny>>)> {
    let sum = terms.iter().fold(Sum::default(), |sum, term| match term {
        Term::Position(position) => sum.plus(position.get().0.clone()),
        Term::Value(value) => sum.plus_value(value.get().0.clone()),
    });
    let mut found = py.detach(|| sum.value(&search.search))?;
    let error = unraised(py, found.error.take());
    Ok((json(&found)?, Value(found.form), error))
}
