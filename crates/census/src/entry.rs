//! The kinds of line that follow a journal's header. `docs/guides/census.md` has the format.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use solver_engine::text::ParseError;

use crate::{Value, digest::Digest, journal};

/// The result for one instance of a census.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RowRecord {
    pub input: Digest,
    pub index: u64,
    pub instance: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Digest>,
    pub values: Vec<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub over_budget: bool,
    /// The row came from elsewhere, and no [`Listing`] showed that it belongs to this input.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unchecked: bool,
    pub nodes: u64,
    pub microseconds: u64,
}

impl RowRecord {
    pub(crate) fn is_of(&self, name: &str, content: Option<Digest>) -> bool {
        self.instance == name && self.content == content
    }

    /// Whether two rows of one instance differ in a column that both have filled.
    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        self.values.iter().zip(&other.values).any(|(ours, theirs)| ours != theirs)
    }
}

/// The instances of a census, stored so that results can be checked without the input at hand.
///
/// The header's digest cannot serve: it is the same for every census of files, since a stream is
/// not known in advance and a file may be mended. The latest listing in a journal counts.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Listing {
    input: Digest,
    /// 32 bits of a digest of each instance's name and content.
    instances: Vec<u32>,
    /// False if the input goes on past them.
    complete: bool,
}

impl Listing {
    /// So many fit on one line of a journal, and an endless family is still listed in seconds.
    const MAX_INSTANCES: usize = 1 << 20;

    pub(crate) fn new(input: Digest) -> Self {
        Self { input, instances: Vec::new(), complete: true }
    }

    /// Adds the next instance, unless the listing is full.
    pub(crate) fn push(&mut self, name: &str, content: Option<Digest>) {
        self.complete = self.instances.len() < Self::MAX_INSTANCES;
        if self.complete {
            self.instances.push(Self::digest(name, content));
        }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether the input has this row's instance at its index; `None` if that is past the listing.
    pub(crate) fn has(&self, row: &RowRecord) -> Option<bool> {
        match usize::try_from(row.index).ok().and_then(|index| self.instances.get(index)) {
            Some(&listed) => Some(listed == Self::digest(&row.instance, row.content)),
            None => self.complete.then_some(false),
        }
    }

    fn digest(name: &str, content: Option<Digest>) -> u32 {
        Digest::of([name.as_bytes(), &content.map_or(0, |digest| digest.0).to_le_bytes()]).0 as u32
    }
}

/// A line of a census's journal.
pub(crate) enum CensusEntry {
    Row(RowRecord),
    Listing(Listing),
}

impl CensusEntry {
    pub(crate) fn parse(number: usize, line: &[u8], input: Digest) -> Result<Self, ParseError> {
        let entry = journal::parse(number, line).map(Self::Row);
        let entry =
            entry.or_else(|e| journal::parse(number, line).map(Self::Listing).or(Err(e)))?;
        let (Self::Row(RowRecord { input: theirs, .. })
        | Self::Listing(Listing { input: theirs, .. })) = entry;
        check_input(number, theirs, input).map(|()| entry)
    }
}

/// The result of one task of a split solve.
#[derive(Serialize, Deserialize)]
pub(crate) struct TaskRecord {
    pub input: Digest,
    pub task: String,
    /// `None` if the task's nodes ran out. The field must be there, even so.
    #[serde(deserialize_with = "Option::deserialize")]
    pub winner: Option<String>,
    /// The guide wrote no keys, and the search told positions apart by `Eq`. Version 0.1 went by
    /// `Hash` alone, and never wrote this field.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub by_eq: bool,
    pub nodes: u64,
    pub microseconds: u64,
}

impl TaskRecord {
    pub(crate) fn parse(number: usize, line: &[u8], input: Digest) -> Result<Self, ParseError> {
        let mut record: Self = journal::parse(number, line)?;
        record.task = Vec::from_iter(record.task.split_whitespace()).join(" ");
        check_input(number, record.input, input).map(|()| record)
    }
}

fn check_input(number: usize, theirs: Digest, ours: Digest) -> Result<(), ParseError> {
    let cause = "this result is from another input than the journal";
    if theirs == ours { Ok(()) } else { Err(ParseError::at(number, cause)) }
}
