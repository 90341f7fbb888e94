//! What the commands need from a game, and the list of games.

pub mod atropos;
pub mod avoider_enforcer;
mod flag_coloring;
pub mod paintbucket;
pub mod qbf;

use std::{fmt::Display, process::ExitCode};

use anyhow::{Result, bail};
use census::{Failure, Trial};
use solver_engine::{Guided, Notation, Player, picture::Draw};

use crate::{
    commands::solve::Solve,
    files::Output,
    input::{Input, decode},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum GameName {
    Paintbucket,
    AvoiderEnforcer,
    Qbf,
    Atropos,
    FlagColoring,
}

impl Display for GameName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let value = clap::ValueEnum::to_possible_value(self);
        f.write_str(value.as_ref().map_or("", |value| value.get_name()))
    }
}

pub type Starters<G> = ([&'static str; 2], fn(G, Player) -> G);

pub trait CliGame: Guided + Notation + Draw + Display {
    const NAME: GameName;
    /// Whether `--first` applies.
    const TAKES_FIRST: bool = false;
    /// For a census with a column for each starting player: their names, and how to choose one.
    const STARTERS: Option<Starters<Self>> = None;
    /// The one column of any other census.
    const COLUMN: &str = "winner";
    /// The game on a grid or graph, if it is played on them.
    const FROM_BOARD: Option<fn(paintbucket_core::Board) -> Self> = None;

    /// Reads the file's `bytes`, and applies the options of `input`.
    fn load(input: &Input, bytes: &[u8]) -> Result<Self>;

    /// The start in Graphviz's language, with some moves marked.
    fn dot(&self, _marked: &[Self::Move]) -> Result<String> {
        bail!("DOT is for graphs; draw {} as .svg or .png", Self::NAME)
    }

    /// Fills one column of a census.
    fn record(&self, trial: &mut Trial<'_>) -> Result<(), Failure> {
        trial.record_winner(self)
    }

    /// `pspace solve`, for a game that has more than the engine to offer.
    fn solve(&self, command: &Solve, proof: Option<&Output>) -> Result<ExitCode> {
        command.on_engine(self, proof, |_, _, _| Ok(()))
    }
}

/// A command's work, once the game's type is known.
pub trait WithGame {
    fn run<G: CliGame>(&self) -> Result<ExitCode>;
}

impl GameName {
    /// The game whose text format a small file is in, to explain why another game refused it.
    pub fn of_file(bytes: &[u8]) -> Option<Self> {
        const MAX_BYTES: usize = 4 << 20;
        let text = (bytes.len() <= MAX_BYTES).then(|| decode(bytes))?;
        type Reads = fn(&str) -> bool;
        let readers: [(Self, Reads); 4] = [
            (Self::Paintbucket, |text| text.parse::<paintbucket_core::Paintbucket>().is_ok()),
            (Self::AvoiderEnforcer, |text| {
                text.parse::<::avoider_enforcer::AvoiderEnforcer>().is_ok()
            }),
            (Self::Qbf, |text| text.parse::<::qbf::Qbf>().is_ok()),
            (Self::Atropos, |text| text.parse::<::atropos::Atropos>().is_ok()),
        ];
        readers.into_iter().find(|(_, reads)| reads(&text)).map(|(game, _)| game)
    }

    pub fn dispatch(self, command: &impl WithGame) -> Result<ExitCode> {
        match self {
            Self::Paintbucket => command.run::<paintbucket_core::Paintbucket>(),
            Self::AvoiderEnforcer => command.run::<::avoider_enforcer::AvoiderEnforcer>(),
            Self::Qbf => command.run::<::qbf::Qbf>(),
            Self::Atropos => command.run::<::atropos::Atropos>(),
            Self::FlagColoring => command.run::<paintbucket_core::FlagColoring>(),
        }
    }
}
