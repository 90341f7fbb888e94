//! The commands, one to a file.

mod census;
pub mod generate;
mod play;
mod record;
mod reduce;
mod render;
pub mod solve;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::{Arguments, files::Output, reduced};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say who wins, and give a winning move
    #[command(
        after_help = "Example:\n  pspace solve paintbucket board.txt --first white --all-moves"
    )]
    Solve(solve::Solve),
    /// Turn an instance of one game into one of another, with the same winner
    #[command(
        after_help = "Example:\n  pspace reduce qbf atropos formula.qdimacs --k 3 -o board.txt"
    )]
    Reduce(reduce::Reduce),
    /// Check a certificate against the rules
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
    Record(record::Record),
    /// Write a script of completions for a shell
    #[command(after_help = "Example:\n  source <(pspace completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(&self) -> Result<ExitCode> {
        match self {
            Self::Solve(solve) => solve.game.dispatch(solve),
            Self::Reduce(reduce) => reduced::dispatch(reduce.from, reduce.to, reduce),
            Self::Verify(verify) => verify.game.dispatch(verify),
            Self::Render(render) => match render.target {
                Some(target) => reduced::dispatch(render.game, target, render),
                None => render.game.dispatch(render),
            },
            Self::Play(play) => match play.target {
                Some(target) => reduced::dispatch(play.game, target, play),
                None => play.game.dispatch(play),
            },
            Self::Generate(generate) => generate.run(),
            Self::Census(census) => census.game.dispatch(&**census),
            Self::Record(record) => record.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Arguments::command(), "pspace", &mut script);
                Output::default().save(script)?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}
