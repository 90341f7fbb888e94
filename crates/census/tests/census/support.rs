//! A small census and a small position that several tests share.

use census::{Census, Error, Failure, Format, RowWriter, Summary, Trial};
use paintbucket_core::{Graph, Grid, Paintbucket};

/// Three trees, a triangle and a square.
pub(crate) const GRAPHS: &str = "A_\nCF\nCU\nBw\nC]\n";

pub(crate) fn graph_census() -> Census {
    Census::new(["black_first", "white_first"]).settings("paintbucket")
}

pub(crate) fn both_ways(line: &impl AsRef<str>, trial: &mut Trial<'_>) -> Result<(), Failure> {
    let game = Paintbucket::new(Graph::from_graph6(line.as_ref())?);
    trial.record_winner(&game)?;
    trial.record_winner(&game.with_first(Paintbucket::WHITE))
}

/// Whatever was written, and how the run ended.
pub(crate) fn table(
    census: &Census,
    format: Format,
    input: &str,
) -> (String, Result<Summary, Error>) {
    let mut text = Vec::new();
    let mut writer = RowWriter::new(&mut text, format, census);
    let result = census.run(census::lines(input.as_bytes()), both_ways, |rows| writer.write(rows));
    (String::from_utf8(text).unwrap(), result)
}

pub(crate) fn csv(census: &Census, input: &str) -> (String, Summary) {
    let (text, result) = table(census, Format::Csv, input);
    (text, result.unwrap())
}

pub(crate) fn checkerboard(rows: usize, columns: usize) -> Paintbucket {
    Paintbucket::new(Grid::checkerboard(rows, columns).unwrap())
}
