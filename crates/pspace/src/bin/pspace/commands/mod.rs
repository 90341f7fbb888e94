//! The commands, one to a file. Games, formats, reductions and generators come from the catalog.

mod census;
mod generate;
mod play;
mod reduce;
mod render;
mod solve;
mod value;
mod verify;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, builder::PossibleValuesParser};
use pspace::{Catalog, Reducer, Result};

use crate::console::{Console, remark, without_passwords};

/// Solves PSPACE-complete games exactly, and runs their hardness proofs.
#[derive(clap::Parser)]
#[command(
    name = "pspace",
    version,
    after_help = "Example:\n  pspace generate checkerboard 7x7 | pspace solve paintbucket -\n\n\
        Exit status: 0 answered, 1 certificate rejected, 2 bad input or usage, 3 a budget ran out."
)]
enum Command {
    /// Say who wins, and give a winning move
    #[command(
        after_help = "Example:\n  pspace solve paintbucket board.txt --first white --all-moves"
    )]
    Solve(solve::Solve),
    /// Give the canonical value of a position, or of the sum of several
    #[command(after_help = "Examples:\n  pspace value paintbucket board.txt\n  \
        pspace value paintbucket a.txt b.txt --and flag-coloring flag.txt --plus 'v*'")]
    Value(value::ValueOf),
    /// Turn an instance of one game into one of another, with the same winner
    #[command(
        after_help = "Example:\n  pspace reduce qbf atropos formula.qdimacs --k 3 -o board.txt"
    )]
    Reduce(reduce::Reduce),
    /// Check a certificate, and list the lemmas that it relies on
    #[command(
        after_help = "Example:\n  pspace solve paintbucket board.txt --certificate board.proof\n  \
        pspace verify paintbucket board.txt board.proof"
    )]
    Verify(verify::Verify),
    /// Draw a position, a line of best play or a reduction
    #[command(
        after_help = "Example:\n  pspace render qbf formula.qdimacs --as atropos -o board.svg"
    )]
    Render(render::Render),
    /// Play against perfect play in the terminal
    #[command(after_help = "Example:\n  pspace play paintbucket board.txt --side white")]
    Play(play::Play),
    /// Write a standard instance
    #[command(after_help = "Example:\n  pspace generate checkerboard 7x7 -o board.txt")]
    Generate(generate::Generate),
    /// Solve a family or stream of instances into a table
    #[command(
        after_help = "Examples:\n  pspace census paintbucket --checkerboards 6x8 --picture outcomes.svg\n  \
        nauty-geng -cb 10 | pspace census paintbucket - --graph6 --journal graphs.journal\n  \
        pspace census atropos --sizes 1-6 --k 1,2,inf"
    )]
    Census(Box<census::Census>),
    /// Add the results of tasks, run anywhere, to a journal
    #[command(after_help = "Example:\n  \
        pspace solve paintbucket board.txt --journal run.journal --tasks > tasks\n  \
        head -n 8 tasks | parallel pspace solve paintbucket board.txt --task {} | pspace record run.journal")]
    Record {
        /// The journal, which `--tasks` has started
        journal: PathBuf,
        /// Files of result lines; `-` for standard input
        #[arg(default_value = "-")]
        results: Vec<PathBuf>,
    },
    /// Write a script of completions for a shell
    #[command(after_help = "Example:\n  source <(pspace completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command that `arguments` spell. Bad usage and `--help` end the process.
pub fn run(
    catalog: &Catalog,
    arguments: impl Iterator<Item = OsString>,
    console: &mut Console<'_>,
) -> Result<ExitCode> {
    let matches = parser(catalog).try_get_matches_from(arguments).unwrap_or_else(|error| {
        let message = error.to_string();
        if error.use_stderr() && without_passwords(&message) != message {
            remark(message.trim_end());
            std::process::exit(error.exit_code());
        }
        error.exit()
    });
    match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Solve(solve) => return solve.run(catalog, console),
        Command::Value(value) => value.run(catalog, console),
        Command::Reduce(reduce) => reduce.run(catalog),
        Command::Verify(verify) => verify.run(catalog, console),
        Command::Render(render) => render.run(catalog),
        Command::Play(play) => play.run(catalog, console),
        Command::Generate(generate) => generate.run(catalog, &matches),
        Command::Census(census) => census.run(catalog, console),
        Command::Record { journal, results } => pspace::record(&journal, &results),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut parser(catalog), "pspace", &mut script);
            console.print(String::from_utf8_lossy(&script))
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

/// The commands, with the names in `catalog` filled in.
fn parser(catalog: &Catalog) -> clap::Command {
    let games = PossibleValuesParser::new(catalog.games().map(|(name, _)| name));
    let formats = String::from_iter(catalog.games().map(|(game, formats)| {
        format!("\n{game}: {}", Vec::from_iter(formats.iter().map(|format| format.name)).join(", "))
    }));
    let either = |end: fn(&Reducer) -> &'static str| {
        let mut names = Vec::new();
        for name in catalog.reducers().iter().map(end) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last.to_owned() } else { format!("{} or {last}", names.join(", ")) }
    };
    let fill = |argument: clap::Arg| {
        let help = argument.get_help().cloned().unwrap_or_default();
        match argument.get_id().as_str() {
            "game" | "target" => argument.value_parser(games.clone()),
            "from" => {
                argument.value_parser(games.clone()).help(format!("{help}: {}", either(|r| r.from)))
            }
            "to" => {
                argument.value_parser(games.clone()).help(format!("{help}: {}", either(|r| r.to)))
            }
            "format" => argument.long_help(format!("{help}\n{formats}")),
            _ => argument,
        }
    };
    Command::command().mut_subcommands(|command| match command.get_name() {
        "generate" => command.subcommands(catalog.generators().iter().map(generate::subcommand)),
        _ => command.mut_args(fill),
    })
}
