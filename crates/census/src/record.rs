//! Adding results from other machines to a journal.

use std::{
    collections::HashMap,
    io::{BufReader, Read},
    path::Path,
};

use solver_engine::text::{ParseError, quote};

use crate::{
    Error,
    digest::Digest,
    entry::{CensusEntry, Listing, RowRecord},
    journal::{self, Journal, Kind},
};

/// Adds result lines, such as other machines send, to the journal of a census, and counts them.
///
/// They may come in any order, and a repeated one does no harm. Either all are stored or none.
///
/// # Errors
///
/// [`Error::BadResult`] names a line that is no result, is from another input, or disagrees with
/// another result for its instance. The other errors are those of opening a journal.
///
/// # Examples
///
/// ```
/// use census::{Census, Instance, Row};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("squares.journal");
/// let census = Census::new(["square"]);
/// let numbers = || (0..10_u64).map(|number| Ok(Instance::new(number.to_string(), number)));
/// let unfinished = || census.clone().journal(&path).unfinished_shards(numbers(), 3.try_into().unwrap());
/// for shard in unfinished()? {
///     // This part could run on any machine.
///     let mut results = String::new();
///     census.clone().shard(shard).run(
///         numbers(),
///         |number, trial| Ok(trial.record(number * number)),
///         |rows| Ok(results.extend(rows.iter().map(Row::result_line))),
///     )?;
///     census::record(&path, results.as_bytes())?;
/// }
/// assert!(unfinished()?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn record(journal: impl AsRef<Path>, results: impl Read) -> Result<u64, Error> {
    let (mut journal, header) = Journal::existing(journal.as_ref())?;
    if header.kind != Kind::Census {
        return Err(Error::OtherInput("it is for a single position".into()));
    }
    let lines = checked_rows(&mut journal, header.input, results)?;
    journal.append(&lines.concat())?;
    journal.sync()?;
    Ok(lines.len() as u64)
}

/// The results with their line numbers.
fn read<R>(
    results: impl Read,
    parse: impl Fn(usize, &[u8]) -> Result<R, ParseError>,
) -> Result<Vec<(usize, R)>, Error> {
    let (mut reader, mut line, mut records) = (BufReader::new(results), Vec::new(), Vec::new());
    for number in 1.. {
        let has_more = journal::whole_line(&mut reader, &mut line).map_err(Error::Input)?;
        if !line.trim_ascii().is_empty() {
            records.push((number, parse(number, &line).map_err(Error::BadResult)?));
        }
        if !has_more {
            break;
        }
    }
    Ok(records)
}

fn checked_rows(
    journal: &mut Journal,
    input: Digest,
    results: impl Read,
) -> Result<Vec<String>, Error> {
    let rows = read(results, |number, line| match CensusEntry::parse(number, line, input)? {
        CensusEntry::Row(row) => Ok(row),
        CensusEntry::Listing(_) => Err(ParseError::at(number, "this is not a result line")),
    })?;
    let mut earlier: HashMap<_, _> = rows.iter().map(|(_, row)| (row.index, Vec::new())).collect();
    let mut listing = None;
    journal.scan(|line, place| {
        match CensusEntry::parse(place.line, line, input)? {
            CensusEntry::Listing(latest) => listing = Some(latest),
            CensusEntry::Row(row) => _ = earlier.entry(row.index).and_modify(|rows| rows.push(row)),
        }
        Ok(())
    })?;
    let check = |(number, mut row): (usize, RowRecord)| {
        let earlier = earlier.entry(row.index).or_default();
        check_row(&mut row, earlier, listing.as_ref()).map_err(|cause| {
            let name = quote(&row.instance);
            Error::BadResult(ParseError::at(number, format_args!("the result for {name} {cause}")))
        })?;
        let line = journal::line(&row);
        earlier.push(row);
        Ok(line)
    };
    rows.into_iter().map(check).collect()
}

/// Compares a row with the listing and with the `earlier` rows at its index.
fn check_row(
    row: &mut RowRecord,
    earlier: &[RowRecord],
    listing: Option<&Listing>,
) -> Result<(), &'static str> {
    let is_same = |old: &RowRecord| old.is_of(&row.instance, row.content);
    let is_mended = |old: &RowRecord| old.error.is_some() && old.instance == row.instance;
    let is_listed = listing.and_then(|listing| listing.has(row));
    if !is_listed.unwrap_or_else(|| earlier.iter().all(|old| is_same(old) || is_mended(old))) {
        return Err("is from another input than the journal's tasks");
    } else if earlier.iter().any(|old| is_same(old) && old.contradicts(row)) {
        return Err("contradicts an earlier one");
    }
    row.unchecked = is_listed.is_none();
    Ok(())
}
