//! One process among others that search the same position.

use std::{
    collections::HashMap,
    fmt,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    crowd::{Crowd, Tag},
    news::News,
};
use crate::{
    Error, Game, Guide, Key, Solver, Table, solver::MAX_THREADS, transposition_table::Entry,
};

/// The nodes of the search that names a shared one.
const TRIAL_NODES: u64 = 4096;
/// A thread keeps so many results for the carrier at most. After that it keeps the costlier half.
const MAX_WAITING: usize = 1 << 16;

/// Takes a [`Peer`]'s news to the other peers, and brings it theirs.
///
/// It is dropped with its solver. [`Solver::share`] has one that works through a server.
pub trait Carrier: Send + Sync {
    /// Called by every searching thread after each hundred nodes or so. A carrier with a thread of its
    /// own has nothing to do here.
    fn end_slice(&self, peer: &Peer) {
        _ = peer;
    }
}

/// A solver's side of a search that several processes share. Clones are handles to the same peer.
#[derive(Clone)]
pub struct Peer {
    shared: Arc<Shared>,
    /// Only the solver's own handle has it.
    carrier: Option<Arc<dyn Carrier>>,
}

struct Shared {
    search: u128,
    id: u64,
    table: Table,
    crowd: Crowd,
    threshold: AtomicU64,
    /// One for each thread, so that they never wait for each other.
    outboxes: Box<[Mutex<Outbox>]>,
    threads: AtomicUsize,
    others: Mutex<HashMap<u64, Other>>,
    other_threads: AtomicU32,
}

#[derive(Default)]
struct Outbox {
    line: Vec<Tag>,
    results: Vec<Entry>,
}

/// The last news of another process.
struct Other {
    threads: u32,
    tags: Vec<Tag>,
    is_fresh: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Peer {
    /// Results that took fewer nodes are not worth a message.
    pub const MIN_THRESHOLD: u64 = 16;

    /// Takes what this process has to tell: its new results, and the positions that it is in.
    pub fn news(&self) -> Vec<u8> {
        self.take_news().encode(self.search())
    }

    /// Takes in a message from [`Peer::news`]. Returns false, and changes nothing, if it is damaged or
    /// of another search. Its results are trusted.
    pub fn hear(&self, message: &[u8]) -> bool {
        News::decode(self.search(), message).map(|news| self.take_in(news)).is_some()
    }

    /// Forgets where the processes are that have said nothing since the last call.
    pub fn forget_the_silent(&self) {
        lock(&self.shared.others).retain(|_, other| {
            if !other.is_fresh {
                self.forget(other);
            }
            std::mem::take(&mut other.is_fresh)
        });
    }

    /// From now on, tells only of results that took at least so many nodes.
    pub fn set_threshold(&self, nodes: u64) {
        self.shared.threshold.store(nodes.max(Self::MIN_THRESHOLD), Relaxed);
    }

    /// What [`Peer::set_threshold`] has set.
    pub fn threshold(&self) -> u64 {
        self.shared.threshold.load(Relaxed)
    }

    /// The other processes that are searching.
    pub fn others(&self) -> usize {
        lock(&self.shared.others).len()
    }

    pub(crate) fn other_threads(&self) -> u32 {
        self.shared.other_threads.load(Relaxed)
    }

    /// The name of the search. Only peers with the same name understand each other.
    pub fn search(&self) -> u128 {
        self.shared.search
    }

    pub(super) fn take_news(&self) -> News {
        let mut news = News { sender: self.id(), ..News::default() };
        for outbox in &self.shared.outboxes[..self.shared.threads.load(Relaxed)] {
            let mut outbox = lock(outbox);
            news.threads += u32::from(!outbox.line.is_empty());
            news.tags.extend(&outbox.line);
            news.results.append(&mut outbox.results);
        }
        news
    }

    pub(super) fn take_in(&self, News { sender, threads, tags, results }: News) {
        if sender == self.id() {
            return;
        }
        self.shared.table.0.absorb(&results);
        tags.iter().for_each(|&tag| _ = self.crowd().enter(tag));
        self.shared.other_threads.fetch_add(threads, Relaxed);
        let mut others = lock(&self.shared.others);
        let before = match threads == 0 {
            true => others.remove(&sender),
            false => others.insert(sender, Other { threads, tags, is_fresh: true }),
        };
        before.iter().for_each(|other| self.forget(other));
    }

    fn forget(&self, other: &Other) {
        other.tags.iter().for_each(|&tag| self.crowd().leave(tag));
        self.shared.other_threads.fetch_sub(other.threads, Relaxed);
    }

    pub(super) fn id(&self) -> u64 {
        self.shared.id
    }

    pub(super) fn crowd(&self) -> &Crowd {
        &self.shared.crowd
    }

    /// Leaves a thread's `line` and `results` for the carrier.
    pub(super) fn post(
        &self,
        thread: usize,
        line: impl Iterator<Item = Tag>,
        results: &mut Vec<Entry>,
    ) {
        if self.shared.threads.load(Relaxed) <= thread {
            self.shared.threads.fetch_max(thread + 1, Relaxed);
        }
        let mut outbox = lock(&self.shared.outboxes[thread]);
        outbox.line.splice(.., line);
        outbox.results.append(results);
        if outbox.results.len() > MAX_WAITING {
            outbox.results.select_nth_unstable_by_key(MAX_WAITING / 2, |entry| !entry.nodes());
            outbox.results.truncate(MAX_WAITING / 2);
        }
    }

    pub(super) fn end_slice(&self) {
        self.carrier.iter().for_each(|carrier| carrier.end_slice(self));
    }
}

impl fmt::Debug for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Peer({:032x})", self.search())
    }
}

impl<G: Game, H: Guide<G>> Solver<'_, G, H> {
    /// Searches together with other solvers, through the [`Carrier`] that `connect` makes. This is
    /// for carriers of your own: `Solver::share`, with the feature `share`, has one for a server.
    ///
    /// `instance` must say all that tells this instance of the game from others, as its text does.
    /// `id` must differ between the solvers. Set the [table](Solver::table) first.
    ///
    /// # Errors
    ///
    /// [`Error::NothingToShare`] if the guide writes no keys or there is no table, and the error of
    /// `connect`.
    pub fn join<C: Carrier + 'static, E: From<Error>>(
        mut self,
        instance: &str,
        id: u64,
        connect: impl FnOnce(Peer) -> Result<C, E>,
    ) -> Result<Self, E> {
        let search = self.name_search(instance)?;
        let memory = self.memory()?;
        if memory.table.capacity() == 0 {
            return Err(Error::NothingToShare.into());
        }
        let shared = Arc::new(Shared {
            search,
            id,
            table: memory.table.clone(),
            crowd: Crowd::default(),
            threshold: Peer::MIN_THRESHOLD.into(),
            outboxes: (0..MAX_THREADS).map(|_| Mutex::default()).collect(),
            threads: 0.into(),
            others: Mutex::default(),
            other_threads: 0.into(),
        });
        let carrier = Arc::new(connect(Peer { shared: shared.clone(), carrier: None })?);
        // Private keys are salted with the solver's number, which all must now agree on.
        (memory.solver, memory.peer) =
            (search as u64 | 1, Some(Peer { shared, carrier: Some(carrier) }));
        Ok(self)
    }

    /// Keys must mean the same in every process, whatever its build and options. So the name covers
    /// what a short search really stores, which any change to the rules or keys alters.
    fn name_search(&self, instance: &str) -> Result<u128, Error> {
        let table = Table::with_entries(1024)?;
        let budget = self.budget.clone().max_nodes(TRIAL_NODES);
        let outcome = self.beside(&table, &budget, |call| call.outcome(&self.game.start()));
        let stored = table.0.digest();
        match outcome {
            Err(Error::NodeLimit) if stored.is_none() => Err(Error::NothingToShare),
            Err(error) if error != Error::NodeLimit => Err(error),
            _ => Ok(Key::digest((env!("CARGO_PKG_VERSION"), instance, stored))),
        }
    }
}
