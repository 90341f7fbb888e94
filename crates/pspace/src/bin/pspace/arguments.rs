//! The arguments that several commands share.

use std::{
    io::{self, IsTerminal},
    num::NonZeroUsize,
    path::PathBuf,
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use pspace::{Budget, Catalog, Position, ReadOptions, ReduceOptions, Reduced, Result, Search};

use crate::console::{progress, remark, warn};

#[derive(Clone, clap::Args)]
pub struct Input {
    /// The position; `-` for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Clone, Default, clap::Args)]
pub struct ReadArgs {
    /// The player to move; overrides the file [default: black, avoider]
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,
    /// Atropos reach: a positive integer or `inf`; overrides the file [default: 1, or 2 in a reduction]
    #[arg(long)]
    k: Option<String>,
    /// The file's format, where its extension does not say
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Every ending has the other winner
    #[arg(long)]
    misere: bool,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let (mut options, Self { first, k, format, misere }) =
            (ReadOptions::default(), self.clone());
        (options.first, options.k, options.format, options.misere) = (first, k, format, misere);
        options
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reduction")]
pub struct ReduceArgs {
    /// To paintbucket: the K of G_K, the number of twins in each cluster [default: cells + 2]
    #[arg(long, short = 'K', value_name = "K")]
    twins: Option<usize>,
    /// From qbf to avoider-enforcer or paintbucket: give every avoider set exactly 6 cells
    #[arg(long)]
    six_uniform: bool,
}

impl Input {
    pub fn load(&self, catalog: &Catalog, game: &str) -> Result<Position> {
        let position = catalog.load(game, &self.file, &self.read.options())?;
        position.warnings().iter().for_each(|warning| warn(&self.file, warning));
        Ok(position)
    }

    /// Reads the file and reduces it. `--k` is then about the game that is built.
    pub fn reduce(
        &self,
        catalog: &Catalog,
        from: &str,
        to: &str,
        arguments: &ReduceArgs,
    ) -> Result<Reduced> {
        let (mut input, mut options) = (self.clone(), ReduceOptions::default());
        options.k = input.read.k.take();
        (options.twins, options.six_uniform) = (arguments.twins, arguments.six_uniform);
        let reduced = catalog.reducer(from, to)?.reduce(&input.load(catalog, from)?, &options)?;
        reduced.warning().inspect(|warning| remark(format_args!("warning: {warning}")));
        Ok(reduced)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct JournalArgs {
    /// Keep results in this file, and go on from those already there
    #[arg(long, value_name = "FILE")]
    pub journal: Option<PathBuf>,
    /// Solve nothing, but list the tasks that the journal still needs, the most urgent first
    #[arg(long, requires = "journal")]
    pub tasks: bool,
    /// Run one of the listed tasks, and write result lines for `pspace record`
    #[arg(long, conflicts_with_all = ["journal", "tasks"], allow_hyphen_values = true)]
    pub task: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// The number of threads [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory for the table or for values; 0 solves in polynomial space [default: 256]
    #[arg(long, value_name = "MIB")]
    memory: Option<usize>,
    /// Give up after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Give up after this many nodes
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
}

pub fn seconds(text: &str) -> Result<Duration, Box<dyn std::error::Error + Send + Sync>> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl SearchArgs {
    fn budget(&self) -> Budget {
        let budget = self.timeout.into_iter().fold(Budget::new(), Budget::timeout);
        self.max_nodes.into_iter().fold(budget, Budget::max_nodes)
    }

    /// The same arguments, with this timeout unless they have a budget.
    pub fn or_timeout(&self, timeout: Duration) -> Self {
        Self { timeout: self.timeout.or(self.max_nodes.is_none().then_some(timeout)), ..*self }
    }

    fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    pub fn search(&self) -> Result<Search> {
        let search = Search::default().threads(self.threads());
        self.memory.into_iter().try_fold(search.budget(self.budget()), Search::memory)
    }

    /// Runs `job`, and shows the progress of its search on a terminal.
    pub fn watch<T>(&self, job: impl FnOnce(&Search) -> Result<T>) -> Result<T> {
        if !io::stderr().is_terminal() {
            return job(&self.search()?);
        }
        let bar = ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner());
        let (shown, threads) = (bar.clone(), self.threads());
        let result = job(&self.search()?.budget(self.budget().on_progress(move |stats| {
            shown.set_message(progress(stats, threads));
            shown.tick();
        })));
        bar.finish_and_clear();
        result
    }
}
