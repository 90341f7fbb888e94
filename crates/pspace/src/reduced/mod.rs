//! What the commands need from a reduction, and the list of reductions.

mod paintbucket;
mod qbf_to_atropos;

use std::process::ExitCode;

use anyhow::{Result, bail};
use reductions::Reduction;
use solver_engine::picture::Picture;

use crate::{
    games::{CliGame, GameName},
    input::Input,
};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reduction")]
pub struct ReductionOptions {
    /// To paintbucket: the K of G_K, the number of twins in each cluster [default: cells + 2]
    #[arg(long, short = 'K', value_name = "K")]
    twins: Option<usize>,
    /// From qbf to avoider-enforcer or paintbucket: give every avoider set exactly 6 cells
    #[arg(long)]
    six_uniform: bool,
}

pub trait CliReduction: Reduction<Source: CliGame, Target: CliGame> {
    /// Reduces the instance in `input`.
    fn load(input: &Input, options: &ReductionOptions) -> Result<Self>;

    /// What was built, in a line or two.
    fn summary(&self) -> String;

    /// The target, with its parts labelled as in the proof.
    fn picture(&self) -> Result<Picture>;
}

/// A command's work, once the reduction's type is known.
pub trait WithReduction {
    fn run<R: CliReduction>(&self) -> Result<ExitCode>;
}

pub fn dispatch(from: GameName, to: GameName, command: &impl WithReduction) -> Result<ExitCode> {
    match (from, to) {
        (GameName::AvoiderEnforcer, GameName::Paintbucket) => {
            command.run::<reductions::AvoiderEnforcerToPaintbucket>()
        }
        (GameName::Qbf, GameName::AvoiderEnforcer) => {
            command.run::<reductions::QbfToAvoiderEnforcer>()
        }
        (GameName::Qbf, GameName::Paintbucket) => command.run::<reductions::QbfToPaintbucket>(),
        (GameName::Qbf, GameName::Atropos) => command.run::<reductions::QbfToAtropos>(),
        _ => bail!(
            "there is no reduction from {from} to {to}: qbf reduces to avoider-enforcer, \
             paintbucket and atropos, and avoider-enforcer to paintbucket"
        ),
    }
}
