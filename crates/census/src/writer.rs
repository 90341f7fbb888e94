//! Rows as CSV or JSON Lines.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::{Serialize, Serializer};

use crate::{Census, Row, Value};

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// With a header. Text that a spreadsheet would run as a formula gets a `'` before it, also
    /// after a semicolon, tab or line break.
    Csv,
    /// One object a line, with `null` for what is missing.
    JsonLines,
}

/// Writes the columns `instance`, those of the census, `error` and `index`.
#[derive(Debug)]
pub struct RowWriter<W> {
    out: W,
    format: Format,
    header: Vec<String>,
    value_columns: usize,
    started: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Field<'a> {
    Text(Cow<'a, str>),
    Number(u64),
    Seconds(f64),
    Missing,
}

impl<W: Write> RowWriter<W> {
    /// A writer for the rows of `census`. Nothing is written yet, and `out` needs no buffer.
    pub fn new(out: W, format: Format, census: &Census) -> Self {
        let columns = census.columns().iter().map(String::as_str);
        let header = ["instance"].into_iter().chain(columns).chain(["error", "index"]);
        let header = header.map(String::from).collect();
        Self { out, format, header, value_columns: census.columns().len(), started: false }
    }

    /// Adds the columns `nodes` and `seconds`, which vary from run to run.
    #[must_use]
    pub fn with_stats(mut self) -> Self {
        self.header.truncate(self.value_columns + 3);
        self.header.extend(["nodes", "seconds"].map(String::from));
        self
    }

    /// Writes `rows` and flushes. The first call writes the header too, even with no rows.
    ///
    /// # Errors
    ///
    /// Those of the underlying writer.
    pub fn write(&mut self, rows: &[Row]) -> io::Result<()> {
        let text = match self.format {
            Format::Csv => self.csv(rows)?,
            Format::JsonLines => self.json_lines(rows)?,
        };
        self.started = true;
        self.out.write_all(&text)?;
        self.out.flush()
    }

    fn fields<'a>(&self, row: &'a Row) -> impl Iterator<Item = Field<'a>> {
        let text = |text: &'a str| Field::Text(text.into());
        let values = (0..self.value_columns).map(move |column| match row.value(column) {
            Some(Value::Text(word)) => text(word),
            Some(&Value::Number(number)) => Field::Number(number),
            None => Field::Missing,
        });
        let rest = [
            row.error().map_or(Field::Missing, text),
            Field::Number(row.index()),
            Field::Number(row.nodes()),
            Field::Seconds(row.0.microseconds as f64 / 1e6),
        ];
        [text(row.instance())].into_iter().chain(values).chain(rest).take(self.header.len())
    }

    fn csv(&self, rows: &[Row]) -> io::Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        if !self.started {
            csv.write_record(self.header.iter().map(|name| escape_formulas(name)))?;
        }
        for row in rows {
            let fields = self.fields(row).map(|field| match field {
                Field::Text(text) => Field::Text(escape_formulas(&text).into()),
                other => other,
            });
            csv.serialize(fields.collect::<Vec<_>>())?;
        }
        csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    fn json_lines(&self, rows: &[Row]) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        for row in rows {
            let entries = self.header.iter().zip(self.fields(row));
            serde_json::Serializer::new(&mut text).collect_map(entries)?;
            text.push(b'\n');
        }
        Ok(text)
    }
}

/// Puts a `'` wherever a spreadsheet could start a cell with a formula.
///
/// One that splits on semicolons or tabs does not see our quotes as quotes, so for it a cell can
/// start after either of those, or after a line break, in the middle of a field.
fn escape_formulas(text: &str) -> String {
    // Alone, these are no formulas: the graph6 name of one vertex, and a usual sign for "none".
    if matches!(text, "@" | "-") {
        return text.to_owned();
    }
    let mut escaped = String::with_capacity(text.len());
    for cell in text.split_inclusive([';', '\t', '\r', '\n']) {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) {
            escaped.push('\'');
        }
        escaped.push_str(cell);
    }
    escaped
}
