//! `pspace verify`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};

use crate::{
    games::{CliGame, GameName, WithGame},
    input::{self, Input},
    output::Report,
};

#[derive(clap::Args)]
pub struct Verify {
    /// The game
    pub game: GameName,
    #[command(flatten)]
    input: Input,
    /// A file from `pspace solve --certificate`
    certificate: PathBuf,
    /// Write one JSON object and nothing else to standard output
    #[arg(long)]
    json: bool,
}

impl WithGame for Verify {
    fn run<G: CliGame>(&self) -> Result<ExitCode> {
        crate::files::check(&[&self.input.file, &self.certificate], [], None)?;
        let game: G = self.input.load()?;
        let name = input::name(&self.certificate);
        let bytes = input::read(&self.certificate).context(name.clone())?;
        // Damaged bytes are one more way of being no proof, so they are left to the checker.
        let result = solver_engine::verify(&game, &input::decode(&bytes));

        let mut report = Report::default();
        report.field("valid", result.is_ok());
        report.field("winner", result.as_ref().ok().map(|&outcome| game.outcome_name(outcome)));
        match &result {
            Ok(outcome) => {
                report.line(format_args!("Verified. Winner: {}", game.outcome_name(*outcome)))
            }
            Err(rejection) => report.field("error", rejection.to_string()),
        }
        let printed = if self.json || result.is_ok() { report.print(self.json) } else { Ok(()) };
        result.context(format!("{name} is rejected"))?;
        printed.map(|()| ExitCode::SUCCESS)
    }
}
