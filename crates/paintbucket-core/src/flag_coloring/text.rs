//! The text formats: Paintbucket's, with more colours.

use std::{fmt, str::FromStr};

use solver_engine::text::{self, Line, ParseError, Setting, quote};

use super::{
    FlagColoring,
    palette::{self, Palette},
};
use crate::{
    Board, Colour, Error, Graph,
    notation::PLAYERS,
    text::{graph, grid},
};

impl FromStr for FlagColoring {
    type Err = ParseError;

    /// Reads a graph if a line begins with a colour and a colon, and otherwise a grid. Paintbucket's
    /// `first:` line makes no difference to this game.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut first, mut rows, mut is_graph) = (None, None, false);
        for line in text::lines(text) {
            match line.key {
                None => {}
                Some(_) if line.sets("first") => {
                    line.set_once(&mut first, line.player(PLAYERS)?)?
                }
                Some(_) if line.sets("rows") => {
                    let count = line.body.trim().parse::<usize>();
                    line.set_once(&mut rows, count.map_err(|_| line.error("expected a number"))?)?
                }
                Some(key) if palette::is_colour(key) => is_graph = true,
                Some(key) => return Err(line.error(Error::BadColour(key.to_owned()))),
            }
        }
        match (is_graph, rows) {
            (true, None) => read_graph(text),
            (true, Some((line, _))) => Err(ParseError::at(line, "a graph has no rows")),
            (false, _) => read_grid(text, rows),
        }
    }
}

fn read_graph(text: &str) -> Result<FlagColoring, ParseError> {
    let (mut builder, mut palette, mut colours) = (Graph::builder(), Palette::default(), vec![]);
    let mut last_line = 1;
    for line in text::lines(text) {
        let Some(key) = line.key.filter(|_| !line.sets("first")) else { continue };
        let colour = palette.index_of(key).map_err(|error| line.error(error))?;
        for name in line.names()? {
            builder.add_vertex(name, Colour::White).map_err(|error| line.error(error))?;
            colours.push(colour);
        }
        last_line = line.number;
    }
    graph::read_edges(text, &mut builder, "colour's")?;
    let shape = builder.build_parts().map_err(|error| ParseError::at(last_line, error))?;
    Ok(FlagColoring::assemble(shape.into(), &palette.names, |vertex| colours[vertex]))
}

/// `rows` is the line and the value of a `rows:` setting, which says that no row is a title.
fn read_grid(text: &str, rows: Setting<usize>) -> Result<FlagColoring, ParseError> {
    let mut pixels = Vec::new();
    let columns = grid::read_rows(text, |line, pixel| {
        if !pixel.is_ascii_alphanumeric() {
            return Err(line.error(format_args!(
                "{} in {} is not a colour: a grid has the letters A to Z or digits, a graph needs \
                 lines such as `red: a b`, and a title needs a `#` before it",
                quote(pixel.encode_utf8(&mut [0; 4])),
                quote(line.body)
            )));
        }
        pixels.push(pixel.to_ascii_uppercase() as u8);
        Ok(())
    });
    // Words make rows of any length, so they are the better cause to give.
    if rows.is_none() && !pixels.iter().all(|pixel| b"BW10".contains(pixel)) {
        refuse_words(text)?;
    }
    let empty = "the file is empty: expected rows of letters, or lines such as `red: a b`";
    let columns = columns?.ok_or_else(|| ParseError::at(1, empty))?;
    let found = pixels.len() / columns;
    if let Some((line, _)) = rows.filter(|&(_, rows)| rows != found) {
        return Err(ParseError::at(line, format_args!("the grid has {found} rows")));
    }
    FlagColoring::from_letters(columns, &pixels).map_err(ParseError::new)
}

/// Since every letter is a colour, a title or a table of words would pass for a grid.
fn refuse_words(text: &str) -> Result<(), ParseError> {
    fn cells<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        line.tokens().map(|cell| cell.trim_matches('"')).filter(|cell| !cell.is_empty())
    }
    let has_small = |text: &str| text.bytes().any(|byte| byte.is_ascii_lowercase());
    let has_capital = |text: &str| text.bytes().any(|byte| byte.is_ascii_uppercase());
    let rows = text::lines(text).filter(|line| cells(line).next().is_some() && line.key.is_none());
    for row in rows.clone() {
        let is_split = cells(&row).nth(1).is_some();
        let is_word = |cell: &&str| match is_split {
            true => cell.chars().nth(1).is_some(),
            false => has_small(cell) && palette::is_known(cell),
        };
        if let Some(word) = cells(&row).find(is_word) {
            return Err(row.error(format_args!(
                "{} may be one word or several pixels: a colour is one letter, with separators \
                 between all of a row's letters or none, and a title needs a `#` before it",
                quote(word)
            )));
        }
    }
    let (Some(top), rest) = (rows.clone().next(), rows.skip(1)) else {
        return Ok(());
    };
    let (mut below, mut small_below, mut capital_below) = (0, false, false);
    for row in rest {
        small_below |= has_small(row.body);
        capital_below |= has_capital(row.body);
        below |= colours(row.body);
    }
    let above = colours(top.body);
    let stands_out =
        (has_small(top.body) && !small_below) || (has_capital(top.body) && !capital_below);
    let is_word = below != 0 && cells(&top).count() == 1;
    if (is_word && stands_out && above & !below != 0) || may_be_title(above, below) {
        return Err(top.error(format_args!(
            "{} may be a title or a row: put a `#` before a title, or else give the number of \
             rows in a line such as `rows: 3`",
            quote(top.body)
        )));
    }
    Ok(())
}

/// A bit for each letter or digit in `row`.
fn colours(row: &str) -> u64 {
    row.chars().filter_map(|pixel| pixel.to_digit(36)).fold(0, |set, digit| set | 1 << digit)
}

/// A title or a header has many letters of its own, and a flag's top row has few.
fn may_be_title(top: u64, below: u64) -> bool {
    below != 0 && (top & !below).count_ones() > below.count_ones().max(3)
}

impl fmt::Display for FlagColoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = |vertex| self.palette[self.colour_index(&self.start, vertex)].as_str();
        match &self.shape {
            Board::Graph(shape) => graph::write(f, shape, |vertex| colour(vertex.index())),
            Board::Grid(shape) => {
                let mut rows = (0..shape.rows()).map(|row| {
                    String::from_iter((row * shape.columns..(row + 1) * shape.columns).map(colour))
                });
                let mut sets = rows.clone().map(|row| colours(&row));
                if may_be_title(sets.next().unwrap_or(0), sets.fold(0, |all, set| all | set)) {
                    writeln!(f, "rows: {}", shape.rows())?;
                }
                rows.try_for_each(|row| writeln!(f, "{row}"))
            }
        }
    }
}
