//! QBF to Atropos-k.

use qbf::{Lit, Qbf};
use reductions::{Gadget, QbfToAtropos, Reduction, Wire};

use crate::{Error, FormulaPart, ListedReduction, ReduceOptions, Result, part};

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

    fn parts(&self, played: &[Lit]) -> Vec<FormulaPart> {
        let nodes = |is_wanted: &dyn Fn(Gadget) -> bool| {
            let nodes = self.target().board().empty_nodes().iter();
            let nodes = nodes.filter(|&&node| self.gadget_at(node).is_some_and(is_wanted));
            nodes.map(ToString::to_string).collect()
        };
        let of_variable = |var| {
            nodes(&|gadget| match gadget {
                Gadget::Switch(own) | Gadget::Merge(own) => own == var,
                Gadget::Check(lit) | Gadget::Path(Wire::Assignment(lit)) => lit.var() == var,
                _ => false,
            })
        };
        let of_clause = |clause| {
            nodes(&|gadget| match gadget {
                Gadget::ClauseSwitch(own)
                | Gadget::LiteralSwitch(own, _)
                | Gadget::Path(Wire::Clause(own)) => own == clause,
                _ => false,
            })
        };
        part::of_formula(self.source(), played, of_variable, of_clause)
    }
}
