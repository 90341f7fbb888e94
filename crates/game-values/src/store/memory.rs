//! The limit on a calculator's memory. Nothing that it stores can be dropped, so past the limit
//! there is an error.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use solver_engine::{Error::MemoryLimit, TooLarge};

use crate::Result;

/// One owner's share of the memory, which is given back on drop.
pub(crate) struct Share {
    pub limit_mib: usize,
    total: Arc<AtomicUsize>,
    own: AtomicUsize,
}

impl Share {
    pub(crate) fn new(limit_mib: usize) -> Self {
        Self { limit_mib, total: Arc::default(), own: AtomicUsize::new(0) }
    }

    /// An empty share of the same memory.
    pub(crate) fn another(&self) -> Self {
        Self { total: Arc::clone(&self.total), own: AtomicUsize::new(0), ..*self }
    }

    /// Counts `bytes` more, if they fit.
    pub(crate) fn take(&self, bytes: usize) -> Result<()> {
        let mib = self.total.load(Relaxed).saturating_add(bytes).div_ceil(1 << 20);
        TooLarge::check("MiB of positions and values", mib, self.limit_mib).map_err(MemoryLimit)?;
        self.total.fetch_add(bytes, Relaxed);
        self.own.fetch_add(bytes, Relaxed);
        Ok(())
    }

    /// The error for memory that is within the limit, and that the system refuses.
    pub(crate) fn refusal(&self) -> solver_engine::Error {
        solver_engine::Error::OutOfMemory(self.limit_mib)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.total.fetch_sub(*self.own.get_mut(), Relaxed);
    }
}
