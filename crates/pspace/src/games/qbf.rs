//! Quantified Boolean formulas.

use std::process::ExitCode;

use anyhow::Result;
use census::{Failure, Trial};
use qbf::{Qbf, QbfSolver, Quantifier, RandomQbf, Reading, Verdict};
use solver_engine::{Budget, Notation, Outcome, Stats, text::ParseError};

use super::{CliGame, GameName};
use crate::{
    commands::solve::{self, Solve},
    files::Output,
    input::{self, Input, decode},
    output::{self, Report},
};

type Reader = fn(&str) -> Result<Reading, ParseError>;

/// No extension is needed, since no text is valid in both formats.
const FORMATS: &[(&str, &[&str], Reader)] =
    &[("qdimacs", &[], Reading::from_qdimacs), ("qcir", &[], Reading::from_qcir)];

/// The exit statuses of solver competitions.
const TRUE: u8 = 10;
const FALSE: u8 = 20;
const UNKNOWN: u8 = 0;

/// Of a longer assignment, the report for people shows only the beginning.
const MAX_SHOWN: usize = 100;

impl CliGame for Qbf {
    const NAME: GameName = GameName::Qbf;

    fn load(input: &Input, bytes: &[u8]) -> Result<Self> {
        let reading = input.format(FORMATS)?.unwrap_or(str::parse)(&decode(bytes))?;
        for warning in &reading.warnings {
            output::remark(format_args!("warning: {}: {warning}", input::name(&input.file)));
        }
        Ok(reading.formula)
    }

    fn record(&self, trial: &mut Trial<'_>) -> Result<(), Failure> {
        let mut solver = QbfSolver::new(self).budget(trial.budget());
        let verdict = solver.solve();
        trial.spend(solver.stats());
        trial.record(self.player_name(verdict?.winner()));
        Ok(())
    }

    fn solve(&self, command: &Solve, proof: Option<&Output>) -> Result<ExitCode> {
        let (budget, progress) = command.search.watched_budget();
        let mut solver = QbfSolver::new(self).budget(budget.clone());
        let verdict = solver.solve();
        let mut stats = solver.stats();
        let report = verdict.as_ref().map_err(|error| error.clone().into());
        let report =
            report.map(|verdict| self::report(self, verdict, command, proof, &budget, &mut stats));
        drop(progress);
        if !command.qdimacs {
            return command.finish(report, stats);
        }
        output::print(self.write_answer(verdict.as_ref().ok()))?;
        report.ok().and_then(|report| report.failure).map_or(Ok(()), Err)?;
        Ok(verdict.map_or(UNKNOWN, |verdict| if verdict.is_true { TRUE } else { FALSE }).into())
    }
}

/// Reports `verdict`, and leaves whatever else was asked for to the formula game.
fn report(
    formula: &Qbf,
    verdict: &Verdict,
    command: &Solve,
    proof: Option<&Output>,
    budget: &Budget,
    stats: &mut Stats,
) -> Report {
    let first = verdict.assignment.iter().flatten().next().copied();
    let mut report = solve::verdict(formula, Outcome::Win(verdict.winner()), first);
    report.line(format_args!("The formula is {}", verdict.is_true));
    let lits = verdict.assignment.as_deref();
    let words = lits.map(|lits| Vec::from_iter(lits.iter().map(|&lit| formula.spell(lit))));
    if let Some(words) = &words {
        let (shown, rest) = words.split_at(words.len().min(MAX_SHOWN));
        let more = if rest.is_empty() { "" } else { " … (--json and --qdimacs give all)" };
        report.line(format_args!("Winning assignment: {}{more}", shown.join(" ")));
    }
    report.field("assignment", words);
    if command.all_moves || command.line || command.certificate.is_some() {
        let extras = command.search.solver(formula).and_then(|mut solver| {
            let extras = command.add_extras(&mut solver, proof, &budget.after(*stats), &mut report);
            *stats += solver.stats();
            extras
        });
        report.failure = extras.err();
    }
    report
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Outermost {
    Exists,
    Forall,
}

#[derive(clap::Subcommand)]
pub enum Family {
    /// A random quantified Boolean formula, in QDIMACS
    #[command(after_help = "Example:\n  pspace generate qbf 30 60 --blocks 4 --seed 7")]
    Qbf {
        /// The number of variables
        variables: usize,
        /// The number of clauses
        clauses: usize,
        /// The number of quantifier blocks [default: one for each variable]
        #[arg(long, value_name = "N")]
        blocks: Option<usize>,
        /// The first quantifier [default: the one that makes the last existential]
        #[arg(long, value_name = "QUANTIFIER", ignore_case = true)]
        outermost: Option<Outermost>,
        /// The literals in a clause
        #[arg(long, value_name = "N", default_value_t = 3)]
        width: usize,
        /// The fewest existential literals in a clause
        #[arg(long, value_name = "N", default_value_t = 2)]
        existentials: usize,
        /// The same seed gives the same formula
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

impl Family {
    pub fn generate(&self) -> Result<String> {
        let Self::Qbf { variables, clauses, blocks, outermost, width, existentials, seed } = *self;
        let shape = RandomQbf::new(variables, clauses).width(width).existentials(existentials);
        let shape = match outermost {
            Some(Outermost::Exists) => shape.outermost(Quantifier::Exists),
            Some(Outermost::Forall) => shape.outermost(Quantifier::Forall),
            None => shape,
        };
        Ok(shape.blocks(blocks.unwrap_or(variables)).generate(seed)?.to_string())
    }
}
