//! Where a test keeps its results.
//!
//! | | Under a guide's key | Under the whole state |
//! |---|---|---|
//! | Outcomes | The lock-free table | [`StateTables::outcomes`] |
//! | Other goals | [`Context::records`](super::Context::records) | [`StateTables::records`] |

use super::{Search, goal::Record, null_window::NullWindow};
use crate::{
    Fingerprint, Game, Guide,
    bounds::Bounds,
    transposition_table::{ExactTable, hash_of},
};

/// The results of one game's positions that have no key.
pub(crate) struct StateTables<S> {
    /// As [`Bounds::to_bits`] gives them.
    outcomes: ExactTable<S, u8>,
    records: ExactTable<S, Record>,
}

impl<S> Default for StateTables<S> {
    #[inline]
    fn default() -> Self {
        Self { outcomes: ExactTable::default(), records: ExactTable::default() }
    }
}

/// Where a position's result is kept.
#[derive(Clone, Copy)]
pub(super) enum Address {
    /// Under the guide's key.
    Key(Fingerprint),
    /// Under the state itself, which has this hash.
    State(u64),
}

impl Address {
    #[inline(always)]
    pub(super) fn key(self) -> Option<Fingerprint> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }

    /// A name for the position, for uses in which mistaking one for another costs only time.
    #[inline(always)]
    pub(super) fn hint(self) -> Fingerprint {
        match self {
            Self::Key(key) => key,
            Self::State(hash) => Fingerprint(hash, hash),
        }
    }
}

impl<G: Game, H: Guide<G>, const VALUED: bool> NullWindow<'_, G, H, VALUED> {
    #[inline(always)]
    pub(super) fn address(&self, state: &G::State) -> Address {
        let mut key = self.empty_key.clone();
        self.guide.key(self.game, state, &mut key);
        key.written().map_or_else(|| Address::State(hash_of(state)), Address::Key)
    }

    /// Starts to fetch what [`NullWindow::look_up`] will read in one of the exact tables.
    #[inline(always)]
    pub(super) fn prefetch(&self, search: &Search<'_>, at: Address) {
        match at {
            Address::Key(key) => search.context.records.prefetch(hash_of(&key)),
            Address::State(hash) if VALUED => self.states.records.prefetch(hash),
            Address::State(hash) => self.states.outcomes.prefetch(hash),
        }
    }

    /// What the transposition table shows of the mover's value, and what it only suggests.
    #[inline(always)]
    pub(super) fn look_up(
        &self,
        search: &Search<'_>,
        at: Address,
        state: &G::State,
        ply: i32,
    ) -> [Bounds; 2] {
        let record = match at {
            Address::Key(key) if !VALUED => return [search.context.entries.get(key); 2],
            Address::State(hash) if !VALUED => {
                let bits = self.states.outcomes.get(hash, state).unwrap_or_default();
                return [Bounds::from_bits(bits.into()); 2];
            }
            Address::Key(key) => search.context.records.get(hash_of(&key), &key),
            Address::State(hash) => self.states.records.get(hash, state),
        };
        let read = |record| self.goal().read(record, self.question.ply + ply);
        record.map_or([Bounds::UNKNOWN; 2], read)
    }

    /// Stores the mover's `bounds`, which were found since the count of nodes stood at `since`.
    #[inline(always)]
    pub(super) fn store(
        &self,
        search: &mut Search<'_>,
        at: Option<Address>,
        (state, ply): (&G::State, i32),
        bounds: Bounds,
        since: u64,
    ) {
        let (table, nodes) = (search.context.table, search.nodes - since);
        let record = self.goal().record(bounds, self.question.ply + ply);
        match at {
            None => {}
            Some(Address::Key(key)) if !VALUED => {
                search.context.entries.put(key, bounds, nodes);
                search.count_store();
            }
            Some(Address::State(hash)) if !VALUED => {
                self.states.outcomes.put(table, (hash, state), nodes, |old| {
                    let old = Bounds::from_bits(old.unwrap_or_default().into());
                    bounds.intersect(old).to_bits() as u8
                });
            }
            Some(Address::Key(key)) => {
                let at = (hash_of(&key), &key);
                search.context.records.put(table, at, nodes, |old| record.merge(old));
            }
            Some(Address::State(hash)) => {
                self.states.records.put(table, (hash, state), nodes, |old| record.merge(old));
            }
        }
    }
}
