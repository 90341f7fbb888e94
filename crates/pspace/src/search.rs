//! The options of any command that searches.

use std::{
    io::{self, IsTerminal},
    num::NonZeroUsize,
    thread,
    time::Duration,
};

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use solver_engine::{Budget, Guided, Solver, Table};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// The number of threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory for the table; 0 searches in polynomial space [default: 256]
    #[arg(long, value_name = "MIB")]
    memory: Option<usize>,
    /// Give up after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Give up after this many nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl SearchOptions {
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// The limits alone, with no progress display.
    pub fn budget(&self) -> Budget {
        let budget = self.timeout.into_iter().fold(Budget::new(), Budget::timeout);
        self.max_nodes.into_iter().fold(budget, Budget::max_nodes)
    }

    /// The limits, with a display on a terminal that lasts as long as the returned guard.
    pub fn watched_budget(&self) -> (Budget, Progress) {
        if !io::stderr().is_terminal() {
            return (self.budget(), Progress(ProgressBar::hidden()));
        }
        let bar = ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner());
        let progress = Progress(bar.clone());
        let budget = self.budget().on_progress(move |stats| {
            let (nodes, seconds) = (HumanCount(stats.nodes), stats.elapsed.as_secs());
            bar.set_message(format!("searching: {nodes} nodes in {seconds} s"));
            bar.tick();
        });
        (budget, progress)
    }

    pub fn table(&self) -> Result<Table> {
        let limit = crate::memory::LIMIT_MIB.unwrap_or(usize::MAX);
        let mib = self.memory.unwrap_or(Table::DEFAULT_MIB.min(limit / 2));
        ensure!(mib <= limit, "--memory {mib} is more than this machine's {limit} MiB");
        Ok(Table::with_mib(mib)?)
    }

    pub fn solver<'g, G: Guided>(&self, game: &'g G) -> Result<Solver<'g, G, G::Guide>> {
        Ok(Solver::new(game).table(&self.table()?).threads(self.threads()).budget(self.budget()))
    }
}

/// Clears the progress display when dropped.
pub struct Progress(ProgressBar);

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
