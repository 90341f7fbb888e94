//! Atropos-k.

use std::process::ExitCode;

use anyhow::{Context, Result};
use atropos::{Atropos, Board, Reach};
use solver_engine::text::ParseError;

use super::{CliGame, GameName};
use crate::{
    commands::solve::Solve,
    files::Output,
    input::{Input, decode},
};

type Reader = fn(&str) -> Result<Atropos, ParseError>;

const FORMATS: &[(&str, &[&str], Reader)] =
    &[("text", &[], str::parse), ("referee", &[], Atropos::from_referee)];

impl CliGame for Atropos {
    const NAME: GameName = GameName::Atropos;

    fn load(input: &Input, bytes: &[u8]) -> Result<Self> {
        let game = input.format(FORMATS)?.unwrap_or(str::parse)(&decode(bytes))?;
        let reach = input.options.k.as_deref().map(str::parse).transpose().context("--k")?;
        Ok(reach.into_iter().fold(game, Self::with_reach))
    }

    fn solve(&self, command: &Solve, proof: Option<&Output>) -> Result<ExitCode> {
        command.on_engine(self, proof, |report, _, best_move| {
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
