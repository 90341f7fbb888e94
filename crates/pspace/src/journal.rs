//! The options that `solve` and `census` share for long runs, and `solve` in tasks.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use census::{Error, Split};
use serde_json::json;

use crate::{
    commands::solve::{Solve, verdict},
    games::CliGame,
    output,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct JournalOptions {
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

impl JournalOptions {
    pub fn is_used(&self) -> bool {
        self.journal.is_some() || self.task.is_some()
    }
}

/// Names the journal where it is at fault, and bares the errors that decide the exit status.
pub fn explain(error: Error, journal: Option<&Path>) -> anyhow::Error {
    match (error, journal) {
        (Error::Engine(error), _) => error.into(),
        (Error::Output(error), _) => anyhow::Error::from(error).context("cannot write the table"),
        (error @ (Error::Input(_) | Error::BadResult(_)), _) | (error, None) => error.into(),
        (error, Some(path)) => anyhow::Error::from(error).context(path.display().to_string()),
    }
}

pub fn print_tasks(tasks: &[impl Display]) -> Result<ExitCode> {
    output::print(String::from_iter(tasks.iter().map(|task| format!("{task}\n"))))?;
    Ok(ExitCode::SUCCESS)
}

/// `pspace solve` with `--journal` or `--task`.
pub fn solve_in_tasks<G: CliGame>(command: &Solve, game: &G) -> Result<ExitCode> {
    let options = &command.journal;
    let explain = |error| explain(error, options.journal.as_deref());
    let split = Split::new(command.search.solver(game)?);
    let mut split = command.task_nodes.into_iter().fold(split, Split::task_nodes);
    if let Some(task) = &options.task {
        output::print(split.attempt(task, &command.search.budget()).map_err(explain)?)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut split = options.journal.iter().try_fold(split, Split::journal).map_err(explain)?;
    if options.tasks {
        return print_tasks(&split.tasks());
    }

    let (budget, progress) = command.search.watched_budget();
    let report = split.solve(&budget).map_err(explain).map(|answer| {
        let mut report = verdict(game, answer.outcome, answer.best_move);
        let census::Totals { tasks, nodes, elapsed, .. } = split.totals();
        let seconds = elapsed.as_secs_f64();
        report.line(format_args!("Journal: {tasks} tasks, {nodes} nodes, {seconds:.3} s in all"));
        report.field("journal", json!({ "tasks": tasks, "nodes": nodes, "seconds": seconds }));
        report
    });
    drop(progress);
    command.finish(report, split.stats())
}
