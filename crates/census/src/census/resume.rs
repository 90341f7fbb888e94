//! Going on from the rows that a journal already has.

use std::path::Path;

use solver_engine::text::quote;

use super::pool::Numbered;
use crate::{
    Error, Instance, Row, Shard,
    digest::Digest,
    entry::{CensusEntry, Listing, RowRecord},
    journal::{self, Journal, Kind, Place},
};

/// Why an instance has to be solved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The journal has no row for it that stands.
    Missing,
    /// Its rows contradict each other. No further row could show which is right, so every run
    /// solves it for itself.
    Disputed,
}

/// A census's journal, if it has one. Rows are stored as they finish, in any order, so they are
/// read back through an index.
#[derive(Default)]
pub(super) struct StoredRows {
    journal: Option<Journal>,
    /// Each row's index and its place in the file, by falling index.
    places: Vec<(u64, Place)>,
    listing: Option<Listing>,
}

impl StoredRows {
    pub(super) fn open(path: Option<&Path>, input: Digest) -> Result<Self, Error> {
        let Some(path) = path else { return Ok(Self::default()) };
        let (mut journal, mut this) = (Journal::open(path, Kind::Census, input)?, Self::default());
        journal.scan(|line, place| {
            match CensusEntry::parse(place.line, line, input)? {
                CensusEntry::Row(row) => this.places.push((row.index, place)),
                CensusEntry::Listing(listing) => this.listing = Some(listing),
            }
            Ok(())
        })?;
        this.places.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { journal: Some(journal), ..this })
    }

    /// Reads the input up to the journal's last row, compares the two, and keeps the rows of
    /// `shard` that stand. Its other instances go to `need`.
    ///
    /// A row of another instance is never used. It also shows that the journal was made for another
    /// input, unless the journal has rows of two inputs at one index, and one of them is ours.
    pub(super) fn check<T>(
        &mut self,
        mut instances: impl Iterator<Item = Numbered<T>>,
        shard: Shard,
        retry: bool,
        mut need: impl FnMut(u64, Instance<T>, Need),
    ) -> Result<(), Error> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        let (mut standing, mut refusal, mut is_mixed) = (Vec::new(), None, false);
        for copies in self.places.chunk_by(|a, b| a.0 == b.0).rev() {
            let index = copies[0].0;
            let instance = loop {
                match instances.next().transpose()? {
                    Some((before, _)) if before < index && !shard.contains(before) => {}
                    Some((before, missed)) if before < index => need(before, missed, Need::Missing),
                    found => break found.map(|(_, instance)| instance),
                }
            };
            let (mut rows, mut stray) = (Vec::new(), None);
            for &(_, place) in copies {
                let row: RowRecord = journal.read(place)?;
                if instance.as_ref().is_some_and(|ours| row.is_of(&ours.name, ours.content)) {
                    rows.push((row, place));
                } else if let Some(cause) = objection(&row, instance.as_ref()) {
                    stray = Some(Error::OtherInput(format!("{cause} (line {})", place.line)));
                }
            }
            is_mixed |= stray.is_some() && !rows.is_empty();
            refusal = refusal.or(stray);

            let Some(instance) = instance.filter(|_| shard.contains(index)) else { continue };
            let worth = |row: &RowRecord| (row.error.is_none(), !row.over_budget, row.values.len());
            match rows.iter().max_by_key(|(row, place)| (worth(row), *place)) {
                Some((best, _)) if rows.iter().any(|(row, _)| row.contradicts(best)) => {
                    need(index, instance, Need::Disputed);
                }
                Some((best, place)) if !(retry && best.error.is_some()) => {
                    standing.push((index, *place));
                }
                _ => need(index, instance, Need::Missing),
            }
        }
        standing.reverse();
        self.places = standing;
        refusal.filter(|_| !is_mixed).map_or(Ok(()), Err)
    }

    /// Takes the earliest row, if it comes before `index`.
    pub(super) fn next_before(&mut self, index: u64) -> Result<Option<Row>, Error> {
        match (self.places.pop_if(|place| place.0 < index), &mut self.journal) {
            (Some((_, place)), Some(journal)) => journal.read(place).map(Row).map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn store(&mut self, rows: &[Row]) -> Result<(), Error> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        journal.append(&String::from_iter(rows.iter().map(Row::result_line)))
    }

    /// Stores `listing`, unless the journal already has it.
    pub(super) fn list(&mut self, listing: &Listing) -> Result<(), Error> {
        let journal = self.journal.as_mut().filter(|_| self.listing.as_ref() != Some(listing));
        journal.map_or(Ok(()), |file| file.append(&journal::line(listing)))
    }

    pub(super) fn sync(&mut self) -> Result<(), Error> {
        self.journal.as_mut().map_or(Ok(()), Journal::sync)
    }
}

/// What a row that is not of `instance` has against this input. It has nothing if nobody could
/// check it when it came, or if it reports a fault that the user may have mended since.
fn objection<T>(row: &RowRecord, instance: Option<&Instance<T>>) -> Option<String> {
    let theirs = quote(&row.instance);
    match instance.map(Instance::name) {
        _ if row.unchecked || (row.error.is_some() && !row.over_budget) => None,
        None => Some("it has more instances".into()),
        Some(name) if name != row.instance => {
            Some(format!("its instance {} is {theirs}, not {}", row.index, quote(name)))
        }
        Some(_) => row.error.is_none().then(|| format!("{theirs} has changed")),
    }
}
