//! Reads hMETIS and PACE hitting-set files. Both end in `.hgr`, with their counts in opposite order.

use solver_engine::{
    TooLarge,
    text::{ParseError, numbered_lines, quote, tokens},
};

use super::sets::refuse_other_games;
use crate::{AvoiderEnforcer, instance::Builder};

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct Row<'a> {
    number: usize,
    text: &'a str,
}

/// What the first row promises.
struct Header<'a> {
    row: Row<'a>,
    cells: usize,
    sets: usize,
    has_set_weights: bool,
    has_cell_weights: bool,
}

impl AvoiderEnforcer {
    /// Reads a PACE file if there is a `p` line, and otherwise an hMETIS file.
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, or its header disagrees with its body.
    pub fn from_hgr(text: &str) -> Result<Self, ParseError> {
        if rows(text, &[]).any(Row::is_problem_line) {
            Self::from_pace(text)
        } else {
            Self::from_hmetis(text)
        }
    }

    /// Reads an hMETIS hypergraph: `SETS CELLS [FORMAT]`, then a line of cells, numbered from 1, for
    /// each set. Weights are skipped. The avoider starts.
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, or its header disagrees with its body.
    pub fn from_hmetis(text: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str = "expected the hMETIS header `SETS CELLS [FORMAT]`";
        let mut rows = rows(text, &['%', '#']);
        let row = rows.next().ok_or_else(|| ParseError::new(EXPECTED))?;
        let words: Vec<_> = tokens(row.text).take(4).map(|word| word.parse().ok()).collect();
        let (sets, cells, format) = match words[..] {
            [Some(sets), Some(cells)] => (sets, cells, 0),
            [Some(sets), Some(cells), Some(format @ (0 | 1 | 10 | 11))] => (sets, cells, format),
            _ => return Err(row.not_a_header(text, EXPECTED)),
        };
        let (has_set_weights, has_cell_weights) = (format % 10 == 1, format >= 10);
        Header { row, cells, sets, has_set_weights, has_cell_weights }.read_body(rows)
    }

    /// Reads a PACE 2025 hitting-set instance: `p hs CELLS SETS`, then a line of cells, numbered
    /// from 1, for each set. The avoider starts.
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, or its header disagrees with its body.
    pub fn from_pace(text: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str = "expected the PACE header `p hs CELLS SETS`";
        let mut rows = rows(text, &['c', 'C', '#']);
        let row = rows.next().ok_or_else(|| ParseError::new(EXPECTED))?;
        let words: Vec<_> = tokens(row.text).take(5).collect();
        let (cells, sets) = match words[..] {
            [_, kind, cells, sets] if row.is_problem_line() && kind.eq_ignore_ascii_case("hs") => {
                (row.number(cells)?, row.number(sets)?)
            }
            _ => return Err(row.not_a_header(text, EXPECTED)),
        };
        Header { row, cells, sets, has_set_weights: false, has_cell_weights: false }.read_body(rows)
    }
}

fn rows<'a>(text: &'a str, comments: &'a [char]) -> impl Iterator<Item = Row<'a>> {
    let is_data = move |row: &Row<'_>| {
        tokens(row.text).next().is_some_and(|word| !word.starts_with(comments))
    };
    numbered_lines(text).map(|(number, text)| Row { number, text }).filter(is_data)
}

impl Row<'_> {
    fn error(self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::at(self.number, cause)
    }

    fn is_problem_line(self) -> bool {
        tokens(self.text).next().is_some_and(|word| word.eq_ignore_ascii_case("p"))
    }

    fn number(self, word: &str) -> Result<usize, ParseError> {
        word.parse()
            .map_err(|_| self.error(format_args!("expected a number, found {}", quote(word))))
    }

    fn not_a_header(self, file: &str, expected: &str) -> ParseError {
        let found = || self.error(format_args!("{expected}, found {}", quote(self.text)));
        refuse_other_games(file).err().unwrap_or_else(found)
    }
}

impl<'a> Header<'a> {
    fn read_body(
        self,
        mut rows: impl Iterator<Item = Row<'a>>,
    ) -> Result<AvoiderEnforcer, ParseError> {
        let Self { row: header, cells, sets, .. } = self;
        let too_few = |promised, what, found| {
            header.error(format_args!(
                "the header promises {promised} {what}, but {found} follow; is the file cut off? \
                 If it is whole, correct the header"
            ))
        };
        TooLarge::check("sets", sets, AvoiderEnforcer::MAX_SETS).map_err(|e| header.error(e))?;
        let mut builder = Builder::numbered(cells).map_err(|error| header.error(error))?;
        for found in 0..sets {
            let row = rows.next().ok_or_else(|| too_few(sets, "sets", found))?;
            tokens(row.text).try_for_each(|word| row.number(word).map(drop))?;
            let numbers = tokens(row.text).flat_map(str::parse).skip(self.has_set_weights.into());
            if numbers.clone().next().is_none() {
                return Err(row.error("this set has a weight but no cells; is the file cut off?"));
            }
            builder.add_set(numbers, |builder, number| builder.find_number(number, 1)).map_err(
                |error| row.error(format_args!("{error}; the header promises cells 1 to {cells}")),
            )?;
        }
        for found in 0..if self.has_cell_weights { cells } else { 0 } {
            let row = rows.next().ok_or_else(|| too_few(cells, "cell weights", found))?;
            let mut words = tokens(row.text);
            let (Some(weight), None) = (words.next(), words.next()) else {
                return Err(
                    row.error(format_args!("expected a cell's weight after the {sets} sets"))
                );
            };
            row.number(weight)?;
        }
        match rows.next() {
            Some(row) => Err(row.error(format_args!("the header promises only {sets} sets"))),
            None => Ok(builder.finish()),
        }
    }
}
