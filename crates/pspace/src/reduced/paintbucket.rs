//! The chain from QBF through avoider-enforcer games to Paintbucket.

use anyhow::{Result, ensure};
use avoider_enforcer::AvoiderEnforcer;
use reductions::{AvoiderEnforcerToPaintbucket, QbfToAvoiderEnforcer, QbfToPaintbucket, Reduction};
use solver_engine::{
    Game,
    picture::{Draw, Picture},
};

use super::{CliReduction, ReductionOptions};
use crate::{input::Input, output};

fn to_avoider_enforcer(input: &Input, options: &ReductionOptions) -> Result<QbfToAvoiderEnforcer> {
    let reduce = if options.six_uniform {
        QbfToAvoiderEnforcer::six_uniform
    } else {
        QbfToAvoiderEnforcer::new
    };
    Ok(reduce(&input.load()?)?)
}

fn to_paintbucket(
    game: &AvoiderEnforcer,
    options: &ReductionOptions,
) -> Result<AvoiderEnforcerToPaintbucket> {
    let Some(k) = options.twins else { return Ok(AvoiderEnforcerToPaintbucket::new(game)?) };
    let reduction = AvoiderEnforcerToPaintbucket::with_k(game, k)?;
    if !reduction.gk().is_guaranteed() {
        let bound = reduction.gk().source().cells().len() + 2;
        output::remark(format_args!(
            "warning: K = {k} is below |C| + 2 = {bound}, so nothing is guaranteed: the winner may differ"
        ));
    }
    Ok(reduction)
}

fn refuse_reach(input: &Input) -> Result<()> {
    ensure!(input.options.k.is_none(), "--k is the reach in Atropos; the K of G_K is --twins");
    Ok(())
}

impl CliReduction for QbfToAvoiderEnforcer {
    fn load(input: &Input, options: &ReductionOptions) -> Result<Self> {
        refuse_reach(input)?;
        ensure!(options.twins.is_none(), "--twins applies only to a reduction to paintbucket");
        to_avoider_enforcer(input, options)
    }

    fn summary(&self) -> String {
        let (cells, sets) = (self.target().cells().len(), self.target().sets().len());
        format!(
            "Avoider-enforcer: {cells} cells and {sets} sets. The avoider starts, and wins exactly if the formula is true."
        )
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.target().draw(&self.target().start(), &[])?)
    }
}

impl CliReduction for AvoiderEnforcerToPaintbucket {
    fn load(input: &Input, options: &ReductionOptions) -> Result<Self> {
        refuse_reach(input)?;
        ensure!(!options.six_uniform, "--six-uniform applies only to a reduction from qbf");
        to_paintbucket(&input.load()?, options)
    }

    fn summary(&self) -> String {
        let (gk, graph) = (self.gk(), self.target().board().to_graph());
        let (k, vertices, edges) = (gk.k(), graph.vertex_count(), graph.edge_count());
        let added = gk.source().cells().skip(self.source().cells().len());
        let added = added.map(|cell| {
            format!(
                "Remark 2.3 adds the cell {} as number {}.\n",
                gk.source().name(cell),
                cell.index() + 1
            )
        });
        let promise =
            if gk.is_guaranteed() { ", and wins exactly if the avoider does" } else { "" };
        added.collect::<String>()
            + &format!(
                "G_K with K = {k}: {vertices} vertices and {edges} edges. Black starts{promise}."
            )
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.gk().draw()?)
    }
}

impl CliReduction for QbfToPaintbucket {
    fn load(input: &Input, options: &ReductionOptions) -> Result<Self> {
        refuse_reach(input)?;
        to_avoider_enforcer(input, options)?.then(|game| to_paintbucket(game, options))
    }

    fn summary(&self) -> String {
        format!("{}\n{}", self.first().summary(), self.second().summary())
    }

    fn picture(&self) -> Result<Picture> {
        self.second().picture()
    }
}
