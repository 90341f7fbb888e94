//! The `value` column of a census.

use std::sync::RwLock;

use census::{Failure, Trial};
use solver_engine::Error::MemoryLimit;

use crate::{Error, ListedGame, Result, Search, Searcher, game::Analyse, sum::analyser};

/// A spreadsheet's cell holds little more.
const MAX_LENGTH: usize = 30_000;

/// Finds the values of instances. Each thread has an equal share of the memory, and an instance that
/// needs more waits until it can have it all. So no row depends on the number of threads.
pub(super) struct ValueColumn<G: ListedGame> {
    analyse: Analyse<G>,
    mib: usize,
    share_mib: usize,
    memory: RwLock<()>,
}

impl<G: ListedGame> ValueColumn<G> {
    pub(super) fn new(search: &Search) -> Result<Self> {
        let (mib, threads) = (search.mib(), search.threads.max(1));
        Ok(Self {
            analyse: analyser::<G>()?,
            mib,
            share_mib: mib / threads,
            memory: RwLock::new(()),
        })
    }

    pub(super) fn record(&self, game: &G, trial: &mut Trial<'_>) -> Result<(), Failure> {
        let mut attempt = |mib| {
            let search = Search { mib: Some(mib), ..Search::default().budget(trial.budget()) };
            let mut searcher = Searcher::new(game, &search);
            let analysis = (self.analyse)(game, &game.start(), &mut searcher);
            trial.spend(searcher.stats());
            analysis
        };
        let shared = self.memory.read();
        let mut analysis = attempt(self.share_mib);
        drop(shared);
        if matches!(analysis, Err(Error::Engine(MemoryLimit(_)))) && self.share_mib < self.mib {
            let _alone = self.memory.write();
            analysis = attempt(self.mib);
        }
        match analysis {
            Ok(analysis) => trial.record(analysis.value.text(MAX_LENGTH)),
            // The census knows a budget by the engine's error.
            Err(Error::Engine(error)) => return Err(error.into()),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}
