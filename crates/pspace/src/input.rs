//! The file that a command reads, and the options that say how.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use solver_engine::{
    Notation, Player,
    text::{self, quote},
};

use crate::games::{CliGame, GameName};

const MAX_MIB: u64 = 256;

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
    /// paintbucket and flag-coloring: text, png, pbm. avoider-enforcer: text, sets, hmetis, pace.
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

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// A whole file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_MIB << 20;
    let check = |size| {
        ensure!(size <= limit, "the file is larger than the limit of {MAX_MIB} MiB");
        Ok(())
    };
    let mut bytes = Vec::new();
    if is_standard(path) {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        check(file.metadata()?.len())?;
        bytes.reserve_exact(file.metadata()?.len() as usize);
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    check(bytes.len() as u64)?;
    Ok(bytes)
}

/// A file of any length, or standard input for `-`, as UTF-8. It may be UTF-16 after a BOM.
pub fn stream(path: &Path) -> io::Result<impl Read + Send + use<>> {
    let bytes: Box<dyn Read + Send> =
        if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(encoding_rs_io::DecodeReaderBytes::new(bytes))
}

/// UTF-8, or UTF-16 after a BOM. Anything else is refused, since two names could read as one.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text::numbered_lines(&text).find(|(_, line)| line.contains('\u{fffd}'));
        let number = line.map_or(1, |(number, _)| number);
        bail!(
            "line {number}: this is not UTF-8 text; save it as UTF-8, or name its format with --format"
        );
    }
    Ok(text)
}
