//! The words and signs of infix notation.

use solver_engine::text::{ParseError, numbered_lines, quote};

use crate::Quantifier::{self, Exists, Forall};

/// How many characters a message shows on each side of the fault.
const CONTEXT: usize = 40;

/// The operators between two formulas, from the one that binds least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Connective {
    Iff,
    Implies,
    Or,
    Xor,
    And,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Constant(bool),
    Not,
    Binary(Connective),
    Quantifier(Quantifier),
    Open,
    Close,
    Comma,
    /// It may end a quantifier's variables.
    Colon,
    /// LaTeX that only sets the formula.
    Layout,
    Unknown,
    End,
}

/// Where one spelling begins with another, the longer comes first.
const SPELLINGS: [(Kind, &[&str]); 15] = [
    (Kind::Layout, &["$", "\\,", "\\;", "\\:", "\\ ", "\\quad", "\\left", "\\right"]),
    (
        Kind::Binary(Connective::Iff),
        &["↔", "⇔", "≡", "<->", "<-->", "<=>", "==", "iff", "\\leftrightarrow", "\\iff"],
    ),
    (
        Kind::Binary(Connective::Implies),
        &["→", "⇒", "->", "-->", "=>", "implies", "\\to", "\\rightarrow", "\\implies"],
    ),
    (Kind::Binary(Connective::Or), &["∨", "||", "|", "\\/", "or", "\\lor", "\\vee"]),
    (Kind::Binary(Connective::Xor), &["⊕", "≠", "!=", "xor", "\\oplus"]),
    (Kind::Binary(Connective::And), &["∧", "&&", "&", "/\\", "and", "\\land", "\\wedge"]),
    (Kind::Not, &["¬", "!", "~", "-", "−", "not", "\\neg", "\\lnot"]),
    (Kind::Quantifier(Forall), &["∀", "forall", "for all", "\\forall"]),
    (Kind::Quantifier(Exists), &["∃", "exists", "there exists", "\\exists"]),
    (Kind::Constant(true), &["⊤", "true", "\\top"]),
    (Kind::Constant(false), &["⊥", "false", "\\bot"]),
    (Kind::Open, &["(", "["]),
    (Kind::Close, &[")", "]"]),
    (Kind::Comma, &[","]),
    (Kind::Colon, &[":", ".", "such that"]),
];

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\'' | '′')
}

#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    number: usize,
    line: &'t str,
    /// In bytes, within the line.
    offset: usize,
}

impl Token<'_> {
    /// `x_{1}` is `x_1`.
    pub(super) fn name(&self) -> String {
        self.text.replace(['{', '}'], "")
    }

    /// A fault here, with the line and a mark below this token.
    pub(super) fn error(&self, cause: impl std::fmt::Display) -> ParseError {
        let (before, after) = self.line.split_at(self.offset);
        let column = before.chars().count();
        let shown =
            before.chars().skip(column.saturating_sub(CONTEXT)).chain(after.chars().take(CONTEXT));
        let shown: String = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let mark = format!("{:>1$}", '^', column.min(CONTEXT) + 1);
        ParseError::at(
            self.number,
            format_args!("column {}: {cause}\n  {shown}\n  {mark}", column + 1),
        )
    }

    /// This token stands where `expected` should.
    pub(super) fn unexpected(&self, expected: &str) -> ParseError {
        let found = if self.kind == Kind::End { "the end".into() } else { quote(self.text) };
        let hint = match self.text {
            "^" => "; it could mean two things, so write `&` for and, or `xor`",
            "v" | "V" | "+" => "; write `|` for or",
            "*" | "·" => "; write `&` for and",
            "=" => "; write `<->` for if and only if",
            _ => "",
        };
        self.error(format_args!("expected {expected}, found {found}{hint}"))
    }
}

/// The kind and the length in bytes of the token that `text`, which is not empty, begins with.
fn first_token(text: &str) -> (Kind, usize) {
    let spells = |word: &str| {
        let is_cut = || word.ends_with(is_in_name) && text[word.len()..].starts_with(is_in_name);
        text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) && !is_cut()
    };
    let known = (SPELLINGS.iter())
        .find_map(|&(kind, words)| words.iter().find(|word| spells(word)).map(|w| (kind, w.len())));
    known.unwrap_or_else(|| match text.find(|c| !is_in_name(c)).unwrap_or(text.len()) {
        0 => (Kind::Unknown, text.ceil_char_boundary(1)),
        len => (Kind::Name, len + subscript(text, len).unwrap_or(0)),
    })
}

/// The length of the braces and what they hold, in LaTeX's `x_{12}`.
fn subscript(text: &str, name: usize) -> Option<usize> {
    let inside = text[name..].strip_prefix('{').filter(|_| text[..name].ends_with('_'))?;
    inside.find(|c| !is_in_name(c)).filter(|&end| inside[end..].starts_with('}')).map(|end| end + 2)
}

/// The tokens of `text` without its `#` comments, and then [`Kind::End`] for ever.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut all = numbered_lines(text).flat_map(|(number, line)| {
        let mut rest = line.split_once('#').map_or(line, |(code, _)| code);
        let len = rest.len();
        std::iter::from_fn(move || {
            rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
            let ((kind, end), offset) = (first_token(rest), len - rest.len());
            let text;
            (text, rest) = rest.split_at(end);
            Some(Token { kind, text, number, line, offset })
        })
    });
    let mut last = Token { kind: Kind::End, text: "", number: 1, line: "", offset: 0 };
    std::iter::repeat_with(move || {
        let offset = last.offset + last.text.len();
        let end = Token { kind: Kind::End, text: "", offset, ..last };
        last = all.find(|token| token.kind != Kind::Layout).unwrap_or(end);
        last
    })
}
