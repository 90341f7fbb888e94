//! The worker pool of a census, and the window that puts its rows back in order.
//!
//! Workers take instances one at a time. A collector thread wakes every few milliseconds to store
//! their rows and sort them, so that a row costs no system call of its own. The calling thread
//! writes the table, so an output that blocks never keeps a finished row out of the journal.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use solver_engine::{Budget, Cancel};

use crate::{Error, Instance, Row};

/// Workers wait once the rows held up behind a slow one take about this much memory.
const WINDOW_BYTES: usize = 8 << 20;
const BYTES_PER_ROW: usize = 256;
const TICK: Duration = Duration::from_millis(5);

/// An instance with its index in the whole input.
pub(super) type Numbered<T> = Result<(u64, Instance<T>), Error>;

/// Rows in order, and an index below which no more will come.
type Batch = (Vec<Row>, u64);

/// What a search needs to know of the other workers.
#[derive(Debug)]
pub(super) struct Workers {
    pub stop: Cancel,
    threads: usize,
    busy: AtomicUsize,
}

impl Workers {
    /// The threads that each busy worker may use.
    pub(super) fn share(&self) -> usize {
        self.threads / self.busy.load(Relaxed).max(1)
    }
}

/// The instances that have been taken but not yet written.
#[derive(Default)]
struct Window {
    /// An index and its row, once that is stored, in input order.
    slots: VecDeque<(u64, Option<Row>)>,
    bytes: usize,
    /// Rows that are finished but not yet stored.
    fresh: Vec<Row>,
    /// Why the input ended early.
    error: Option<Error>,
    /// The workers that have not left.
    working: usize,
}

struct Pool<I> {
    /// `None` once it has ended.
    work: Mutex<Option<I>>,
    window: Mutex<Window>,
    has_room: Condvar,
    worker_left: Condvar,
    workers: Arc<Workers>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// Runs `solve` on each instance, until the work ends or `budget` is cancelled. `store` gets the
/// rows as they finish, even after a failure. Then `write` gets them in order.
pub(super) fn run<T: Send>(
    threads: usize,
    budget: &Budget,
    work: impl Iterator<Item = Numbered<T>> + Send,
    solve: impl Fn(&Arc<Workers>, u64, Instance<T>) -> Row + Sync,
    store: impl FnMut(&[Row]) -> Result<(), Error> + Send,
    mut write: impl FnMut(Batch) -> Result<(), Error>,
) -> Result<(), Error> {
    let pool = &Pool {
        work: Mutex::new(Some(work)),
        window: Mutex::new(Window { working: threads, ..Window::default() }),
        has_room: Condvar::new(),
        worker_left: Condvar::new(),
        workers: Arc::new(Workers { stop: Cancel::new(), threads, busy: AtomicUsize::new(0) }),
    };
    let worker = || {
        let _leave = OnDrop(|| pool.leave());
        while let Some((index, instance)) = pool.take() {
            let row = solve(&pool.workers, index, instance);
            pool.workers.busy.fetch_sub(1, Relaxed);
            // The error of a search that was stopped says nothing about its instance.
            if row.error().is_none() || !pool.is_stopped() {
                lock(&pool.window).fresh.push(row);
            }
        }
    };
    thread::scope(|scope| {
        let _stop = OnDrop(|| pool.stop());
        let no_thread = |error: std::io::Error| solver_engine::Error::Thread(error.to_string());
        for _ in 0..threads {
            thread::Builder::new().spawn_scoped(scope, worker).map_err(no_thread)?;
        }
        let (send, batches) = mpsc::channel();
        let collect = move || pool.collect(budget, store, send);
        let collector = thread::Builder::new().spawn_scoped(scope, collect).map_err(no_thread)?;
        let written = batches.iter().try_for_each(|batch| {
            let bytes: usize = batch.0.iter().map(|row| row_bytes(row.instance())).sum();
            lock(&pool.window).bytes -= bytes;
            pool.has_room.notify_all();
            write(batch)
        });
        pool.stop();
        collector.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(written)
    })
}

fn row_bytes(name: &str) -> usize {
    BYTES_PER_ROW + name.len()
}

impl<T, I: Iterator<Item = Numbered<T>>> Pool<I> {
    fn take(&self) -> Option<(u64, Instance<T>)> {
        let mut work = lock(&self.work);
        let item = work.as_mut().filter(|_| !self.is_stopped())?.next();
        let mut window = lock(&self.window);
        let Some(Ok((index, instance))) = item else {
            window.error = item.and_then(Result::err);
            *work = None;
            return None;
        };
        let is_full = |window: &mut Window| window.bytes >= WINDOW_BYTES && !self.is_stopped();
        window = self.has_room.wait_while(window, is_full).unwrap_or_else(PoisonError::into_inner);
        window.bytes += row_bytes(&instance.name);
        window.slots.push_back((index, None));
        self.workers.busy.fetch_add(1, Relaxed);
        Some((index, instance))
    }

    fn leave(&self) {
        if thread::panicking() {
            self.stop();
        }
        lock(&self.window).working -= 1;
        self.worker_left.notify_one();
    }

    fn is_stopped(&self) -> bool {
        self.workers.stop.is_cancelled()
    }

    fn stop(&self) {
        self.workers.stop.cancel();
        // With the lock, no worker can be between its test of the flag and its wait.
        let _window = lock(&self.window);
        self.has_room.notify_all();
    }

    /// Stores and sorts rows until the last worker has left.
    fn collect(
        &self,
        budget: &Budget,
        mut store: impl FnMut(&[Row]) -> Result<(), Error>,
        send: mpsc::Sender<Batch>,
    ) -> Result<(), Error> {
        let (mut result, mut sent) = (Ok(()), 0);
        loop {
            let waited =
                self.worker_left.wait_timeout_while(lock(&self.window), TICK, |w| w.working > 0);
            let mut window = waited.unwrap_or_else(PoisonError::into_inner).0;
            let (fresh, is_over) = (std::mem::take(&mut window.fresh), window.working == 0);
            drop(window);
            if !fresh.is_empty() {
                store(&fresh)?;
            }
            if !is_over
                && let Err(error @ solver_engine::Error::Cancelled) = budget.start().spend(0)
            {
                result = Err(error.into());
                self.stop();
            }

            let mut window = lock(&self.window);
            let rows = window.put_in_order(fresh);
            let next = window.slots.front().map_or(if is_over { u64::MAX } else { 0 }, |s| s.0);
            if !self.is_stopped() && (next > sent || !rows.is_empty()) {
                sent = next;
                // Sending fails only when the run is ending anyway.
                _ = send.send((rows, next));
            }
            if is_over {
                return window.error.take().map_or(result, Err);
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
                Some(slot) if slot.0 == row.index() => 0,
                _ => self.slots.partition_point(|slot| slot.0 < row.index()),
            };
            self.slots[place].1 = Some(row);
            while let Some((_, row)) = self.slots.pop_front_if(|slot| slot.1.is_some()) {
                ready.extend(row);
            }
        }
        ready
    }
}
