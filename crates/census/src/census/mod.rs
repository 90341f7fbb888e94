//! Many instances, one row each.

mod crew;
mod resume;
mod trial;

use std::{
    collections::{BTreeSet, VecDeque},
    io,
    num::NonZeroU64,
    path::PathBuf,
};

use solver_engine::{Budget, Table};

use crate::{Error, Instance, Row, Shard, journal::Digest};
use resume::Past;
pub use trial::{Failure, Trial};

const MAX_THREADS: usize = 1024;
const ROWS_PER_BATCH: usize = 1024;

/// Solves a stream of instances into rows, in input order and in memory that does not grow.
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

    /// Uses `table` for all instances, in place of a new one of the default size.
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
    /// them. Going on from a journal takes 16 bytes of memory for each row in it.
    pub fn journal(self, path: impl Into<PathBuf>) -> Self {
        Self { journal: Some(path.into()), ..self }
    }

    /// Solves again the instances that the journal has as over budget.
    pub fn retry(self) -> Self {
        Self { retry: true, ..self }
    }

    /// The names of the columns that the job fills.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Runs `job` on each instance's data, and passes the rows to `sink` in input order, a few at a
    /// time and within moments of their turn. The last call of `sink` has no rows.
    pub fn run<T: Send>(
        &self,
        instances: impl IntoIterator<Item = io::Result<Instance<T>>, IntoIter: Send>,
        job: impl Fn(&T, &mut Trial<'_>) -> Result<(), Failure> + Sync,
        sink: impl FnMut(&[Row]) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let mut instances = numbered(instances);
        let (mut past, mut gaps) = (Past::open(self)?, VecDeque::new());
        past.check(&mut instances, |index, instance| gaps.push_back((index, instance)))?;
        let work = gaps.into_iter().map(Ok).chain(instances);
        let work = work.filter(|item| !matches!(item, Ok((i, _)) if !self.shard.contains(*i)));

        let mut table = Output { sink, batch: Vec::new(), summary: Summary::default() };
        let mut journal = past.journal.take();
        let keep = |rows: &[Row]| match &mut journal {
            Some(journal) => {
                journal.append(rows.iter().map(Row::result_line).collect::<String>().as_bytes())
            }
            None => Ok(()),
        };
        crew::run(self, work, job, keep, |rows, next| {
            for row in rows {
                table.replay(&mut past, row.index())?;
                table.push(row)?;
            }
            table.replay(&mut past, next)?;
            table.flush()
        })?;
        journal.as_mut().map_or(Ok(()), |journal| journal.sync())?;
        (table.sink)(&[]).map_err(Error::Output)?;
        Ok(table.summary)
    }

    /// Which of `count` shards have an instance that the journal lacks. It starts the journal if
    /// there is none, so that [`record`](crate::record) can add the shards' rows.
    pub fn unfinished_shards<T>(
        &self,
        instances: impl IntoIterator<Item = io::Result<Instance<T>>>,
        count: NonZeroU64,
    ) -> Result<Vec<Shard>, Error> {
        let (mut instances, mut numbers) = (numbered(instances), BTreeSet::new());
        let mut lacks = |index: u64| {
            if self.shard.contains(index) {
                numbers.insert(index % count + 1);
            }
            numbers.len() as u64
        };
        Past::open(self)?.check(&mut instances, |index, _| _ = lacks(index))?;
        for item in instances {
            if lacks(item?.0) == count.get() {
                break;
            }
        }
        numbers.into_iter().map(|number| Shard::new(number, count.get())).collect()
    }

    fn input(&self) -> Digest {
        Digest::of([&self.settings].into_iter().chain(&self.columns).map(String::as_bytes))
    }
}

/// An instance with its index in the whole input.
type Numbered<T> = Result<(u64, Instance<T>), Error>;

fn numbered<T>(
    instances: impl IntoIterator<Item = io::Result<Instance<T>>>,
) -> impl Iterator<Item = Numbered<T>> {
    (0..).zip(instances).map(|(index, item)| Ok((index, item.map_err(Error::Input)?)))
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
    fn replay(&mut self, past: &mut Past, index: u64) -> Result<(), Error> {
        while let Some(row) = past.next_before(index)? {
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
