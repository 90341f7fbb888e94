//! Flag Coloring.

use std::process::ExitCode;

use anyhow::{Context, Result};
use census::{Failure, Trial};
use paintbucket_core::{Board, FlagColoring, Paintbucket, Vertex};
use solver_engine::{Game, Solver};

use super::{CliGame, GameName};
use crate::{commands::solve::Solve, files::Output, input::Input};

impl CliGame for FlagColoring {
    const NAME: GameName = GameName::FlagColoring;
    const COLUMN: &str = "nimber";
    const FROM_BOARD: Option<fn(Board) -> Self> = Some(Self::new);

    fn load(input: &Input, bytes: &[u8]) -> Result<Self> {
        Paintbucket::load(input, bytes).map(Self::from)
    }

    fn dot(&self, marked: &[Vertex]) -> Result<String> {
        Ok(self.to_dot(&self.start(), marked)?)
    }

    fn record(&self, trial: &mut Trial<'_>) -> Result<(), Failure> {
        let nimber = trial.ask(Solver::new(self), |solver| solver.grundy(&self.start()))?;
        trial.record(u64::from(nimber));
        Ok(())
    }

    fn solve(&self, command: &Solve, proof: Option<&Output>) -> Result<ExitCode> {
        command.on_engine(self, proof, |report, solver, _| {
            report.field("nimber", None::<u32>);
            let nimber = solver
                .grundy(&self.start())
                .context("the position is solved, but its Grundy value is not")?;
            report.line(format_args!("Grundy value: {nimber}"));
            report.field("nimber", nimber);
            Ok(())
        })
    }
}
