//! File formats, and how one is chosen.

use std::borrow::Cow;

use solver_engine::text::{ParseError, numbered_lines, quote};

use crate::{Error, Result};

/// How to read a position. Each field is the command line's option of that name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The player to move, in place of the file's.
    pub first: Option<String>,
    /// The reach in Atropos, a positive integer or `inf`, in place of the file's.
    pub k: Option<String>,
    /// The name of the format, where no extension says it.
    pub format: Option<String>,
    /// Misère play: every ending has the other winner.
    pub misere: bool,
}

/// One of a game's file formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// Its name, in lower case.
    pub name: &'static str,
    /// The extensions that choose it, in lower case.
    pub extensions: &'static [&'static str],
    /// For a format with one position on each line: the headers that may stand before one.
    headers: Option<&'static [&'static str]>,
}

impl Format {
    /// A format in which a file is one position.
    pub const fn new(name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self { name, extensions, headers: None }
    }

    /// Makes each line a position, perhaps after one of `headers`. A census gives each line a row.
    #[must_use]
    pub const fn one_per_line(self, headers: &'static [&'static str]) -> Self {
        Self { headers: Some(headers), ..self }
    }

    /// Whether each line is a position.
    pub fn is_one_per_line(self) -> bool {
        self.headers.is_some()
    }

    /// The format that has the `name`, or with no name the one that has the `extension`.
    pub(crate) fn choose(
        from: &[Self],
        name: Option<&str>,
        extension: &str,
    ) -> Result<Option<Self>> {
        let Some(name) = name else {
            return Ok(from.iter().find(|format| format.extensions.contains(&extension)).copied());
        };
        let found = from.iter().find(|format| format.name.eq_ignore_ascii_case(name));
        found.copied().map(Some).ok_or_else(|| {
            let names = Vec::from_iter(from.iter().map(|format| format.name)).join(", ");
            Error::Usage(format!("--format {}: this game's formats are {names}", quote(name)))
        })
    }

    pub(crate) fn without_header(self, line: &str) -> &str {
        self.headers.into_iter().flatten().find_map(|h| line.strip_prefix(h)).unwrap_or(line)
    }

    /// The number and text of the one line that holds a position.
    pub(crate) fn only_line(self, text: &str) -> Result<(usize, &str), ParseError> {
        const TOO_MANY: &str =
            "the file holds more than one position; `pspace census` solves them all";
        let mut lines = numbered_lines(text)
            .map(|(number, line)| (number, self.without_header(line.trim())))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let first = lines.next().ok_or_else(|| ParseError::new("the file holds no position"))?;
        lines.next().map_or(Ok(first), |(number, _)| Err(ParseError::at(number, TOO_MANY)))
    }
}

/// What [`ListedGame::read`](crate::ListedGame::read) reads.
#[derive(Debug)]
#[non_exhaustive]
pub struct Source<'a> {
    /// The file, or one line of a format that has a position on each.
    pub bytes: &'a [u8],
    /// The name of one of the game's formats; `None` if neither an option nor an extension says.
    pub format: Option<&'static str>,
    /// The options. `first` and `format` are applied for the game.
    pub options: &'a ReadOptions,
    /// For the reader to add to: whatever is odd about the file but cannot change the winner.
    pub warnings: Vec<String>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(bytes: &'a [u8], format: Option<Format>, options: &'a ReadOptions) -> Self {
        Self { bytes, format: format.map(|format| format.name), options, warnings: Vec::new() }
    }

    /// The bytes as text.
    pub fn text(&self) -> Cow<'a, str> {
        decode(self.bytes)
    }
}

/// UTF-8, or UTF-16 after a BOM. Other bytes become U+FFFD, which the readers refuse in a name.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
