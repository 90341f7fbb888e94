//! Pictures.

use std::path::PathBuf;

use pspace::{Error, PictureFormat, files};
use pyo3::prelude::*;

use crate::{error::Result, output};

#[pyclass(frozen, module = "pspace._native")]
pub(crate) struct Picture(pub pspace::Picture);

#[pymethods]
impl Picture {
    fn svg(&self) -> String {
        self.0.to_svg()
    }

    fn png(&self, py: Python<'_>) -> Result<Vec<u8>> {
        Ok(py.detach(|| PictureFormat::Png.encode(&self.0))?)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        let format = PictureFormat::from_extension(&files::extension(&path));
        let format = format.ok_or(Error::Usage("the name must end in .svg or .png".into()))?;
        py.detach(|| Ok(output(&path, None)?.save(format.encode(&self.0)?)?))
    }
}
