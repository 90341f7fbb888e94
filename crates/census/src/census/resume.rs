//! The rows that a journal already has.

use solver_engine::text::quote;

use super::{Census, Numbered};
use crate::{
    Error, Instance, Row, Shard,
    journal::{Journal, Kind, Rereader},
    row::RowRecord,
};

/// Rows are journalled as they finish, in any order, so they are read back through an index.
pub(super) struct Past {
    pub journal: Option<Journal>,
    rereader: Option<Rereader>,
    /// Each row's index and its offset in the file, by falling index.
    places: Vec<(u64, u64)>,
    shard: Shard,
    retry: bool,
}

impl Past {
    pub(super) fn open(census: &Census) -> Result<Self, Error> {
        let (mut journal, mut rereader, mut places) = (None, None, Vec::new());
        if let Some(path) = &census.journal {
            let input = census.input();
            journal = Some(Journal::open(path, Kind::Census, input, |row: RowRecord, place| {
                if row.input != input {
                    return Err(Error::OtherInput(format!("see its line {}", place.line)));
                }
                places.push((row.index, place.offset));
                Ok(())
            })?);
            rereader = Some(Rereader::new(path)?);
        }
        places.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { journal, rereader, places, shard: census.shard, retry: census.retry })
    }

    /// Reads the input up to the journal's last row and compares the two. Instances that still
    /// need a row go to `gap`.
    pub(super) fn check<T>(
        &mut self,
        instances: &mut impl Iterator<Item = Numbered<T>>,
        mut gap: impl FnMut(u64, Instance<T>),
    ) -> Result<(), Error> {
        const UNUSED: u64 = 0;
        let Some(rereader) = &mut self.rereader else { return Ok(()) };
        for copies in self.places.chunk_by_mut(|a, b| a.0 == b.0).rev() {
            let wanted = copies[0].0;
            let instance = loop {
                let too_few = || Error::OtherInput("it has more instances".into());
                match instances.next().ok_or_else(too_few)?? {
                    (index, instance) if index == wanted => break instance,
                    (index, instance) if self.shard.contains(index) => gap(index, instance),
                    _ => {}
                }
            };
            // Of several rows for one instance, the latest that is not over budget counts.
            let mut chosen: Option<(u64, bool)> = None;
            for (_, offset) in copies.iter_mut() {
                let row: RowRecord = rereader.read(*offset)?;
                compare(&row, &instance)?;
                if chosen.is_none_or(|(_, over_budget)| over_budget && !row.over_budget) {
                    chosen = Some((*offset, row.over_budget));
                }
                *offset = UNUSED;
            }
            match chosen {
                _ if !self.shard.contains(wanted) => {}
                Some((offset, over_budget)) if !(over_budget && self.retry) => copies[0].1 = offset,
                _ => gap(wanted, instance),
            }
        }
        self.places.retain(|&(_, offset)| offset != UNUSED);
        Ok(())
    }

    /// Takes the earliest row, if it comes before `index`.
    pub(super) fn next_before(&mut self, index: u64) -> Result<Option<Row>, Error> {
        match (self.places.pop_if(|place| place.0 < index), &mut self.rereader) {
            (Some((_, offset)), Some(rereader)) => rereader.read(offset).map(Row).map(Some),
            _ => Ok(None),
        }
    }
}

fn compare<T>(row: &RowRecord, instance: &Instance<T>) -> Result<(), Error> {
    let cause = if row.instance != instance.name {
        let (theirs, ours) = (quote(&row.instance), quote(&instance.name));
        format!("its instance {} is {theirs}, not {ours}", row.index)
    } else if row.content != instance.content() {
        format!("{} has changed", quote(&instance.name))
    } else {
        return Ok(());
    };
    Err(Error::OtherInput(cause))
}
