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
        let budget = self.timeout.into_iter().fold(Budget::new(), Budget::timeout);
        let error = match position.verify_file(&self.certificate, &budget) {
            Ok(verified) if self.json => return console.print_json(&verified),
            Ok(verified) => return console.print(verified),
            Err(error) => error,
        };
        let fate = match error {
            Error::Rejected(_) | Error::WrongFunctions(_) => "rejected",
            _ if error.is_budget() => "unchecked",
            _ => return Err(error.context(name)),
        };
        if self.json {
            console.print_json(&Verification::from(&error))?;
        }
        Err(error.context(format_args!("{name} is {fate}")))
    }
}
