//! Many instances, one row each.

mod pool;
mod resume;
mod trial;

use std::{collections::BTreeSet, io, num::NonZeroU64, path::PathBuf, sync::Mutex};

use solver_engine::{Budget, Table};

use crate::{Error, Instance, Row, Shard, digest::Digest, entry::Listing};
use pool::{Numbered, lock};
use resume::{Need, StoredRows};
pub use trial::{Failure, Trial};

const MAX_THREADS: usize = 1024;
const ROWS_PER_BATCH: usize = 1024;

/// Solves a stream of instances into rows, in input order and in memory that does not grow.
///
/// The [crate's example](crate) runs one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    columns: Vec<String>,
    settings: String,
    threads: usize,
    table: Option<Table>,
    budget: Budget,
    shard: Shard,
    journal: Option<PathBuf>,
    retry: bool,
}

/// How many rows a census gave, those from its journal included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// All rows.
    pub rows: u64,
    /// Rows of bad instances.
    pub bad: u64,
    /// Rows of instances that ran out of budget.
    pub over_budget: u64,
    /// Rows that came from the journal.
    pub resumed: u64,
}

impl Census {
    /// A census whose job records a value for each of these columns.
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            columns: columns.into_iter().map(Into::into).collect(),
            settings: String::new(),
            threads: 1,
            table: None,
            budget: Budget::new(),
            shard: Shard::WHOLE,
            journal: None,
            retry: false,
        }
    }

    /// Names whatever the rows depend on besides the instances, such as the game and its options.
    /// A journal made with other settings or columns is refused.
    pub fn settings(self, settings: impl Into<String>) -> Self {
        Self { settings: settings.into(), ..self }
    }

    /// Uses this many threads, from 1 (the default) to 1,024. Each takes instances of its own;
    /// when none are left, the searches still running take over the idle cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Shares this transposition table among all instances, in place of one of the default size.
    pub fn table(self, table: &Table) -> Self {
        Self { table: Some(table.clone()), ..self }
    }

    /// Limits the time and nodes of each instance. Cancelling it ends the whole census.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Takes only the instances of `shard`.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Keeps each row in this file as soon as it is known, and takes the rows already there.
    ///
    /// They are all checked against the input before anything is written. The input may go on past
    /// them, and an instance whose row has an error may have been mended.
    pub fn journal(self, path: impl Into<PathBuf>) -> Self {
        Self { journal: Some(path.into()), ..self }
    }

    /// Solves again the instances whose rows in the journal have an error.
    pub fn retry(self) -> Self {
        Self { retry: true, ..self }
    }

    /// The names of the columns that the job fills.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Runs `job` on each instance's data, and passes the rows to `sink` in input order, a few at a
    /// time and within moments of their turn. The last call of `sink` has no rows.
    ///
    /// # Errors
    ///
    /// If the input, the journal or `sink` fails, if the journal is of another input, or if the
    /// budget is cancelled. Every row that was finished is then in the journal, unless that failed.
    pub fn run<T: Send>(
        &self,
        instances: impl IntoIterator<Item = io::Result<Instance<T>>, IntoIter: Send>,
        job: impl Fn(&T, &mut Trial<'_>) -> Result<(), Failure> + Sync,
        sink: impl FnMut(&[Row]) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let table = self.table.clone().map_or_else(|| Table::with_mib(Table::DEFAULT_MIB), Ok)?;
        let (mut instances, mut gaps, input) = (numbered(instances), Vec::new(), self.input());
        let mut stored = StoredRows::open(self.journal.as_deref(), input)?;
        let need = |index, instance, _| gaps.push((index, instance));
        stored.check(&mut instances, self.shard, self.retry, need)?;
        let work = gaps.into_iter().map(Ok).chain(instances);
        let work = work.filter(|item| !matches!(item, Ok((i, _)) if !self.shard.contains(*i)));

        let stored = Mutex::new(stored);
        let mut output = Output { sink, batch: Vec::new(), summary: Summary::default() };
        let result = pool::run(
            self.threads,
            &self.budget,
            work,
            |workers, index, instance| {
                Trial::new(workers, &table, &self.budget).into_row(input, index, instance, &job)
            },
            |rows| lock(&stored).store(rows),
            |(rows, next)| {
                for row in rows {
                    output.replay(&stored, row.index())?;
                    output.push(row)?;
                }
                output.replay(&stored, next)?;
                output.flush()
            },
        );
        lock(&stored).sync().and(result)?;
        (output.sink)(&[]).map_err(Error::Output)?;
        Ok(output.summary)
    }

    /// Which of `count` shards have an instance that the journal lacks.
    ///
    /// It starts the journal if there is none, and lists the instances in it, so that
    /// [`record`](crate::record) can check and add the shards' rows. That function has an example.
    ///
    /// # Errors
    ///
    /// If the input or the journal fails, or if the journal is of another input.
    pub fn unfinished_shards<T>(
        &self,
        instances: impl IntoIterator<Item = io::Result<Instance<T>>>,
        count: NonZeroU64,
    ) -> Result<Vec<Shard>, Error> {
        let mut stored = StoredRows::open(self.journal.as_deref(), self.input())?;
        let (mut listing, mut numbers) = (Listing::new(self.input()), BTreeSet::new());
        let mut instances = numbered(instances);
        let listed = instances.by_ref().inspect(|item| {
            item.iter().for_each(|(_, instance)| listing.push(&instance.name, instance.content));
        });
        stored.check(listed, self.shard, self.retry, |index, _, need| {
            numbers.extend((need == Need::Missing).then_some(index % count + 1));
        })?;
        for item in instances {
            let (index, instance) = item?;
            listing.push(&instance.name, instance.content);
            numbers.extend(self.shard.contains(index).then_some(index % count + 1));
            if !listing.is_complete() && numbers.len() as u64 == count.get() {
                break;
            }
        }
        stored.list(&listing)?;
        numbers.into_iter().map(|number| Shard::new(number, count.get())).collect()
    }

    fn input(&self) -> Digest {
        Digest::of([&self.settings].into_iter().chain(&self.columns).map(String::as_bytes))
    }
}

fn numbered<T>(
    instances: impl IntoIterator<Item = io::Result<Instance<T>>>,
) -> impl Iterator<Item = Numbered<T>> {
    (0..).zip(instances).fuse().map(|(index, item)| Ok((index, item.map_err(Error::Input)?)))
}

/// Merges new rows with the journal's, and counts them.
struct Output<S> {
    sink: S,
    batch: Vec<Row>,
    summary: Summary,
}

impl<S: FnMut(&[Row]) -> io::Result<()>> Output<S> {
    fn push(&mut self, row: Row) -> Result<(), Error> {
        self.summary.rows += 1;
        self.summary.over_budget += u64::from(row.is_over_budget());
        self.summary.bad += u64::from(row.error().is_some() && !row.is_over_budget());
        self.batch.push(row);
        if self.batch.len() == ROWS_PER_BATCH { self.flush() } else { Ok(()) }
    }

    /// Pushes the journal's rows that come before `index`.
    fn replay(&mut self, stored: &Mutex<StoredRows>, index: u64) -> Result<(), Error> {
        // The lock is let go before each push, since the sink may block.
        let next = || lock(stored).next_before(index);
        while let Some(row) = next()? {
            self.summary.resumed += 1;
            self.push(row)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        if !self.batch.is_empty() {
            (self.sink)(&self.batch).map_err(Error::Output)?;
            self.batch.clear();
        }
        Ok(())
    }
}
