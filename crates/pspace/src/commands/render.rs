//! `pspace render`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use solver_engine::{Outcome, Status};

use crate::{
    files::{self, Output},
    games::{CliGame, GameName, WithGame},
    input::{self, Input},
    pictures,
    reduced::{CliReduction, ReductionOptions, WithReduction},
    search::SearchOptions,
};

#[derive(clap::Args)]
pub struct Render {
    /// The file's game
    pub game: GameName,
    #[command(flatten)]
    input: Input,
    /// The picture: .svg, .png, or .dot for a graph
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Reduce to this game, and label the parts as in the proof
    #[arg(long = "as", value_name = "TO", conflicts_with_all = ["all_moves", "line"])]
    pub target: Option<GameName>,
    /// Solve the position, and mark every winning move
    #[arg(long, visible_alias = "winning-moves")]
    all_moves: bool,
    /// Solve the position, and draw a line of best play as a strip of frames
    #[arg(long, conflicts_with = "all_moves")]
    line: bool,
    #[command(flatten)]
    options: ReductionOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Render {
    /// Whether to write DOT. A wrong extension is refused here, before any search.
    fn wants_dot(&self) -> Result<(bool, Output)> {
        let [output] = files::check(&[&self.input.file], [Some(&self.output)], None)?;
        let is_dot = matches!(input::extension(&self.output).as_str(), "dot" | "gv");
        ensure!(
            is_dot || pictures::can_save(&self.output),
            "the output must end in .svg, .png or .dot"
        );
        ensure!(!(is_dot && self.line), "a line of play is drawn as .svg or .png");
        Ok((is_dot, output.unwrap_or_default()))
    }
}

impl WithGame for Render {
    fn run<G: CliGame>(&self) -> Result<ExitCode> {
        let (wants_dot, output) = self.wants_dot()?;
        let game: G = self.input.load()?;
        let start = game.start();
        let (budget, _progress) = self.search.watched_budget();
        let mut solver = self.search.solver(&game)?.budget(budget);
        let mut marked = Vec::new();
        if let (true, Status::Turn(mover)) = (self.all_moves, game.status(&start)) {
            let moves = solver.all_moves(&start)?.into_iter();
            marked.extend(
                moves.filter(|&(_, outcome)| outcome == Outcome::Win(mover)).map(|(mv, _)| mv),
            );
        }
        if wants_dot {
            output.save(game.dot(&marked)?)?;
        } else if self.line {
            pictures::save(&output, &game.draw_line(&start, &solver.best_line(&start)?)?)?;
        } else {
            pictures::save(&output, &game.draw(&start, &marked)?)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl WithReduction for Render {
    fn run<R: CliReduction>(&self) -> Result<ExitCode> {
        let (wants_dot, output) = self.wants_dot()?;
        let reduction = R::load(&self.input, &self.options)?;
        if wants_dot {
            output.save(reduction.target().dot(&[])?)?;
        } else {
            pictures::save(&output, &reduction.picture()?)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
