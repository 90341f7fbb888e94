//! `pspace generate`, with a subcommand for each generator in the catalog.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches};
use pspace::{Catalog, Generator, Parameter, ParameterKind, Result, files};

#[derive(clap::Args)]
#[command(subcommand_value_name = "FAMILY", subcommand_help_heading = "Families")]
#[command(subcommand_required = true, arg_required_else_help = true)]
pub struct Generate {
    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "OUT", global = true, display_order = 100)]
    output: Option<PathBuf>,
}

pub fn subcommand(generator: &Generator) -> clap::Command {
    let argument = |&Parameter { name, help, kind, value_name, check }: &Parameter| {
        let argument = Arg::new(name).help(help);
        let with_value = (argument.clone())
            .value_name(value_name.map_or(name.to_uppercase(), String::from))
            .value_parser(move |text: &str| check(text).map(|()| text.to_owned()));
        match kind {
            ParameterKind::Required => with_value.required(true),
            ParameterKind::Optional(default) => with_value.long(name).default_value(default),
            _ => argument.long(name).action(ArgAction::SetTrue),
        }
    };
    let Generator { name, about, alias, example, parameters, .. } = generator;
    let command = clap::Command::new(name).about(about).visible_aliases(*alias);
    let example = example.map(|example| format!("Example:\n  pspace generate {name} {example}"));
    example
        .into_iter()
        .fold(command, clap::Command::after_help)
        .args(parameters.iter().map(argument))
}

impl Generate {
    /// `matches` are those of the whole command line.
    pub fn run(&self, catalog: &Catalog, matches: &ArgMatches) -> Result<()> {
        let path = self.output.as_deref();
        path.map(|path| catalog.check_text_name(path)).transpose()?;
        let [output] = files::check(&[] as &[&Path], [path], None)?;
        let family = matches.subcommand().and_then(|(_, generate)| generate.subcommand());
        let (name, matches) = family.expect("clap requires a family");
        let names = matches.ids().map(|id| id.as_str()).filter(|&id| id != "output");
        let values = names.filter_map(|id| Some((id, matches.get_raw(id)?.next()?.to_str()?)));
        let text = catalog.generate(name, &Vec::from_iter(values))?;
        Ok(output.unwrap_or_default().save_text(text)?)
    }
}
