//! The chain from QBF through avoider-enforcer games to Paintbucket.

use avoider_enforcer::AvoiderEnforcer;
use qbf::{Lit, Qbf};
use reductions::{AvoiderEnforcerToPaintbucket, QbfToAvoiderEnforcer, QbfToPaintbucket, Reduction};

use crate::{Error, FormulaPart, ListedReduction, ReduceOptions, Result, part};

impl ListedReduction for QbfToAvoiderEnforcer {
    const OPTIONS: &[&str] = &["six_uniform"];

    fn build(formula: &Qbf, options: &ReduceOptions) -> Result<Self> {
        let reduce = if options.six_uniform { Self::six_uniform } else { Self::new };
        reduce(formula).map_err(Error::instance)
    }

    fn summary(&self) -> String {
        let (cells, sets) = (self.target().cells().len(), self.target().sets().len());
        format!(
            "Avoider-enforcer: {cells} cells and {sets} sets. The avoider starts, and wins exactly if the formula is true."
        )
    }

    fn parts(&self, played: &[Lit]) -> Vec<FormulaPart> {
        let of_clause = |clause| set_of(self, clause);
        part::of_formula(self.source(), played, |var| part::counterparts(self, var), of_clause)
    }
}

impl ListedReduction for AvoiderEnforcerToPaintbucket {
    const OPTIONS: &[&str] = &["twins"];

    fn build(game: &AvoiderEnforcer, options: &ReduceOptions) -> Result<Self> {
        let built = options.twins.map_or_else(|| Self::new(game), |k| Self::with_k(game, k));
        built.map_err(Error::instance)
    }

    fn summary(&self) -> String {
        let (gk, graph) = (self.gk(), self.target().board().to_graph());
        let (k, vertices, edges) = (gk.k(), graph.vertex_count(), graph.edge_count());
        let added = gk.source().cells().skip(self.source().cells().len()).map(|cell| {
            let (name, number) = (gk.source().name(cell), cell.index() + 1);
            format!("Remark 2.3 adds the cell {name} as number {number}.\n")
        });
        let added = String::from_iter(added);
        let promise =
            if gk.is_guaranteed() { ", and wins exactly if the avoider does" } else { "" };
        format!(
            "{added}G_K with K = {k}: {vertices} vertices and {edges} edges. Black starts{promise}."
        )
    }

    fn warning(&self) -> Option<String> {
        let (k, bound) = (self.gk().k(), self.gk().source().cells().len() + 2);
        let doubt = "so nothing is guaranteed: the winner may differ";
        (!self.gk().is_guaranteed()).then(|| format!("K = {k} is below |C| + 2 = {bound}, {doubt}"))
    }
}

impl ListedReduction for QbfToPaintbucket {
    const OPTIONS: &[&str] = &["six_uniform", "twins"];

    fn build(formula: &Qbf, options: &ReduceOptions) -> Result<Self> {
        QbfToAvoiderEnforcer::build(formula, options)?
            .then(|game| AvoiderEnforcerToPaintbucket::build(game, options))
    }

    fn summary(&self) -> String {
        format!("{}\n{}", self.first().summary(), self.second().summary())
    }

    fn warning(&self) -> Option<String> {
        self.second().warning()
    }

    fn parts(&self, played: &[Lit]) -> Vec<FormulaPart> {
        let of_clause = |clause| set_of(self.first(), clause);
        part::of_formula(self.source(), played, |var| part::counterparts(self, var), of_clause)
    }
}

/// The spot of a clause's set, which has the same name in the pictures of both games.
fn set_of(reduction: &QbfToAvoiderEnforcer, clause: usize) -> Vec<String> {
    reduction.set_of(clause).iter().map(|set| format!("set {}", set + 1)).collect()
}
