//! Our text format: settings, then the whole triangle from the apex down.

use std::fmt::{self, Write};

use solver_engine::text::{Line, ParseError, Setting, lines, quote};

use crate::{Atropos, Board, BoardBuilder, Colour, Error, Node, Reach, colour::symbol};

/// Larger boards are written without spaces, at a third of the size.
const MAX_SPACED_ROWS: u32 = 64;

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

pub(super) fn read(text: &str) -> Result<Atropos, ParseError> {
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
            Some(_) if line.sets("last") => line.set_once(&mut last, read_node(&line)?)?,
            Some(key) => {
                let cause = format!("Atropos has no setting {}{}", quote(key), hint(&line));
                return Err(line.error(cause));
            }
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
    let symbols = line.tokens().flat_map(str::chars);
    let (length, expected) = (symbols.clone().count(), row + 1);
    let cause = if let Some(bad) = symbols.clone().find(|&c| c != '.' && colour_of(c).is_none()) {
        let hint = if row == 0 { hint(line) } else { "" };
        format!("expected R, G, B or . for a node, found {}{hint}", quote(&bad.to_string()))
    } else if length != expected {
        format!(
            "the board is no triangle: row {row} has {length} nodes, and should have {expected}"
        )
    } else {
        return Ok(());
    };
    Err(line.error(cause))
}

/// What a line that is neither a row nor a setting of Atropos may be instead.
fn hint(line: &Line<'_>) -> &'static str {
    let text = line.text.trim().to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_grid = line.tokens().flat_map(str::chars).all(|c| "BWbw01".contains(c));
    match line.key {
        Some(_) if has(&["black", "white"]) => "; this looks like a Paintbucket file",
        Some(_) if has(&["cells", "avoider", "enforcer"]) => "; is this an avoider-enforcer file?",
        Some(_) if line.sets("first") => "; the hero is always the player to move",
        Some(_) => "; expected `k:` or `last:`",
        None if is_grid => "; this looks like a Paintbucket grid",
        None if text.starts_with("c ")
            || has(&["p cnf", "exists(", "forall(", "free(", "output("]) =>
        {
            "; this looks like a QBF file"
        }
        None => "; a title needs a # before it",
    }
}

pub(crate) fn read_reach(line: &Line<'_>, reach: &mut Setting<Reach>) -> Result<(), ParseError> {
    line.set_once(reach, line.body.parse().map_err(|error| line.error(error))?)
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
