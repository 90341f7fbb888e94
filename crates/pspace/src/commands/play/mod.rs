//! `pspace play`.

mod commentary;
mod session;

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use reductions::Replay;
use solver_engine::{Player, Status, Strategy};

use crate::{
    games::{CliGame, GameName, WithGame},
    input::{self, Input},
    reduced::{CliReduction, ReductionOptions, WithReduction},
    search::SearchOptions,
};
use commentary::{Commentary, Narrated, Silent};
use session::Session;

#[derive(clap::Args)]
pub struct Play {
    /// The file's game
    pub game: GameName,
    #[command(flatten)]
    input: Input,
    /// The player that you are, or `both`, or `none` to watch [default: the player to move]
    #[arg(long, value_name = "PLAYER")]
    side: Option<String>,
    /// Reduce to this game, and play it against the strategy that the proof carries across
    #[arg(long = "as", value_name = "TO")]
    pub target: Option<GameName>,
    #[command(flatten)]
    options: ReductionOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Play {
    fn play<G: CliGame>(
        &self,
        game: &G,
        strategy: impl Strategy<G>,
        commentary: impl Commentary<G>,
    ) -> Result<ExitCode> {
        ensure!(
            !input::is_standard(&self.input.file),
            "play reads moves from standard input, so it needs a file"
        );
        crate::files::check(&[&self.input.file], [], None)?;
        let is_human = match self.side.as_deref().map(str::to_lowercase).as_deref() {
            None => Player::BOTH.map(|player| game.status(&game.start()) == Status::Turn(player)),
            Some("both") => [true; 2],
            Some("none") => [false; 2],
            Some(name) => {
                let human = input::player(game, name).context("--side")?;
                Player::BOTH.map(|player| player == human)
            }
        };
        Session::new(game, strategy, commentary, is_human).run()?;
        Ok(ExitCode::SUCCESS)
    }
}

impl WithGame for Play {
    fn run<G: CliGame>(&self) -> Result<ExitCode> {
        let game: G = self.input.load()?;
        self.play(&game, self.search.solver(&game)?, Silent)
    }
}

impl WithReduction for Play {
    fn run<R: CliReduction>(&self) -> Result<ExitCode> {
        let reduction = R::load(&self.input, &self.options)?;
        let strategy =
            reduction.transfer(self.search.solver(reduction.source())?, self.search.budget());
        self.play(reduction.target(), strategy, Narrated(&reduction, Replay::new(&reduction)))
    }
}
