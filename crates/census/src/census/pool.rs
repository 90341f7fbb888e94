//! The threads of a census, and the window that puts their rows back in order.
//!
//! Workers take instances one at a time and put the rows in the window. The calling thread wakes
//! every few milliseconds to pass them on, so that a row costs no system call of its own.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use solver_engine::{Cancel, Table};

use super::{Census, Failure, Numbered, Trial};
use crate::{Error, Instance, Row};

/// Workers wait once the rows held up behind a slow one take about this much memory.
const WINDOW_BYTES: usize = 8 << 20;
const BYTES_PER_ROW: usize = 256;
const TICK: Duration = Duration::from_millis(5);

/// What a search needs to know of the other workers.
pub(super) struct Crew {
    pub stop: Cancel,
    threads: usize,
    busy: AtomicUsize,
}

impl Crew {
    /// The threads that each busy worker may use.
    pub(super) fn share(&self) -> usize {
        self.threads / self.busy.load(Relaxed).max(1)
    }
}

struct Slot {
    index: u64,
    bytes: usize,
    row: Option<Row>,
}

/// The instances that have been taken but not yet passed on, in input order.
#[derive(Default)]
struct Window {
    slots: VecDeque<Slot>,
    bytes: usize,
    /// Rows that are not yet in a slot, because they have not been kept.
    fresh: Vec<Row>,
    working: usize,
    /// Why the input ended early.
    error: Option<Error>,
}

struct Shared<I> {
    /// `None` once it has ended.
    work: Mutex<Option<I>>,
    window: Mutex<Window>,
    has_room: Condvar,
    finished: Condvar,
    crew: Arc<Crew>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// Shows rows to `keep` as they finish. Then `pass_on` gets them in order, with an index below
/// which no more will come.
pub(super) fn run<T: Send>(
    census: &Census,
    work: impl Iterator<Item = Numbered<T>> + Send,
    job: impl Fn(&T, &mut Trial<'_>) -> Result<(), Failure> + Sync,
    keep: impl FnMut(&[Row]) -> Result<(), Error>,
    pass_on: impl FnMut(Vec<Row>, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    let table = census.table.clone().map_or_else(|| Table::with_mib(Table::DEFAULT_MIB), Ok)?;
    let (threads, input) = (census.threads, census.input());
    let shared = Shared {
        work: Mutex::new(Some(work)),
        window: Mutex::new(Window { working: threads, ..Window::default() }),
        has_room: Condvar::new(),
        finished: Condvar::new(),
        crew: Arc::new(Crew { stop: Cancel::new(), threads, busy: AtomicUsize::new(0) }),
    };
    let worker = || {
        let _leave = OnDrop(|| shared.leave());
        while let Some((index, instance)) = shared.take() {
            let trial = Trial::new(&shared.crew, &table, &census.budget);
            let row = trial.into_row(input, index, instance, &job);
            shared.crew.busy.fetch_sub(1, Relaxed);
            // A search that was stopped says nothing about its instance.
            if !shared.crew.stop.is_cancelled() {
                lock(&shared.window).fresh.push(row);
            }
        }
    };
    thread::scope(|scope| {
        let _stop = OnDrop(|| shared.stop());
        for _ in 0..threads {
            (thread::Builder::new().spawn_scoped(scope, worker))
                .map_err(|error| solver_engine::Error::Thread(error.to_string()))?;
        }
        shared.collect(census, keep, pass_on)
    })
}

impl<T, I: Iterator<Item = Numbered<T>>> Shared<I> {
    fn take(&self) -> Option<(u64, Instance<T>)> {
        let mut work = lock(&self.work);
        let item = work.as_mut().filter(|_| !self.crew.stop.is_cancelled())?.next();
        let mut window = lock(&self.window);
        let Some(Ok((index, instance))) = item else {
            window.error = item.and_then(Result::err);
            *work = None;
            return None;
        };
        let is_full =
            |window: &mut Window| window.bytes >= WINDOW_BYTES && !self.crew.stop.is_cancelled();
        window = self.has_room.wait_while(window, is_full).unwrap_or_else(PoisonError::into_inner);
        let bytes = BYTES_PER_ROW + instance.name.len();
        window.bytes += bytes;
        window.slots.push_back(Slot { index, bytes, row: None });
        self.crew.busy.fetch_add(1, Relaxed);
        Some((index, instance))
    }

    fn leave(&self) {
        if thread::panicking() {
            self.stop();
        }
        lock(&self.window).working -= 1;
        self.finished.notify_one();
    }

    fn stop(&self) {
        self.crew.stop.cancel();
        let _window = lock(&self.window);
        self.has_room.notify_all();
    }

    fn collect(
        &self,
        census: &Census,
        mut keep: impl FnMut(&[Row]) -> Result<(), Error>,
        mut pass_on: impl FnMut(Vec<Row>, u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        loop {
            let waited = self
                .finished
                .wait_timeout_while(lock(&self.window), TICK, |window| window.working > 0);
            let mut window = waited.unwrap_or_else(PoisonError::into_inner).0;
            let (fresh, is_over) = (std::mem::take(&mut window.fresh), window.working == 0);
            drop(window);
            if !fresh.is_empty() {
                keep(&fresh)?;
            }

            let mut window = lock(&self.window);
            let rows = window.put_in_order(fresh);
            let error = if is_over { window.error.take() } else { None };
            let next = window.slots.front().map(|slot| slot.index);
            drop(window);
            self.has_room.notify_all();
            pass_on(rows, next.unwrap_or(if is_over { u64::MAX } else { 0 }))?;

            if is_over {
                return error.map_or(Ok(()), Err);
            } else if let Err(error @ solver_engine::Error::Cancelled) =
                census.budget.start().spend(0)
            {
                return Err(error.into());
            }
        }
    }
}

impl Window {
    /// Puts rows in their slots, and takes those that no longer wait for an earlier one.
    fn put_in_order(&mut self, fresh: Vec<Row>) -> Vec<Row> {
        let mut ready = Vec::with_capacity(fresh.len());
        for row in fresh {
            let place = match self.slots.front() {
                Some(slot) if slot.index == row.index() => 0,
                _ => self.slots.partition_point(|slot| slot.index < row.index()),
            };
            self.slots[place].row = Some(row);
            while let Some(slot) = self.slots.pop_front_if(|slot| slot.row.is_some()) {
                self.bytes -= slot.bytes;
                ready.extend(slot.row);
            }
        }
        ready
    }
}
