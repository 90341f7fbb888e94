//! QBF to Atropos-k.

use qbf::Qbf;
use reductions::{QbfToAtropos, Reduction};

use crate::{Error, ListedReduction, ReduceOptions, Result};

impl ListedReduction for QbfToAtropos {
    const OPTIONS: &[&str] = &["k"];

    fn build(formula: &Qbf, options: &ReduceOptions) -> Result<Self> {
        let reach = options.k.as_deref().unwrap_or("2").parse();
        let reach = reach.map_err(|error| Error::Usage(format!("--k: {error}")))?;
        Self::new(formula, reach).map_err(Error::instance)
    }

    fn summary(&self) -> String {
        let (board, k) = (self.target().board(), self.target().reach());
        let (rows, empty) = (board.rows(), board.empty_nodes().len());
        format!(
            "Atropos-{k} on {rows} rows with {empty} empty nodes. \
             The hero wins exactly if the formula is true."
        )
    }
}
