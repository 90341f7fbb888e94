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

/// A line that is not blank or a comment: either `key: body` or just a body.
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
    /// The whole line, with its comment.
    raw: &'a str,
}

/// A setting, once a line has given it: that line's number, and the value.
pub type Setting<T> = Option<(usize, T)>;

impl<'a> Line<'a> {
    /// Whether this is a setting of `key`, in any letter case.
    pub fn sets(&self, key: &str) -> bool {
        self.key.is_some_and(|own| own.eq_ignore_ascii_case(key))
    }

    /// The words of the body.
    pub fn tokens(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        tokens(self.body)
    }

    /// The words of the body, for a line that lists names.
    ///
    /// # Errors
    ///
    /// As [`check_comment`].
    pub fn names(&self) -> Result<impl Iterator<Item = &'a str> + Clone + use<'a>, ParseError> {
        check_comment(self.number, self.raw, |c| !is_reserved(c)).map(|()| self.tokens())
    }

    /// A fault on this line.
    pub fn error(&self, cause: impl fmt::Display) -> ParseError {
        ParseError::at(self.number, cause)
    }

    /// Records the `value` that this line gives a setting, which may be repeated but not changed.
    ///
    /// # Errors
    ///
    /// If an earlier line gave another value.
    pub fn set_once<T: Eq>(&self, setting: &mut Setting<T>, value: T) -> Result<(), ParseError> {
        let earlier = setting.take().filter(|(_, old)| *old != value);
        *setting = Some((self.number, value));
        let clash = |line| self.error(format_args!("line {line} gives this setting another value"));
        earlier.map_or(Ok(()), |(line, _)| Err(clash(line)))
    }

    /// The body as one of two players' `names`.
    ///
    /// # Errors
    ///
    /// If it names neither.
    pub fn player(&self, names @ [first, second]: [&str; 2]) -> Result<Player, ParseError> {
        player_named(unquoted(self.body), names).ok_or_else(|| {
            self.error(format_args!("expected {first} or {second}, found {}", quote(self.body)))
        })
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

/// U+FFFD stands for any byte that could not be decoded, so different names could read alike.
fn is_reserved(c: char) -> bool {
    is_separator(c) || c.is_control() || matches!(c, '#' | ':' | '\u{feff}' | '\u{fffd}')
}

/// Whether `name` survives being written to a file and read back.
pub fn is_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(is_reserved)
}

/// Checks that the comment of a line does not start in the middle of a name, whose characters are
/// those that `is_in_name` accepts.
///
/// # Errors
///
/// If the first `#` touches a name on both sides, as in `x#1`. The writer may have meant one name.
pub fn check_comment(
    number: usize,
    line: &str,
    is_in_name: impl Fn(char) -> bool,
) -> Result<(), ParseError> {
    let Some((before, after)) = line.split_once('#') else { return Ok(()) };
    let left = before.rsplit(|c| !is_in_name(c)).next().unwrap_or_default();
    let right = after.split(|c| c != '#' && !is_in_name(c)).next().unwrap_or_default();
    if left.is_empty() || right.trim_matches('#').is_empty() {
        return Ok(());
    }
    let word = quote(&format!("{left}#{right}"));
    let cure = "a name cannot hold `#`; rename it, or put a space before a comment";
    Err(ParseError::at(number, format_args!("{word} is ambiguous: {cure}")))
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
        let line = Line { number, text: content, key, body, raw: line };
        (key.is_some() || !body.is_empty()).then_some(line)
    })
}

/// A user's text for a message: in backticks, cut short, and with control characters spelled out.
/// If it holds U+FFFD, which lossy decoding leaves for a damaged byte, that is explained.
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
    let damage = " (\u{fffd} is a damaged character; save the file as UTF-8)";
    quoted + "`" + if text.contains('\u{fffd}') { damage } else { "" }
}
