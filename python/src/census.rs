//! A census into a table in memory.

use std::{path::PathBuf, sync::atomic::Ordering::Relaxed};

use pspace::{CensusOptions, Error, Size};
use pyo3::prelude::*;

use crate::{CATALOG, error::Result, picture::Picture, position::Reading, search::Search};

#[pyclass(frozen, module = "pspace._native")]
pub(crate) struct Family(pspace::Family);

#[pymethods]
impl Family {
    #[staticmethod]
    fn texts(texts: Vec<(String, String)>) -> Self {
        Self(pspace::Family::Texts(texts))
    }

    #[staticmethod]
    fn files(paths: Vec<PathBuf>) -> Self {
        Self(pspace::Family::Files(paths))
    }

    #[staticmethod]
    fn checkerboards(size: &str) -> Result<Self> {
        Ok(Self(pspace::Family::Checkerboards(size.parse()?)))
    }

    #[staticmethod]
    fn grids(size: &str, random: Option<u64>, seed: u64) -> Result<Self> {
        let size: Size = size.parse()?;
        let drawn = |count| pspace::Family::RandomGrids { size, count, seed };
        Ok(Self(random.map_or(pspace::Family::Grids(size), drawn)))
    }

    #[staticmethod]
    fn sizes(least: u32, greatest: u32) -> Self {
        Self(pspace::Family::Sizes(least..=greatest))
    }
}

/// `values`, `stats`, `journal`, `retry` and `shard`.
#[derive(FromPyObject)]
pub(crate) struct Tabling(bool, bool, Option<PathBuf>, bool, Option<String>);

/// The table as JSON Lines, and the chart of a family that has one.
#[pyfunction]
pub(crate) fn census(
    py: Python<'_>,
    game: &str,
    family: &Family,
    reading: Reading,
    tabling: Tabling,
    search: &Search,
) -> Result<(Vec<u8>, Option<Picture>)> {
    let Tabling(values, stats, journal, retry, shard) = tabling;
    let mut options = CensusOptions::default();
    (options.read, options.values) = (reading.into(), values);
    (options.journal, options.retry) = (journal, retry);
    options.shard = shard.as_deref().map(str::parse).transpose().map_err(Error::Census)?;
    // Its progress is counted in rows, not in the nodes of each instance.
    let quiet = search.search.clone().budget(search.budget.clone().on_progress(|_| ()));
    py.detach(|| {
        let census = CATALOG.census(game, &family.0, &options, &quiet)?;
        let (mut table, mut outcomes) = (Vec::new(), census.outcomes());
        let writer = census.writer(&mut table, ::census::Format::JsonLines);
        let mut writer = if stats { writer.with_stats() } else { writer };
        census.run(|rows| {
            search.done.fetch_add(rows.len() as u64, Relaxed);
            outcomes.iter_mut().for_each(|outcomes| outcomes.add(rows));
            writer.write(rows)
        })?;
        // A chart that is too large to draw must not cost the table.
        Ok((table, outcomes.and_then(|outcomes| outcomes.draw().ok()).map(Picture)))
    })
}
