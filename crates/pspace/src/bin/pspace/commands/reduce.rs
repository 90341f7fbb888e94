//! `pspace reduce`.

use std::path::PathBuf;

use pspace::{Catalog, Result, files};

use crate::{
    arguments::{Input, ReduceArgs},
    console::remark,
};

#[derive(clap::Args)]
pub struct Reduce {
    /// The file's game
    #[arg(hide_possible_values = true)]
    from: String,
    /// The game to build
    #[arg(hide_possible_values = true)]
    to: String,
    #[command(flatten)]
    input: Input,
    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reduction: ReduceArgs,
}

impl Reduce {
    pub fn run(&self, catalog: &Catalog) -> Result<()> {
        let path = self.output.as_deref();
        path.map(|path| catalog.check_text_name(path)).transpose()?;
        let [output] = files::check(&[&self.input.file], [path], None)?;
        let reduced = self.input.reduce(catalog, &self.from, &self.to, &self.reduction)?;
        output.unwrap_or_default().save_text(reduced.target().text()?)?;
        remark(reduced.summary());
        Ok(())
    }
}
