//! What a search may use, with the means for another thread to watch it and stop it.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use pspace::{Budget, Cancel, Error};
use pyo3::prelude::*;

use crate::error::Result;

/// Asking the system takes longer than a small solve.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

#[pyclass(frozen, module = "pspace._native")]
pub(crate) struct Search {
    pub search: pspace::Search,
    pub budget: Budget,
    pub memory: Option<usize>,
    /// The nodes so far, or in a census the rows.
    pub done: Arc<AtomicU64>,
    cancel: Cancel,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (*, threads=None, memory=None, timeout=None, max_nodes=None, share=None, entries=None))]
    fn new(
        threads: Option<NonZeroUsize>,
        memory: Option<usize>,
        timeout: Option<f64>,
        max_nodes: Option<u64>,
        share: Option<&str>,
        entries: Option<usize>,
    ) -> Result<Self> {
        let timeout = timeout.filter(|&seconds| seconds != f64::INFINITY);
        let timeout = timeout.map(Duration::try_from_secs_f64).transpose();
        let timeout = timeout.map_err(|cause| Error::Usage(format!("timeout: {cause}")))?;
        let (cancel, done) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
        let nodes = Arc::clone(&done);
        let budget = Budget::new().on_progress(move |stats| nodes.store(stats.nodes, Relaxed));
        let budget = timeout.into_iter().fold(budget.cancelled_by(&cancel), Budget::timeout);
        let budget = max_nodes.into_iter().fold(budget, Budget::max_nodes);
        let search = pspace::Search::default().threads(threads.map_or(*CORES, usize::from));
        let search = memory.into_iter().try_fold(search, pspace::Search::memory)?;
        let search = entries.into_iter().fold(search, pspace::Search::table_entries);
        let search = share.into_iter().try_fold(search, pspace::Search::share)?;
        Ok(Self { search: search.budget(budget.clone()), budget, memory, done, cancel })
    }

    #[getter]
    fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    fn cancel(&self) {
        self.cancel.cancel();
    }

    fn reset(&self) {
        self.cancel.reset();
        self.done.store(0, Relaxed);
    }
}
