//! `pspace census`.

mod chart;
mod family;

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroU64,
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use census::{Failure, Format, Row, RowWriter, Shard, Summary, Trial};
use indicatif::{ProgressBar, ProgressStyle};
use solver_engine::Player;

use crate::{
    files,
    games::{CliGame, GameName, WithGame},
    input::{self, InputOptions},
    journal::{JournalOptions, explain, print_tasks},
    output, pictures,
    search::SearchOptions,
};
use chart::Outcomes;
use family::{Family, Item};

#[derive(clap::Args)]
pub struct Census {
    /// The game
    pub game: GameName,
    #[command(flatten)]
    family: Family,
    #[command(flatten)]
    input: InputOptions,
    /// Write to a file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write JSON Lines, not CSV; the default for an OUT that ends in .jsonl
    #[arg(long, alias = "json")]
    jsonl: bool,
    /// Add the columns `nodes` and `seconds`
    #[arg(long)]
    stats: bool,
    /// With --checkerboards or --sizes: also draw the outcomes, as .svg or .png
    #[arg(long, value_name = "OUT")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    journal: JournalOptions,
    /// Take only every Nth instance, starting with the Ith
    #[arg(long, value_name = "I/N", conflicts_with_all = ["task", "tasks"])]
    shard: Option<Shard>,
    /// The number of tasks that --tasks divides the census into
    #[arg(long, value_name = "N", default_value = "64")]
    shards: NonZeroU64,
    /// Solve again what the journal has as over budget
    #[arg(long, requires = "journal", conflicts_with = "tasks")]
    retry: bool,
    #[command(flatten)]
    search: SearchOptions,
}

impl WithGame for Census {
    fn run<G: CliGame>(&self) -> Result<ExitCode> {
        let outputs = [self.output.as_deref(), self.picture.as_deref()];
        let [table, picture] =
            files::check(&self.family.paths, outputs, self.journal.journal.as_deref())?;
        let starters = self.starters::<G>()?;
        let census = self.configure::<G>(&starters)?;
        let outcomes = self.outcomes()?;
        let instances = self.family.instances::<G>(&self.input, &self.journal)?;
        let explain = |error| explain(error, self.journal.journal.as_deref());
        let job = |item: &Item, trial: &mut Trial<'_>| self.examine::<G>(item, &starters, trial);

        if self.journal.tasks {
            return print_tasks(
                &census.unfinished_shards(instances, self.shards).map_err(explain)?,
            );
        } else if self.journal.task.is_some() {
            let lines = |rows: &[Row]| rows.iter().map(Row::result_line).collect::<String>();
            let send = |rows: &[Row]| io::stdout().write_all(lines(rows).as_bytes());
            census.run(instances, job, send).map_err(explain)?;
            return Ok(ExitCode::SUCCESS);
        }

        let table = table.unwrap_or_default();
        let (mut draft, mut outcomes, progress) = (table.begin()?, outcomes, self.progress()?);
        let mut writer = self.writer(&mut draft, &census);
        let summary = census.run(instances, job, |rows| {
            progress.inc(rows.len() as u64);
            outcomes.iter_mut().for_each(|outcomes| outcomes.add(census.columns(), rows));
            match writer.write(rows) {
                // Nobody reads the table, but the picture is still wanted.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe && picture.is_some() => {
                    Ok(())
                }
                result => result,
            }
        });
        drop(progress);
        self.warn(summary.map_err(explain)?);
        draft.finish()?;
        if let (Some(picture), Some(outcomes)) = (&picture, outcomes) {
            pictures::save(picture, &outcomes.draw()?)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Census {
    /// The players to give a column each, with their names; none if the instance says who starts.
    fn starters<G: CliGame>(&self) -> Result<Vec<(Player, &'static str)>> {
        let Some((names, _)) = G::STARTERS else {
            ensure!(
                self.input.first.is_none(),
                "--first does not apply to a census of {}",
                G::NAME
            );
            return Ok(Vec::new());
        };
        let mut starters = Vec::from_iter(Player::BOTH.into_iter().zip(names));
        if let Some(first) = &self.input.first {
            starters.retain(|(_, name)| name.eq_ignore_ascii_case(first));
            ensure!(!starters.is_empty(), "--first: expected {}", names.join(" or "));
        }
        Ok(starters)
    }

    fn configure<G: CliGame>(&self, starters: &[(Player, &str)]) -> Result<census::Census> {
        let columns = match starters {
            [] => vec![G::COLUMN.to_owned()],
            _ => starters.iter().map(|(_, name)| format!("{name}_first")).collect(),
        };
        // Journals are bound to this text, so it must never change.
        let option = |text: &Option<String>| text.as_deref().unwrap_or_default().to_lowercase();
        let (k, format) = (option(&self.input.k), option(&self.input.format));
        let settings = format!("{} {} k={k} format={format}", G::NAME, self.family.describe());
        let shard = self.journal.task.as_deref().map(str::parse).transpose()?.or(self.shard);

        let census = census::Census::new(columns).settings(settings);
        let census = census.threads(self.search.threads()).table(&self.search.table()?);
        let census = census.budget(self.search.budget()).shard(shard.unwrap_or(Shard::WHOLE));
        let census = self.journal.journal.iter().fold(census, census::Census::journal);
        Ok(if self.retry { census.retry() } else { census })
    }

    fn examine<G: CliGame>(
        &self,
        item: &Item,
        starters: &[(Player, &str)],
        trial: &mut Trial<'_>,
    ) -> Result<(), Failure> {
        let mut game: G = item.load(&self.input).map_err(|error| format!("{error:#}"))?;
        let Some((_, with_first)) = G::STARTERS else { return game.record(trial) };
        for &(player, _) in starters {
            game = with_first(game, player);
            game.record(trial)?;
        }
        Ok(())
    }

    fn outcomes(&self) -> Result<Option<Outcomes>> {
        let Some(path) = &self.picture else { return Ok(None) };
        ensure!(pictures::can_save(path), "--picture needs a name that ends in .svg or .png");
        let axes = self.family.axes().context("--picture needs --checkerboards or --sizes")?;
        Ok(Some(Outcomes::new(axes)))
    }

    fn writer<W: Write>(&self, out: W, census: &census::Census) -> RowWriter<W> {
        let path = self.output.as_deref();
        let jsonl = self.jsonl || path.is_some_and(|path| input::extension(path) == "jsonl");
        let writer =
            RowWriter::new(out, if jsonl { Format::JsonLines } else { Format::Csv }, census);
        if self.stats { writer.with_stats() } else { writer }
    }

    /// Rows that go to the terminal are their own progress display.
    fn progress(&self) -> Result<ProgressBar> {
        if !io::stderr().is_terminal() || (self.output.is_none() && io::stdout().is_terminal()) {
            return Ok(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template("{spinner} {human_pos} rows in {elapsed}")?;
        let bar = ProgressBar::new_spinner()
            .with_style(style)
            .with_finish(indicatif::ProgressFinish::AndClear);
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
        Ok(bar)
    }

    fn warn(&self, Summary { rows, bad, over_budget, .. }: Summary) {
        if bad > 0 {
            output::remark(format_args!("bad instances: {bad} of {rows}; see the `error` column"));
        }
        if over_budget > 0 {
            let hint = self.journal.journal.as_ref().map_or("", |_| "; --retry solves them again");
            output::remark(format_args!("instances over budget: {over_budget} of {rows}{hint}"));
        }
    }
}
