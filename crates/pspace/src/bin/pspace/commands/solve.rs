//! `pspace solve`.

use std::{path::PathBuf, process::ExitCode};

use pspace::{Catalog, Error, Result, Solution, SolveOptions, Work, files};
use qbf::Qbf;

use crate::{
    arguments::{Input, SearchArgs},
    console::{Console, work_done},
};

/// The exit statuses of solver competitions.
const TRUE: u8 = 10;
const FALSE: u8 = 20;
const UNKNOWN: u8 = 0;

#[derive(clap::Args)]
pub struct Solve {
    /// The game
    game: String,
    #[command(flatten)]
    input: Input,
    /// Write one JSON object and nothing else to standard output
    #[arg(long)]
    json: bool,
    /// Also give the winner after each legal move
    #[arg(long)]
    all_moves: bool,
    /// Also give a line of best play
    #[arg(long)]
    line: bool,
    /// Let the winner hurry and the loser delay, and give the number of moves left
    #[arg(long)]
    shortest: bool,
    /// With flag-coloring: find the nimber, even where it costs far more than the winner
    #[arg(long)]
    nimber: bool,
    /// Also write a proof, for `pspace verify`. With qbf, .aag or .aig gives functions in AIGER
    #[arg(long, value_name = "OUT")]
    certificate: Option<PathBuf>,
    /// Keep lemmas out of that proof, which may then be far larger
    #[arg(long, requires = "certificate")]
    rules_only: bool,
    /// With qbf: answer with `s cnf` and `V` lines, and exit status 10 (true), 20 (false) or 0
    #[arg(long, conflicts_with_all = ["json", "all_moves", "line", "shortest", "misere"])]
    qdimacs: bool,
    /// Search together with all others who name this server, such as redis://127.0.0.1:6379; its
    /// password may be in PSPACE_SHARE_PASSWORD
    #[arg(long, value_name = "URL", help_heading = "Long runs")]
    share: Option<String>,
    /// Keep results in this file, and go on from those already there
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    journal: Option<PathBuf>,
    /// With a journal: split a task that takes more nodes than this [default: 50000000]
    #[arg(long, value_name = "N", requires = "journal", help_heading = "Long runs")]
    task_nodes: Option<u64>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Solve {
    pub fn run(&self, catalog: &Catalog, console: &mut Console<'_>) -> Result<ExitCode> {
        let (proof, journal) = (self.certificate.as_deref(), self.journal.as_deref());
        let mut options = SolveOptions::default();
        (options.all_moves, options.line) = (self.all_moves, self.line);
        (options.journal, options.task_nodes) = (self.journal.clone(), self.task_nodes);
        (options.certificate, options.shortest) = (proof.is_some(), self.shortest);
        (options.nimber, options.rules_only) = (self.nimber, self.rules_only);
        let asks_more = options.asks_for_more() || self.qdimacs;
        Error::unless(!self.qdimacs || self.game == "qbf", "--qdimacs applies only to qbf")?;
        Error::unless(!proof.is_some_and(files::is_standard), "--certificate needs a file name")?;
        let [proof] = files::check(&[&self.input.file], [proof], journal)?;
        Error::unless(
            journal.is_none() || !asks_more,
            "--journal gives only the winner and a move",
        )?;

        let position = self.input.load(catalog, &self.game)?;
        let formula = position.instance::<Qbf>().filter(|_| self.qdimacs);
        let solved = self.search.watch(|search| {
            let search =
                &self.share.iter().try_fold(search.clone(), |search, url| search.share(url))?;
            match &proof {
                Some(file) => position.solve_and_save(&options, search, file),
                None => position.solve_with(&options, search),
            }
        });
        let solution = match (solved, formula) {
            (Err(Error::Unsolved(unsolved)), _) if self.json => {
                return console.print_json(&unsolved).and(Err(unsolved.error));
            }
            (Err(error), Some(formula)) if error.is_budget() => {
                return console.print(formula.write_answer(None)).map(|()| UNKNOWN.into());
            }
            (result, _) => result?,
        };
        let status = self.report(&solution, console)?;
        solution.error.map_or(Ok(status), Err)
    }

    fn report(&self, solution: &Solution, console: &mut Console<'_>) -> Result<ExitCode> {
        if let Some(answer) = solution.qdimacs.as_ref().filter(|_| self.qdimacs) {
            console.print(answer)?;
            return Ok(if solution.winner == "exists" { TRUE } else { FALSE }.into());
        } else if self.json {
            console.print_json(solution)?;
        } else {
            let Work { nodes, seconds, .. } = solution.work;
            console.print(format_args!("{solution}{}\n", work_done(nodes, seconds)))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
