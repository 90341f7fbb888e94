//! `pspace generate`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};

use crate::{games, output};

#[derive(clap::Args)]
#[command(subcommand_value_name = "FAMILY", subcommand_help_heading = "Families")]
pub struct Generate {
    #[command(subcommand)]
    family: Family,
    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "OUT", global = true)]
    output: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Family {
    #[command(flatten)]
    Paintbucket(games::paintbucket::Family),
    #[command(flatten)]
    AvoiderEnforcer(games::avoider_enforcer::Family),
    #[command(flatten)]
    Qbf(games::qbf::Family),
    #[command(flatten)]
    Atropos(games::atropos::Family),
}

impl Generate {
    pub fn run(&self) -> Result<ExitCode> {
        let output = output::for_position(&[], self.output.as_deref())?;
        let text = match &self.family {
            Family::Atropos(family) => family.generate()?,
            Family::Paintbucket(family) => family.generate()?,
            Family::AvoiderEnforcer(family) => family.generate()?,
            Family::Qbf(family) => family.generate()?,
        };
        output.save_text(text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Rows and columns from `7x9`, or from `7` for a square.
pub fn size(text: &str) -> Result<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let number = |text: &str| text.trim().parse().context("expected rows and columns, such as 7x9");
    Ok((number(rows)?, number(columns)?))
}
