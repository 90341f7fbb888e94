//! What the games' text formats have in common: comments, settings, separators and errors.

use std::fmt;

use crate::Player;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ParseError {
    line: Option<usize>,
    cause: String,
}

impl ParseError {
    /// A fault on a line, counted from 1.
    pub fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    /// A fault of the file as a whole.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// The line, counted from 1, if the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A line that says something: either `key: body` or just a body.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// The whole line but for its comment.
    pub text: &'a str,
    /// What stands before the first colon.
    pub key: Option<&'a str>,
    /// The rest, without its comment.
    pub body: &'a str,
}

impl<'a> Line<'a> {
    /// Whether this is a setting of `key`, in any letter case.
    pub fn sets(&self, key: &str) -> bool {
        self.key.is_some_and(|own| own.eq_ignore_ascii_case(key))
    }

    /// The words of the body.
    pub fn tokens(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        tokens(self.body)
    }

    /// A fault on this line.
    pub fn error(&self, cause: impl fmt::Display) -> ParseError {
        ParseError::at(self.number, cause)
    }

    /// Reads the body as one of two players' `names` into `setting`, which may only be repeated.
    pub fn set_player(
        &self,
        names: [&str; 2],
        setting: &mut Option<Player>,
    ) -> Result<(), ParseError> {
        let [first, second] = names;
        let player = player_named(unquoted(self.body), names).ok_or_else(|| {
            self.error(format_args!("expected {first} or {second}, found {}", quote(self.body)))
        })?;
        if setting.replace(player).is_some_and(|earlier| earlier != player) {
            return Err(self.error("an earlier line names the other player"));
        }
        Ok(())
    }
}

/// The player whose name is `text`, in any letter case.
pub fn player_named(text: &str, names: [&str; 2]) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| names[player.index()].eq_ignore_ascii_case(text))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Spreadsheets may put any cell in quotes.
fn unquoted(text: &str) -> &str {
    text.trim_matches(|c| is_separator(c) || c == '"')
}

/// The words between white space, commas and semicolons.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|token| !token.is_empty())
}

/// Whether `name` survives being written to a file and read back.
pub fn is_name(name: &str) -> bool {
    let is_reserved =
        |c: char| is_separator(c) || c.is_control() || matches!(c, '#' | ':' | '\u{feff}');
    !name.is_empty() && !name.contains(is_reserved)
}

/// Every line with its number from 1, whether lines end in LF, CRLF or CR, and without a BOM.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.trim_start_matches('\u{feff}').lines();
    (1..).zip(lines.flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// The lines that hold more than separators and a `#` comment.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered_lines(text).filter_map(|(number, line)| {
        let content = line.split_once('#').map_or(line, |(content, _)| content);
        let (key, body) = match content.split_once(':') {
            Some((key, body)) => (Some(unquoted(key)), body),
            None => (None, content),
        };
        let body = body.trim_matches(is_separator);
        (key.is_some() || !body.is_empty()).then_some(Line { number, text: content, key, body })
    })
}

/// A user's text for a message: in backticks, cut short, and with control characters spelled out.
pub fn quote(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let mut quoted = String::from("`");
    for (count, c) in text.chars().take(MAX_CHARS + 1).enumerate() {
        match c {
            _ if count == MAX_CHARS => quoted.push('…'),
            _ if c.is_control() => quoted.extend(c.escape_default()),
            _ => quoted.push(c),
        }
    }
    quoted + "`"
}
