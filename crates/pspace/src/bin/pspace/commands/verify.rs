//! `pspace verify`.

use std::{path::PathBuf, time::Duration};

use pspace::{Budget, Catalog, Error, Result, Verification, files};

use crate::{
    arguments::{Input, seconds},
    console::Console,
};

#[derive(clap::Args)]
pub struct Verify {
    /// The game
    game: String,
    #[command(flatten)]
    input: Input,
    /// A file from `pspace solve --certificate`
    certificate: PathBuf,
    /// Write one JSON object and nothing else to standard output
    #[arg(long)]
    json: bool,
    /// Give up checking a formula's functions after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl Verify {
    pub fn run(&self, catalog: &Catalog, console: &mut Console<'_>) -> Result<()> {
        files::check(&[&self.input.file, &self.certificate], [], None)?;
        let position = self.input.load(catalog, &self.game)?;
        let name = files::name(&self.certificate);
        let proof = files::read(&self.certificate).map_err(|e| Error::from(e).context(&name))?;
        let budget = self.timeout.into_iter().fold(Budget::new(), Budget::timeout);
        let result = if qbf::Functions::is_aiger(&proof) {
            position.verify_functions(&proof, &budget)
        } else {
            position.verify(proof)
        };
        if self.json {
            console.print_json(&Verification::from(&result))?;
        } else if let Ok(winner) = result {
            console.print(format_args!("Verified. Winner: {winner}\n"))?;
        }
        let fate =
            if result.as_ref().is_err_and(Error::is_budget) { "unchecked" } else { "rejected" };
        result.map(drop).map_err(|error| error.context(format_args!("{name} is {fate}")))
    }
}
