//! A census of any game: which instances, which columns, and what each row is asked.

mod instances;
mod options;
mod outcomes;
mod values;

use std::{
    fmt,
    io::{self, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
    sync::Arc,
};

use census::{Failure, Instance, Row, RowWriter, Shard, Summary, Trial};
use solver_engine::Player;

use crate::{Error, Family, ListedGame, ReadOptions, Result, Search, files, game};
pub(crate) use instances::has_family;
pub use options::CensusOptions;
pub use outcomes::Outcomes;
use values::ValueColumn;

/// Builds one instance and fills its row.
type Job = Box<dyn Fn(&mut Trial<'_>, &Search) -> Result<(), Failure> + Send>;

/// Many instances of one game, ready to be solved into a table.
///
/// # Examples
///
/// ```
/// use pspace::{Catalog, Family};
///
/// let family = Family::Checkerboards("2x2".parse()?);
/// let (options, search) = Default::default();
/// let census = Catalog::standard().census("paintbucket", &family, &options, &search)?;
/// let mut csv = Vec::new();
/// let mut writer = census.writer(&mut csv, census::Format::Csv);
/// census.run(|rows| writer.write(rows))?;
/// assert!(csv.ends_with(b"2x2,white,black,,2\n"));
/// # Ok::<(), pspace::Error>(())
/// ```
pub struct Census {
    runner: census::Census,
    jobs: Box<dyn Iterator<Item = io::Result<Instance<Job>>> + Send>,
    search: Search,
    journal: Option<PathBuf>,
    outcomes: Option<Outcomes>,
}

impl Census {
    pub(crate) fn new<G: ListedGame>(
        family: &Family,
        options: &CensusOptions,
        search: &Search,
    ) -> Result<Self> {
        let ReadOptions { first, k, format, misere } = &options.read;
        let first = first.as_deref().map(|name| game::player(G::PLAYERS, name)).transpose();
        let first = first.map_err(|error| error.context("--first"))?;
        let starters: &[Player] = match first {
            None => &Player::BOTH,
            Some(Player::First) => &[Player::First],
            Some(Player::Second) => &[Player::Second],
        };
        let column = |player: &Player| format!("{}_first", G::PLAYERS[player.index()]);
        let mut columns: Vec<String> =
            G::WITH_FIRST.map_or(vec![G::COLUMN.into()], |_| starters.iter().map(column).collect());
        let outcomes = Outcomes::new(family, G::PLAYERS, starters[0], &columns);
        let (mut search, mut values) = (search.clone(), None);
        if options.values {
            search.mib = Some(search.mib() / 2);
            values = Some(Arc::new(ValueColumn::<G>::new(&search)?));
            columns.push("value".into());
        }

        // Journals are bound to this text, so it must never change.
        let [k, format] =
            [k, format].map(|text| text.as_deref().unwrap_or_default().to_lowercase());
        let misere = if *misere { " misere" } else { "" };
        let settings = format!("{} {} k={k} format={format}{misere}", G::NAME, describe(family));
        let runner = census::Census::new(columns).settings(settings).threads(search.threads);
        let runner = runner.table(&search.new_table()?).budget(search.budget.clone());
        let runner = options.shard.into_iter().fold(runner, census::Census::shard);
        let runner = options.journal.iter().fold(runner, census::Census::journal);
        let runner = if options.retry { runner.retry() } else { runner };

        let jobs = instances::of::<G>(family, options)?.map(move |instance| {
            Ok(instance?.map(|build| -> Job {
                let values = values.clone();
                Box::new(move |trial, search| {
                    let game = examine(build()?, starters, trial, search)?;
                    values.iter().try_for_each(|column| column.record(&game, trial))
                })
            }))
        });
        let journal = options.journal.clone();
        Ok(Self { runner, jobs: Box::new(jobs), search, journal, outcomes })
    }

    /// A writer of its table, as CSV or JSON Lines.
    pub fn writer<W: Write>(&self, out: W, format: census::Format) -> RowWriter<W> {
        RowWriter::new(out, format, &self.runner)
    }

    /// An empty chart for its rows, if the family has two parameters.
    pub fn outcomes(&self) -> Option<Outcomes> {
        self.outcomes.clone()
    }

    /// Solves the instances, and passes their rows to `sink` in order, a few at a time.
    ///
    /// # Errors
    ///
    /// If the journal is refused, a stream of instances breaks off, or `sink` fails. An instance
    /// that is bad or over budget is no error: its row says so.
    pub fn run(self, sink: impl FnMut(&[Row]) -> io::Result<()>) -> Result<Summary> {
        let summary = self.runner.run(self.jobs, |job, trial| job(trial, &self.search), sink);
        summary.map_err(|error| Error::of_run(error, self.journal.as_deref()))
    }

    /// Which of `count` shards the journal still needs. It starts the journal if there is none.
    ///
    /// # Errors
    ///
    /// If the journal is refused, or a stream of instances breaks off.
    pub fn tasks(self, count: NonZeroU64) -> Result<Vec<Shard>> {
        let shards = self.runner.unfinished_shards(self.jobs, count);
        shards.map_err(|error| Error::of_run(error, self.journal.as_deref()))
    }
}

impl fmt::Debug for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runner.fmt(f)
    }
}

/// Fills a row: a column for each of `starters` if the game lets either start, and otherwise one.
/// Gives the game back.
fn examine<G: ListedGame>(
    mut game: G,
    starters: &[Player],
    trial: &mut Trial<'_>,
    search: &Search,
) -> Result<G, Failure> {
    let Some(with_first) = G::WITH_FIRST else { return game.record(trial, search).map(|()| game) };
    for &player in starters {
        game = with_first(game, player);
        game.record(trial, search)?;
    }
    Ok(game)
}

/// The family's part of a journal's settings.
fn describe(family: &Family) -> String {
    match family {
        Family::Files(_) | Family::Graph6(_) => "files".to_owned(),
        Family::Texts(_) => "texts".to_owned(),
        Family::Checkerboards(size) => format!("checkerboards {size}"),
        Family::Grids(size) => format!("grids {size}"),
        Family::RandomGrids { size, seed, .. } => format!("grids {size} seed {seed}"),
        Family::Sizes(sizes) => format!("sizes {}-{}", sizes.start(), sizes.end()),
    }
}

/// The option that asks for a family on the command line.
pub(crate) fn option_of(family: &Family) -> &'static str {
    match family {
        Family::Files(_) | Family::Graph6(_) | Family::Texts(_) => "graph6",
        Family::Checkerboards(_) => "checkerboards",
        Family::Grids(_) | Family::RandomGrids { .. } => "grids",
        Family::Sizes(_) => "sizes",
    }
}

/// Adds the result lines of tasks, from files that may be compressed, to an existing journal.
///
/// # Errors
///
/// If one of the files is the journal, or a line is no result for it. Earlier files are kept.
pub fn record(journal: &Path, results: &[PathBuf]) -> Result<()> {
    files::check(results, [], Some(journal))?;
    for path in results {
        let named = |error: Error| error.context(files::name(path));
        let lines = files::stream(path).map_err(|error| named(error.into()))?;
        census::record(journal, lines).map_err(|error| match error {
            census::Error::BadResult(_) | census::Error::Input(_) => named(Error::Census(error)),
            error => Error::of_run(error, Some(journal)),
        })?;
    }
    Ok(())
}
