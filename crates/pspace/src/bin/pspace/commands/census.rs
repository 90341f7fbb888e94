//! `pspace census`.

use std::{
    io::{self, IsTerminal},
    num::NonZeroU64,
    ops::RangeInclusive,
    path::PathBuf,
    time::Duration,
};

use census::Format;
use indicatif::{ProgressBar, ProgressStyle};
use pspace::{
    Catalog, CensusOptions, Error, Family, PictureFormat, Result, Row, Shard, Size, Summary, files,
};

use crate::{
    arguments::{JournalArgs, ReadArgs, SearchArgs},
    console::{Console, remark, warn},
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("instances").required(true))]
pub struct Census {
    /// The game
    game: String,
    /// Files, or folders of files, with one instance each; with --graph6 also `-`
    #[arg(value_name = "PATH", group = "instances")]
    paths: Vec<PathBuf>,
    /// The files have a graph on each line, with the side of vertex 0 black; the default for .g6
    #[arg(long, requires = "paths")]
    graph6: bool,
    /// Every checkerboard up to this size, such as 6x8
    #[arg(long, value_name = "SIZE", group = "instances")]
    checkerboards: Option<Size>,
    /// Every grid of this size, such as 4x4
    #[arg(long, value_name = "SIZE", group = "instances")]
    grids: Option<Size>,
    /// With --grids: only this many, drawn at random
    #[arg(long, value_name = "N", requires = "grids")]
    random: Option<u64>,
    /// The same seed gives the same random grids
    #[arg(long, default_value_t = 0, requires = "random")]
    seed: u64,
    /// Empty Atropos boards of these sizes, such as 3-7, for each reach in a list like `--k 1,2,inf`
    #[arg(long, value_name = "FROM-TO", value_parser = sizes, group = "instances")]
    sizes: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    read: ReadArgs,
    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write JSON Lines, not CSV; the default for an OUT that ends in .jsonl
    #[arg(long, alias = "json")]
    jsonl: bool,
    /// Add the column `value`, with each instance's canonical value
    #[arg(long, alias = "value")]
    values: bool,
    /// Add the columns `nodes` and `seconds`
    #[arg(long)]
    stats: bool,
    /// With --checkerboards or --sizes: also draw the outcomes, as .svg or .png
    #[arg(long, value_name = "OUT")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    long: JournalArgs,
    /// Take only every Nth instance, starting with the Ith
    #[arg(long, value_name = "I/N", conflicts_with_all = ["task", "tasks"])]
    shard: Option<Shard>,
    /// The number of tasks that --tasks divides the census into
    #[arg(long, value_name = "N", default_value = "64")]
    shards: NonZeroU64,
    /// Solve again what the journal has as an error or over budget
    #[arg(long, requires = "journal", conflicts_with = "tasks")]
    retry: bool,
    #[command(flatten)]
    search: SearchArgs,
}

fn sizes(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (from, to) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    let number = |text: &str| text.trim().parse().map_err(|_| "expected sizes such as 3-7");
    let range = number(from)?..=number(to)?;
    if range.is_empty() { Err("expected the smaller size first") } else { Ok(range) }
}

impl Census {
    pub fn run(&self, catalog: &Catalog, console: &mut Console<'_>) -> Result<()> {
        let outputs = [self.output.as_deref(), self.picture.as_deref()];
        let [table, picture] = files::check(&self.paths, outputs, self.long.journal.as_deref())?;
        let census =
            catalog.census(&self.game, &self.family(), &self.options()?, &self.search.search()?)?;
        let mut picture = picture
            .map(|output| {
                let format = PictureFormat::from_extension(&files::extension(output.path()));
                let format = format.ok_or("--picture needs a name that ends in .svg or .png")?;
                let outcomes =
                    census.outcomes().ok_or("--picture needs --checkerboards or --sizes")?;
                Ok((output, format, outcomes))
            })
            .transpose()
            .map_err(|cause: &str| Error::Usage(cause.into()))?;
        if self.long.tasks {
            return console.print_lines(&census.tasks(self.shards)?);
        } else if self.long.task.is_some() {
            let lines = |rows: &[Row]| String::from_iter(rows.iter().map(Row::result_line));
            return census.run(|rows| console.say(lines(rows))).map(drop);
        }

        let table = table.unwrap_or_default();
        let is_json = self.jsonl || files::extension(table.path()) == "jsonl";
        let (mut draft, progress) = (table.begin()?, self.progress());
        let writer =
            census.writer(&mut draft, if is_json { Format::JsonLines } else { Format::Csv });
        let mut writer = if self.stats { writer.with_stats() } else { writer };
        let summary = census.run(|rows| {
            progress.inc(rows.len() as u64);
            let Some((_, _, outcomes)) = &mut picture else { return writer.write(rows) };
            outcomes.add(rows);
            // If nobody reads the table, the picture is still wanted.
            match writer.write(rows) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                result => result,
            }
        });
        progress.finish_and_clear();
        self.count_failures(summary?);
        draft.finish()?;
        let Some((output, format, outcomes)) = picture else { return Ok(()) };
        Ok(output.save(format.encode(&outcomes.draw()?)?)?)
    }

    fn family(&self) -> Family {
        match (self.checkerboards, self.grids, self.random, self.sizes.clone()) {
            (Some(size), ..) => Family::Checkerboards(size),
            (_, Some(size), None, _) => Family::Grids(size),
            (_, Some(size), Some(count), _) => Family::RandomGrids { size, count, seed: self.seed },
            (.., Some(sizes)) => Family::Sizes(sizes),
            _ if self.graph6 => Family::Graph6(self.paths.clone()),
            _ => Family::Files(self.paths.clone()),
        }
    }

    fn options(&self) -> Result<CensusOptions> {
        let task = self.long.task.as_deref().map(str::parse).transpose().map_err(Error::Census)?;
        let mut options = CensusOptions::default();
        options.read = self.read.options();
        options.values = self.values;
        options.warn = Some(warn);
        (options.journal, options.retry) = (self.long.journal.clone(), self.retry);
        (options.shard, options.is_task) = (task.or(self.shard), task.is_some());
        Ok(options)
    }

    /// Rows that go to the terminal are their own progress display.
    fn progress(&self) -> ProgressBar {
        if !io::stderr().is_terminal() || (self.output.is_none() && io::stdout().is_terminal()) {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} {human_pos} rows in {elapsed}");
        let bar = ProgressBar::new_spinner().with_style(style.expect("the template is fixed"));
        bar.enable_steady_tick(Duration::from_millis(200));
        bar
    }

    fn count_failures(&self, Summary { rows, bad, over_budget, .. }: Summary) {
        if bad > 0 {
            remark(format_args!("bad instances: {bad} of {rows}; see the `error` column"));
        }
        if over_budget > 0 {
            let hint = self.long.journal.as_ref().map_or("", |_| "; --retry solves them again");
            remark(format_args!("instances over budget: {over_budget} of {rows}{hint}"));
        }
    }
}
