//! Grids as rows of `B` and `W`.

use std::fmt::{self, Write};

use bitvec::vec::BitVec;
use solver_engine::text::{self, Line, ParseError, quote};

use crate::Grid;

pub(super) fn read(text: &str) -> Result<Grid, ParseError> {
    let mut black = BitVec::new();
    let columns = read_rows(text, |line, pixel| {
        black.push(match pixel {
            'B' | 'b' | '1' => true,
            'W' | 'w' | '0' => false,
            _ => return Err(not_a_pixel(line, pixel)),
        });
        Ok(())
    })?;
    let empty = "the file is empty: expected rows of B and W, or `black:` and `white:` lines";
    let columns = columns.ok_or_else(|| ParseError::at(1, empty))?;
    Grid::from_bits(columns, black).map_err(ParseError::new)
}

/// Hands each pixel to `add` in reading order. Returns the number of columns, if there is a row.
pub(crate) fn read_rows(
    text: &str,
    mut add: impl FnMut(&Line<'_>, char) -> Result<(), ParseError>,
) -> Result<Option<usize>, ParseError> {
    let (mut count, mut first_row, mut uses_digits) = (0, None, None);
    for line in text::lines(text).filter(|line| line.key.is_none()) {
        let before = count;
        let indent = indentation(&line)?;
        // Spreadsheets may put their cells in quotes.
        for pixel in line.tokens().flat_map(|token| token.trim_matches('"').chars()) {
            add(&line, pixel)?;
            count += 1;
            if *uses_digits.get_or_insert(pixel.is_ascii_digit()) != pixel.is_ascii_digit() {
                return Err(
                    line.error("the grid mixes letters and digits; use one or the other, and put a `#` before a title")
                );
            }
            Grid::check_size(1, count).map_err(|error| line.error(error))?;
        }
        let width = count - before;
        if width == 0 {
            continue;
        }
        let (number, columns, first_indent) =
            *first_row.get_or_insert((line.number, width, indent));
        if indent != first_indent {
            return Err(line.error(format_args!(
                "an empty cell makes this row start in another column than line {number}"
            )));
        }
        if width != columns {
            let cause =
                format!("this row's length is {width}, but on line {number} it is {columns}");
            return Err(line.error(cause));
        }
    }
    Ok(first_row.map(|(_, columns, _)| columns))
}

/// The number of empty spreadsheet cells before a row's pixels. Skipping one among them would shift
/// the pixels after it.
fn indentation(line: &Line<'_>) -> Result<usize, ParseError> {
    let separators: &[char] = match line.text {
        text if text.contains([',', ';']) => &[',', ';'],
        text if text.trim().contains('\t') => &['\t'],
        _ => return Ok(0),
    };
    let is_empty = |cell: &&str| cell.chars().all(|c| c.is_whitespace() || c == '"');
    let cells = line.text.split(separators);
    let mut after_pixels = cells.clone().skip_while(is_empty).skip_while(|cell| !is_empty(cell));
    if !after_pixels.all(|cell| is_empty(&cell)) {
        return Err(line.error("this row has an empty cell between two pixels"));
    }
    Ok(cells.take_while(is_empty).count())
}

fn not_a_pixel(line: &Line<'_>, pixel: char) -> ParseError {
    line.error(format_args!(
        "{} in {} is not a Paintbucket colour: a grid has only B and W (or 1 and 0), a graph needs \
         `black:` and `white:` lines, and a title needs a `#` before it",
        quote(pixel.encode_utf8(&mut [0; 4])),
        quote(line.body)
    ))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.black.chunks(self.columns) {
            row.iter()
                .by_vals()
                .try_for_each(|black| f.write_char(if black { 'B' } else { 'W' }))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
