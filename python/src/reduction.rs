//! The result of a reduction.

use pyo3::prelude::*;

use crate::{error::Result, picture::Picture, position::Position};

#[pyclass(frozen, module = "pspace._native")]
pub(crate) struct Reduced(pub pspace::Reduced);

#[pymethods]
impl Reduced {
    fn target(&self) -> Position {
        Position(self.0.target().clone())
    }

    fn summary(&self) -> String {
        self.0.summary()
    }

    fn warning(&self) -> Option<String> {
        self.0.warning()
    }

    fn labels(&self) -> Vec<(String, String)> {
        self.0.labels()
    }

    fn draw(&self) -> Result<Picture> {
        Ok(Picture(self.0.draw()?))
    }
}
