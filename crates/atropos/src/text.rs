//! Our text format: settings, then the whole triangle from the apex down.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use solver_engine::text::{Line, ParseError, lines, quote};

use crate::{Atropos, Board, BoardBuilder, Colour, Error, Node, Reach};

/// Larger boards are written without spaces, at a third of the size.
const MAX_SPACED_ROWS: u32 = 64;

/// Only the referee's format has square brackets.
pub(crate) fn is_referee_string(text: &str) -> bool {
    let first = lines(text).find(|line| !line.sets("k"));
    first.is_some_and(|line| {
        line.key.unwrap_or(line.body).trim_start_matches(['"', '\'']).starts_with('[')
    })
}

pub(crate) fn symbol(colour: Option<Colour>) -> char {
    colour.map_or('.', Colour::letter)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        for row in 0..self.rows() {
            line.clear();
            let symbols = self.row(row).iter().map(|&colour| symbol(colour));
            if self.rows() <= MAX_SPACED_ROWS {
                line.extend((row + 1..self.rows()).map(|_| ' '));
                line.extend(symbols.flat_map(|symbol| [' ', symbol]).skip(1));
            } else {
                line.extend(symbols);
            }
            f.write_str(&line)?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Display for Atropos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "k: {}", self.reach())?;
        if let Some(Node { row, column }) = self.last_node() {
            writeln!(f, "last: {row} {column}")?;
        }
        self.board().fmt(f)
    }
}

/// Reads the triangle that `Display` writes, or the referee's string.
/// Without a `k:` line the reach is 1.
impl FromStr for Atropos {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if is_referee_string(text) { crate::referee::read(text) } else { read(text) }
    }
}

fn read(text: &str) -> Result<Atropos, ParseError> {
    let (mut reach, mut last) = (None, None);
    // The shape is checked first, so that memory is spent only on a triangle.
    let mut row_lines = Vec::new();
    for line in lines(text) {
        match line.key {
            None => {
                check_row(&line, row_lines.len())?;
                row_lines.push(line.number);
            }
            Some(_) if line.sets("k") => read_reach(&line, &mut reach)?,
            Some(_) if line.sets("last") => set_once(&line, &mut last, read_node(&line)?)?,
            Some(key) => return Err(unknown_setting(&line, key)),
        }
    }
    if row_lines.is_empty() {
        return Err(ParseError::new("there is no board: expected rows of R, G, B and ."));
    }
    let mut builder =
        BoardBuilder::filled(row_lines.len() as u64, Colour::Red).map_err(ParseError::new)?;
    for (row, line) in (0..).zip(lines(text).filter(|line| line.key.is_none())) {
        for (column, symbol) in (0..).zip(line.tokens().flat_map(str::chars)) {
            builder.put(Node::new(row, column), colour_of(symbol));
        }
    }
    let board = builder.build().map_err(|error| located(error, &row_lines))?;
    let game = Atropos::new(board, reach.map_or(Reach::ADJACENT, |(_, reach)| reach));
    match last {
        Some((line, node)) => game.with_last(node).map_err(|error| ParseError::at(line, error)),
        None => Ok(game),
    }
}

fn colour_of(symbol: char) -> Option<Colour> {
    Colour::ALL.into_iter().find(|colour| colour.letter() == symbol.to_ascii_uppercase())
}

fn check_row(line: &Line<'_>, row: usize) -> Result<(), ParseError> {
    let mut length = 0;
    for symbol in line.tokens().flat_map(str::chars) {
        if symbol != '.' && colour_of(symbol).is_none() {
            let (found, hint) = (quote(&symbol.to_string()), hint(line, row));
            return Err(
                line.error(format_args!("expected R, G, B or . for a node, found {found}{hint}"))
            );
        }
        length += 1;
    }
    if length != row + 1 {
        let expected = row + 1;
        return Err(line.error(format_args!(
            "the board is no triangle: row {row} has {length} nodes, and should have {expected}"
        )));
    }
    Ok(())
}

/// What a line that is no row of a board may be instead.
fn hint(line: &Line<'_>, row: usize) -> &'static str {
    let is_made_of =
        |symbols: &str| line.tokens().flat_map(str::chars).all(|c| symbols.contains(c));
    let words: Vec<_> = line.tokens().take(2).collect();
    match words[..] {
        _ if row > 0 => "",
        _ if is_made_of("BWbw") || is_made_of("01") => "; this looks like a Paintbucket grid",
        ["p", "cnf"] | ["c", ..] => "; this looks like a QBF file",
        _ if ["exists(", "forall(", "free(", "output("]
            .iter()
            .any(|word| line.body.starts_with(word)) =>
        {
            "; this looks like a QBF file"
        }
        _ => "; a title needs a # before it",
    }
}

fn unknown_setting(line: &Line<'_>, key: &str) -> ParseError {
    let names = |players: [&str; 2]| {
        line.sets("first") && players.iter().any(|p| p.eq_ignore_ascii_case(line.body))
    };
    let hint = if line.sets("black") || line.sets("white") || names(["black", "white"]) {
        "this looks like a Paintbucket file"
    } else if line.sets("cells") || names(["avoider", "enforcer"]) {
        "this looks like an avoider-enforcer file"
    } else if line.sets("first") {
        "the hero is always the player to move"
    } else {
        "expected `k:` or `last:`"
    };
    line.error(format_args!("Atropos has no setting {}: {hint}", quote(key)))
}

/// A setting and the line that gave it.
pub(crate) type Setting<T> = Option<(usize, T)>;

pub(crate) fn read_reach(line: &Line<'_>, reach: &mut Setting<Reach>) -> Result<(), ParseError> {
    set_once(line, reach, line.body.parse().map_err(|error| line.error(error))?)
}

fn set_once<T: PartialEq>(
    line: &Line<'_>,
    setting: &mut Setting<T>,
    value: T,
) -> Result<(), ParseError> {
    match setting {
        Some((earlier, old)) if *old != value => {
            Err(line.error(format_args!("line {earlier} gives this setting another value")))
        }
        _ => {
            *setting = Some((line.number, value));
            Ok(())
        }
    }
}

fn read_node(line: &Line<'_>) -> Result<Node, ParseError> {
    let numbers: Vec<_> =
        line.tokens().take(3).map(|token| token.trim_matches(['(', ')']).parse()).collect();
    match numbers[..] {
        [Ok(row), Ok(column)] => Ok(Node::new(row, column)),
        _ => {
            Err(line.error(format_args!("expected a row and a column, found {}", quote(line.body))))
        }
    }
}

/// A fault of a board, on the line of the row that it names.
pub(crate) fn located(error: Error, row_lines: &[usize]) -> ParseError {
    match error {
        Error::EmptyBoundary(node)
        | Error::EqualCorners(_, node, _)
        | Error::BoundaryColour(node, _)
        | Error::Rainbow([node, ..]) => ParseError::at(row_lines[node.row as usize], error),
        _ => ParseError::new(error),
    }
}
