//! `pspace solve`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use solver_engine::{Budget, Outcome, Solver, Stats};

use crate::{
    files::{self, Output},
    games::{CliGame, GameName, WithGame},
    input::{Input, is_standard},
    journal::{self, JournalOptions},
    output::Report,
    search::SearchOptions,
};

#[derive(clap::Args)]
pub struct Solve {
    /// The game
    pub game: GameName,
    #[command(flatten)]
    pub input: Input,
    /// Write one JSON object and nothing else to standard output
    #[arg(long)]
    pub json: bool,
    /// Also give the winner after each legal move
    #[arg(long)]
    pub all_moves: bool,
    /// Also give a line of best play
    #[arg(long)]
    pub line: bool,
    /// Also write a proof, for `pspace verify`
    #[arg(long, value_name = "OUT")]
    pub certificate: Option<PathBuf>,
    /// With qbf: answer with `s cnf` and `V` lines, and exit status 10 (true), 20 (false) or 0
    #[arg(long, conflicts_with_all = ["json", "all_moves", "line"])]
    pub qdimacs: bool,
    #[command(flatten)]
    pub journal: JournalOptions,
    /// Split a task that takes more nodes than this [default: 50000000]
    #[arg(long, value_name = "N")]
    pub task_nodes: Option<u64>,
    #[command(flatten)]
    pub search: SearchOptions,
}

impl WithGame for Solve {
    fn run<G: CliGame>(&self) -> Result<ExitCode> {
        ensure!(!self.qdimacs || G::NAME == GameName::Qbf, "--qdimacs applies only to qbf");
        ensure!(
            !self.certificate.as_deref().is_some_and(is_standard),
            "--certificate needs a file name"
        );
        let journal = self.journal.journal.as_deref();
        let [proof] = files::check(&[&self.input.file], [self.certificate.as_deref()], journal)?;
        if self.journal.is_used() {
            ensure!(
                !(self.all_moves || self.line || self.certificate.is_some() || self.qdimacs),
                "--journal and --task give only the winner and a move"
            );
            return journal::solve_in_tasks(self, &self.input.load::<G>()?);
        }
        ensure!(self.task_nodes.is_none(), "--task-nodes needs --journal or --task");
        self.input.load::<G>()?.solve(self, proof.as_ref())
    }
}

impl Solve {
    /// Solves with the engine and prints the report, to which `annotate` may add, given the best move.
    pub fn on_engine<G: CliGame>(
        &self,
        game: &G,
        proof: Option<&Output>,
        annotate: impl FnOnce(&mut Report, &mut Solver<'_, G, G::Guide>, Option<G::Move>) -> Result<()>,
    ) -> Result<ExitCode> {
        let (budget, progress) = self.search.watched_budget();
        let mut solver = self.search.solver(game)?;
        solver.set_budget(budget.clone());
        let report = solver.solve().map_err(Into::into).map(|solution| {
            let mut report = verdict(game, solution.outcome, solution.best_move);
            solver.set_budget(budget.after(solution.stats));
            report.failure = annotate(&mut report, &mut solver, solution.best_move)
                .and_then(|()| self.add_extras(&mut solver, proof, &budget, &mut report))
                .err();
            report
        });
        drop(progress);
        self.finish(report, solver.stats())
    }

    /// Does the work of `--all-moves`, `--line` and `--certificate` with what is left of `budget`.
    pub fn add_extras<G: CliGame>(
        &self,
        solver: &mut Solver<'_, G, G::Guide>,
        proof: Option<&Output>,
        budget: &Budget,
        report: &mut Report,
    ) -> Result<()> {
        let (game, start) = (solver.game(), solver.game().start());
        if self.all_moves {
            solver.set_budget(budget.after(solver.stats()));
            let mut list = Vec::new();
            let moves = solver.all_moves(&start)?;
            report.line("Winner after each move:");
            for (mv, outcome) in moves {
                let (mv, winner) = (game.write_move(&start, mv), game.outcome_name(outcome));
                report.line(format_args!("  {mv:<8} {winner}"));
                list.push(json!({ "move": mv, "winner": winner }));
            }
            report.field("moves", list);
        }
        if self.line {
            solver.set_budget(budget.after(solver.stats()));
            let (mut state, mut line) = (start.clone(), Vec::new());
            for mv in solver.best_line(&start)? {
                line.push(game.write_move(&state, mv));
                state = game.apply(&state, mv);
            }
            report.line(format_args!("Best play: {}", line.join(" ")));
            report.field("line", line);
        }
        if let Some(output) = proof {
            solver.set_budget(budget.after(solver.stats()));
            let certificate = solver
                .certificate()
                .context("the position is solved, but its certificate is not finished")?;
            output.save(certificate.as_str())?;
            let (positions, bytes) = (certificate.positions(), certificate.as_str().len());
            report.line(format_args!("Certificate: {positions} positions, {bytes} bytes"));
            report.field("certificate", json!({ "positions": positions, "bytes": bytes }));
        }
        Ok(())
    }

    /// Prints a report. With `--json`, a search that failed still gives an object, with no winner.
    pub fn finish(&self, report: Result<Report>, stats: Stats) -> Result<ExitCode> {
        let (mut report, result) = match report {
            Ok(mut report) => {
                let failure = report.failure.take();
                failure.iter().for_each(|error| report.field("error", format!("{error:#}")));
                (report, failure.map_or(Ok(ExitCode::SUCCESS), Err))
            }
            Err(error) if self.json => {
                let mut report = Report::default();
                report.field("winner", Value::Null);
                report.field("move", Value::Null);
                report.field("error", format!("{error:#}"));
                (report, Err(error))
            }
            Err(error) => {
                let (nodes, seconds) = (stats.nodes, stats.elapsed.as_secs_f64());
                return Err(
                    error.context(format!("no answer after {nodes} nodes and {seconds:.1} s"))
                );
            }
        };
        report.stats(stats);
        let printed = report.print(self.json);
        result.and_then(|status| printed.map(|()| status))
    }
}

/// The beginning of every report: who wins the start, and with what move.
pub fn verdict<G: CliGame>(game: &G, outcome: Outcome, best_move: Option<G::Move>) -> Report {
    let start = game.start();
    let winner = game.outcome_name(outcome);
    let best_move = best_move.map(|mv| game.write_move(&start, mv));
    let mover = game.status(&start).mover().map(|mover| game.player_name(mover));
    let mut report = Report::default();
    report.line(match mover {
        Some(mover) => format!("Winner: {winner} ({mover} to move)"),
        None => format!("Winner: {winner} (the game is over)"),
    });
    if let Some(mv) = &best_move {
        report.line(format_args!("Winning move: {mv}"));
    }
    report.field("winner", winner);
    report.field("move", best_move);
    report.field("to_move", mover);
    report
}
