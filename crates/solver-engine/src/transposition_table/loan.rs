//! Memory that is used outside the fingerprint table, and counted towards its size.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Table;

/// A share of a [`Table`]'s size, which is given back on drop.
pub(crate) struct Loan {
    table: Table,
    bytes: AtomicUsize,
}

impl Loan {
    pub(crate) fn new(table: &Table) -> Self {
        Self { table: table.clone(), bytes: AtomicUsize::new(0) }
    }

    /// Takes `bytes` more, if they fit.
    ///
    /// An idle solver may hold nearly everything, and a search with no table is hopeless. So any
    /// loan may grow to an eighth of the size, until twice the size is in use.
    pub(crate) fn extend(&self, bytes: usize) -> bool {
        let entries = &self.table.0;
        let own = self.bytes.load(Relaxed).saturating_add(bytes);
        let limit = entries.bytes() * if own <= entries.bytes() / 8 { 2 } else { 1 };
        let limit = limit.saturating_sub(entries.bytes_in_use());
        let extended = |lent: usize| lent.checked_add(bytes).filter(|&lent| lent <= limit);
        let fits = entries.lent.fetch_update(Relaxed, Relaxed, extended).is_ok();
        if fits {
            self.bytes.fetch_add(bytes, Relaxed);
        }
        fits
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.table.0.lent.fetch_sub(*self.bytes.get_mut(), Relaxed);
    }
}
