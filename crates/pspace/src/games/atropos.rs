//! Atropos-k.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use atropos::{Atropos, Board, Format, Position, Reach};

use super::{CliGame, GameName};
use crate::{
    commands::solve::Solve,
    input::{Input, decode},
};

const FORMATS: &[(&str, &[&str], Format)] =
    &[("text", &[], Format::Triangle), ("referee", &[], Format::Referee)];

impl CliGame for Atropos {
    const NAME: GameName = GameName::Atropos;

    fn load(input: &Input, bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes)?;
        ensure!(
            input.format(FORMATS)?.is_none_or(|format| format == Format::of(&text)),
            "this is not the format that --format names: a referee string, and no other, starts with `[`"
        );
        let reach = input.options.k.as_deref().map(str::parse).transpose().context("--k")?;
        Ok(reach.into_iter().fold(text.parse()?, Self::with_reach))
    }

    fn diagram(&self, position: &Position) -> String {
        self.diagram(position)
    }

    fn solve(&self, command: &Solve) -> Result<ExitCode> {
        command.on_engine(self, |report, _, best_move| {
            let mv = best_move.and_then(|mv| self.referee_move(mv).ok());
            if let Some(mv) = &mv {
                report.line(format_args!("In the referee's syntax: {mv}"));
            }
            report.field("referee_move", mv);
            Ok(())
        })
    }
}

#[derive(clap::Subcommand)]
pub enum Family {
    /// The standard Atropos board, empty or after random moves
    Atropos {
        /// The number of empty nodes along a side
        size: u32,
        /// The reach: a positive integer or `inf`
        #[arg(long, default_value_t = Reach::ADJACENT)]
        k: Reach,
        /// Make up to this many random safe moves
        #[arg(long, default_value_t = 0)]
        moves: usize,
        /// The same seed gives the same moves
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Write the string of the course referee, which does not hold the reach
        #[arg(long, conflicts_with = "k")]
        referee: bool,
    },
}

impl Family {
    pub fn generate(&self) -> Result<String> {
        let Self::Atropos { size, k, moves, seed, referee } = *self;
        let game = Atropos::new(Board::standard(size)?, k).after_random_moves(moves, seed)?;
        Ok(if referee { game.to_referee()? + "\n" } else { game.to_string() })
    }
}
