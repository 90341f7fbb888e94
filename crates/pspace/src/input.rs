//! The file that a command reads, and the options that say how.

use std::{borrow::Cow, path::PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use solver_engine::{
    Notation, Player,
    text::{self, quote},
};

use crate::games::{CliGame, GameName};

pub use crate::files::{extension, is_standard, name, read, stream};

#[derive(Clone, clap::Args)]
pub struct Input {
    /// The position; `-` for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub options: InputOptions,
}

#[derive(Clone, Default, clap::Args)]
pub struct InputOptions {
    /// The player to move; overrides the file [default: black, avoider]
    #[arg(long, value_name = "PLAYER")]
    pub first: Option<String>,
    /// Atropos reach: a positive integer or `inf`; overrides the file [default: 1, or 2 in a reduction]
    #[arg(long)]
    pub k: Option<String>,
    /// The file's format, where its extension does not say
    ///
    /// paintbucket and flag-coloring: text, png, pbm, graph6. avoider-enforcer: text, sets, hmetis, pace.
    /// qbf: qdimacs, qcir. atropos: text, referee.
    #[arg(long, value_name = "NAME")]
    pub format: Option<String>,
}

impl Input {
    /// Reads the game, naming the file in any error.
    pub fn load<G: CliGame>(&self) -> Result<G> {
        let load = || {
            ensure!(
                self.options.first.is_none() || G::TAKES_FIRST,
                "--first does not apply to {}",
                G::NAME
            );
            ensure!(
                self.options.k.is_none() || G::NAME == GameName::Atropos,
                "--k applies only to atropos"
            );
            let bytes = read(&self.file)?;
            G::load(self, &bytes).map_err(|error| match GameName::of_file(&bytes) {
                Some(GameName::Paintbucket) if G::NAME == GameName::FlagColoring => error,
                Some(other) if other != G::NAME => {
                    anyhow!("{error:#}\nThis is no {} file: it reads as {other}.", G::NAME)
                }
                _ => error,
            })
        };
        load().with_context(|| name(&self.file))
    }

    /// The format that `--format` names, or else the extension's, from `(name, extensions, format)`.
    pub fn format<F: Copy>(&self, formats: &[(&str, &[&str], F)]) -> Result<Option<F>> {
        let Some(asked) = &self.options.format else {
            let extension = extension(&self.file);
            let found =
                formats.iter().find(|(_, extensions, _)| extensions.contains(&extension.as_str()));
            return Ok(found.map(|&(.., format)| format));
        };
        match formats.iter().find(|(name, ..)| name.eq_ignore_ascii_case(asked)) {
            Some(&(.., format)) => Ok(Some(format)),
            None => {
                let names: Vec<_> = formats.iter().map(|&(name, ..)| name).collect();
                bail!("--format {}: this game's formats are {}", quote(asked), names.join(", "))
            }
        }
    }

    /// The player that `--first` names.
    pub fn first(&self, game: &impl Notation) -> Result<Option<Player>> {
        self.options.first.as_deref().map(|name| player(game, name).context("--first")).transpose()
    }
}

pub fn player(game: &impl Notation, name: &str) -> Result<Player> {
    let [first, second] = Player::BOTH.map(|player| game.player_name(player));
    text::player_named(name, [first, second])
        .ok_or_else(|| anyhow!("expected {first} or {second}, found {}", quote(name)))
}

/// UTF-8, or UTF-16 after a BOM. The readers refuse a damaged character where it matters.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
