//! `pspace value`.

use std::{ffi::OsString, path::PathBuf};

use pspace::{Catalog, Error, Result, Sum, Value, files};
use serde_json::json;

use crate::{
    arguments::{Input, ReadArgs, SearchArgs},
    console::{Console, work_done},
};

#[derive(clap::Args)]
pub struct ValueOf {
    /// The game
    #[arg(required_unless_present = "plus", requires = "files")]
    game: Option<String>,
    /// The positions to add up; `-` for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Add a position of another game, in the format that its extension says
    #[arg(long, num_args = 2, value_names = ["GAME", "FILE"])]
    and: Vec<OsString>,
    /// Add a value, such as `v*` or `{1|-1/2}`
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    plus: Vec<String>,
    #[command(flatten)]
    read: ReadArgs,
    /// Write one JSON object and nothing else to standard output
    #[arg(long)]
    json: bool,
    /// The most characters in one value's text
    #[arg(long, value_name = "N", default_value_t = Value::DEFAULT_LENGTH)]
    max_length: usize,
    #[command(flatten)]
    search: SearchArgs,
}

impl ValueOf {
    pub fn run(&self, catalog: &Catalog, console: &mut Console<'_>) -> Result<()> {
        let sum = self.sum(catalog)?;
        let found = match self.search.watch(|search| sum.value(search)) {
            Err(Error::Unsolved(unsolved)) if self.json => {
                let (error, work) = (&unsolved.error, unsolved.work);
                console.print_json(&json!({
                    "value": null, "canonical": null, "outcome": null,
                    "error": error, "nodes": work.nodes, "seconds": work.seconds,
                }))?;
                return Err(unsolved.error);
            }
            result => result?,
        };
        match self.json {
            true => console.print_json(&found)?,
            false => {
                console.print(format_args!("{found}{}\n", work_done(found.nodes, found.seconds)))?
            }
        }
        found.error.map_or(Ok(()), Err)
    }

    fn sum(&self, catalog: &Catalog) -> Result<Sum> {
        let own = self.game.iter().flat_map(|game| {
            let input = |file: &PathBuf| Input { file: file.clone(), read: self.read.clone() };
            self.files.iter().map(move |file| (game.clone(), input(file)))
        });
        let others = self.and.as_chunks().0.iter().map(|[game, file]| {
            (game.to_string_lossy().into(), Input { file: file.into(), read: ReadArgs::default() })
        });
        let inputs = Vec::from_iter(own.chain(others));
        let paths = Vec::from_iter(inputs.iter().map(|(_, input)| &input.file));
        let from_pipe = paths.iter().filter(|path| files::is_standard(path)).count();
        Error::unless(from_pipe <= 1, "standard input holds one position, so name `-` only once")?;
        Error::unless(!self.read.options().misere, "values are only for normal play")?;
        files::check(&paths, [], None)?;

        let mut sum = Sum::default().max_length(self.max_length);
        for (game, input) in &inputs {
            sum = sum.plus(input.load(catalog, game)?);
        }
        for text in &self.plus {
            let value = self.search.search()?.calculator().read(text);
            sum = sum.plus_value(value.map_err(|error| Error::from(error).context("--plus"))?);
        }
        Ok(sum)
    }
}
