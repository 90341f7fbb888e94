//! QBF to Atropos-k.

use anyhow::{Context, Result, ensure};
use reductions::{QbfToAtropos, Reduction};
use solver_engine::picture::Picture;

use super::{CliReduction, ReductionOptions};
use crate::input::Input;

impl CliReduction for QbfToAtropos {
    fn load(input: &Input, options: &ReductionOptions) -> Result<Self> {
        ensure!(
            options.twins.is_none() && !options.six_uniform,
            "--twins and --six-uniform do not apply to atropos"
        );
        let mut input = input.clone();
        let reach = input.options.k.take().as_deref().unwrap_or("2").parse().context("--k")?;
        Ok(Self::new(&input.load()?, reach)?)
    }

    fn summary(&self) -> String {
        let (board, k) = (self.target().board(), self.target().reach());
        let (rows, empty) = (board.rows(), board.empty_nodes().len());
        format!(
            "Atropos-{k} on {rows} rows with {empty} empty nodes. \
             The hero wins exactly if the formula is true."
        )
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.draw()?)
    }
}
