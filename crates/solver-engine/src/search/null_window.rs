//! One null-window test of one game, and what both algorithms ask of a position.

use std::collections::HashSet;

use ahash::RandomState;

use super::{Search, StateTable};
use crate::{
    Effort, Error, Fingerprint, Game, Guide, Key, Player, Status, TooLarge,
    bounds::{Bounds, threshold_seen_by, win_threshold},
    transposition_table::hash_of,
};

/// The line is searched for a repeated position at this depth, and whenever the depth has doubled.
const FIRST_CYCLE_CHECK: usize = 256;
const MAX_PLIES: usize = 1 << 22;
/// Moves that wait to be searched may take this much memory, or as much as the table if that is more.
const WAITING_BYTES: usize = 64 << 20;

/// What the rules and the guide say of a position without search.
pub(super) enum Assessment {
    Settled(Bounds),
    /// With the player to move.
    Open(Player),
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
    /// A name for the position, for uses in which mistaking one for another costs only time.
    #[inline(always)]
    pub(super) fn hint(self) -> Fingerprint {
        match self {
            Self::Key(key) => key,
            Self::State(hash) => Fingerprint(hash, hash),
        }
    }
}

/// The question whether the first player's value is at least `threshold`.
pub(super) struct NullWindow<'s, G: Game, H> {
    pub game: &'s G,
    pub guide: &'s H,
    pub threshold: i32,
    pub empty_key: Key,
    states: &'s StateTable<G::State>,
    has_table: bool,
    next_cycle_check: usize,
    max_waiting: usize,
}

impl<'s, G: Game, H: Guide<G>> NullWindow<'s, G, H> {
    #[inline(always)]
    pub(super) fn new(
        search: &Search<'_>,
        game: &'s G,
        guide: &'s H,
        states: &'s StateTable<G::State>,
        threshold: i32,
    ) -> Self {
        let bytes = search.context.entries.bytes();
        Self {
            game,
            guide,
            threshold,
            empty_key: H::KEYS.empty_key(search.context.solver),
            states,
            has_table: bytes > 0,
            next_cycle_check: FIRST_CYCLE_CHECK,
            max_waiting: bytes.max(WAITING_BYTES) / size_of::<G::Move>().max(1),
        }
    }

    /// The same question, for a search that starts a line of its own.
    pub(super) fn restarted(&self) -> Self {
        Self { empty_key: self.empty_key.clone(), next_cycle_check: FIRST_CYCLE_CHECK, ..*self }
    }

    /// The value that `mover` must reach to have the question answered in their favour.
    #[inline(always)]
    pub(super) fn target(&self, mover: Player) -> i32 {
        threshold_seen_by(self.threshold, mover)
    }

    #[inline(always)]
    pub(super) fn assess(&self, state: &G::State) -> Assessment {
        let mover = match self.game.status(state) {
            Status::Turn(mover) => mover,
            Status::Over(outcome) => return Assessment::Settled(Bounds::of(outcome)),
        };
        let prover = Player::BOTH[usize::from(self.threshold != win_threshold(Player::First))];
        match self.guide.decide(self.game, state) {
            Some(outcome) => Assessment::Settled(Bounds::of(outcome)),
            None if self.guide.cannot_win(self.game, state, prover) => {
                Assessment::Settled(Bounds::at_most(0).seen_by(prover))
            }
            None => Assessment::Open(mover),
        }
    }

    #[inline(always)]
    pub(super) fn effort(&self, state: &G::State) -> Effort {
        if self.has_table { self.guide.effort(self.game, state) } else { Effort::Trivial }
    }

    #[inline(always)]
    pub(super) fn address(&self, state: &G::State) -> Address {
        let mut key = self.empty_key.clone();
        self.guide.key(self.game, state, &mut key);
        key.written().map_or_else(|| Address::State(hash_of(state)), Address::Key)
    }

    /// What the transposition table knows, for the mover.
    #[inline(always)]
    pub(super) fn look_up(&self, search: &Search<'_>, at: Address, state: &G::State) -> Bounds {
        match at {
            Address::Key(key) => search.context.entries.get(key),
            Address::State(hash) => {
                Bounds::from_bits(self.states.get(hash, state).unwrap_or_default().into())
            }
        }
    }

    /// Stores the mover's `bounds`, which took `nodes` to find.
    #[inline(always)]
    pub(super) fn store(
        &self,
        search: &mut Search<'_>,
        at: Option<Address>,
        state: &G::State,
        bounds: Bounds,
        nodes: u64,
    ) {
        match at {
            Some(Address::Key(key)) => {
                search.context.entries.put(key, bounds, nodes);
                search.count_store();
            }
            Some(Address::State(hash)) => {
                let merge =
                    |old: u8| bounds.intersect(Bounds::from_bits(old.into())).to_bits() as u8;
                self.states.put(hash, state, bounds.to_bits() as u8, nodes, merge);
            }
            None => {}
        }
    }

    /// Fails if the open `line` has a cycle, or if it or its `waiting` moves outgrow memory.
    #[inline(always)]
    pub(super) fn watch_depth<'l>(
        &mut self,
        mut line: impl ExactSizeIterator<Item = &'l G::State>,
        waiting: usize,
    ) -> Result<(), Error>
    where
        G::State: 'l,
    {
        TooLarge::check("moves waiting to be searched", waiting, self.max_waiting)
            .map_err(Error::MemoryLimit)?;
        if line.len() == self.next_cycle_check {
            std::hint::cold_path();
            let mut seen = HashSet::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
            if !line.all(|state| seen.insert(state)) {
                return Err(Error::Cycle);
            }
            TooLarge::check("plies in a line of play", self.next_cycle_check + 1, MAX_PLIES)
                .map_err(Error::MemoryLimit)?;
            self.next_cycle_check *= 2;
        }
        Ok(())
    }
}
