//! `pspace reduce`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;

use crate::{
    games::GameName,
    input::Input,
    output,
    reduced::{CliReduction, ReductionOptions, WithReduction},
};

#[derive(clap::Args)]
pub struct Reduce {
    /// The file's game: qbf or avoider-enforcer
    #[arg(hide_possible_values = true)]
    pub from: GameName,
    /// The game to build: avoider-enforcer, paintbucket or atropos
    #[arg(hide_possible_values = true)]
    pub to: GameName,
    #[command(flatten)]
    input: Input,
    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: ReductionOptions,
}

impl WithReduction for Reduce {
    fn run<R: CliReduction>(&self) -> Result<ExitCode> {
        let output = output::for_position(&[&self.input.file], self.output.as_deref())?;
        let reduction = R::load(&self.input, &self.options)?;
        output.save_text(reduction.target())?;
        output::remark(reduction.summary());
        Ok(ExitCode::SUCCESS)
    }
}
