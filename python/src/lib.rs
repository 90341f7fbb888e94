//! `pspace._native`: the library's calls, with plain arguments and results. The Python package around
//! it gives them their public form, and `pspace/_native.pyi` has their types.
//!
//! Whatever may take long lets go of the GIL. Results cross as the command line's JSON.

mod census;
mod error;
mod game;
mod incremental;
mod picture;
mod position;
mod reduction;
mod search;
mod session;
mod value;

use std::{path::Path, sync::LazyLock};

use pspace::{Catalog, files};
use pyo3::prelude::*;

use crate::error::Result;

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::standard);

fn json(result: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(result).map_err(std::io::Error::from)?)
}

/// A place to write to, by the command line's rules. It must not be the `journal`.
fn output(path: &Path, journal: Option<&Path>) -> Result<files::Output> {
    let [output] = files::check(&[] as &[&Path], [Some(path)], journal)?;
    Ok(output.unwrap_or_default())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        census::{Family, census},
        game::solve_game,
        incremental::Incremental,
        picture::Picture,
        position::{Position, generate, load, read},
        reduction::Reduced,
        search::Search,
        session::Session,
        value::{Value, evaluate},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
