//! The library's errors as the exceptions of `pspace._errors`.

use std::io;

use pspace::Error;
use pyo3::prelude::*;
use solver_engine::{
    Error::{GameOver, IllegalMove},
    ShareError,
};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// An error of the library on its way to Python.
pub(crate) struct Failure(Error);

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error): Failure) -> Self {
        if let Error::Io(cause) = error.root() {
            return io::Error::new(cause.kind(), error.to_string()).into();
        }
        Python::attach(|py| exception(py, &error).map_or_else(|failed| failed, PyErr::from_value))
    }
}

/// For an error that comes with part of an answer: the exception, not yet raised.
pub(crate) fn unraised(py: Python<'_>, error: Option<Error>) -> Option<Py<PyAny>> {
    error.map(|error| PyErr::from(Failure(error)).into_value(py).into_any())
}

fn exception<'py>(py: Python<'py>, error: &Error) -> PyResult<Bound<'py, PyAny>> {
    let (class, cause) = match error.root() {
        root if error.is_budget() => ("BudgetError", root.to_string()),
        Error::Parse(fault) => ("ParseError", fault.cause().to_owned()),
        Error::Rejected(rejection) => ("CertificateError", rejection.cause.clone()),
        root @ Error::WrongFunctions(_) => ("CertificateError", root.to_string()),
        root @ Error::Engine(IllegalMove(_) | GameOver) => ("IllegalMoveError", root.to_string()),
        root @ (Error::Usage(_) | Error::Share(ShareError::BadUrl)) => {
            ("OptionError", root.to_string())
        }
        root @ (Error::Instance(_) | Error::Census(_)) => ("InputError", root.to_string()),
        root => ("Error", root.to_string()),
    };
    let class = py.import("pspace._errors")?.getattr(class)?;
    let exception = class.call1((error.to_string(), cause, error.line()))?;
    if let Error::Unsolved(unsolved) = error {
        exception.setattr("nodes", unsolved.work.nodes)?;
        exception.setattr("seconds", unsolved.work.seconds)?;
    }
    Ok(exception)
}
