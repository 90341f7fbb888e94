//! `pspace record`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};

use crate::{files, input, journal::explain};

#[derive(clap::Args)]
pub struct Record {
    /// The journal, which `--tasks` has started
    journal: PathBuf,
    /// Files of result lines; `-` for standard input
    #[arg(default_value = "-")]
    results: Vec<PathBuf>,
}

impl Record {
    pub fn run(&self) -> Result<ExitCode> {
        files::check(&self.results, [], Some(&self.journal))?;
        for path in &self.results {
            let lines = input::stream(path).with_context(|| input::name(path))?;
            census::record(&self.journal, lines).map_err(|error| match error {
                census::Error::BadResult(_) | census::Error::Input(_) => {
                    anyhow::Error::from(error).context(input::name(path))
                }
                error => explain(error, Some(&self.journal)),
            })?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
