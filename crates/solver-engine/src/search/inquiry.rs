//! One question about one game, and what both algorithms ask of a position.

use std::collections::HashSet;

use ahash::RandomState;

use super::Search;
use crate::{
    Effort, Error, Fingerprint, Game, Guide, Key, Player, Status, TooLarge, bounds::Bounds,
};

/// The line is searched for a repeated position at this depth, and whenever the depth has doubled.
const FIRST_CYCLE_CHECK: usize = 256;
const MAX_PLIES: usize = 1 << 22;
const MAX_WAITING_MOVES: usize = 1 << 26;

/// What the rules and the guide say of a position without search.
pub(super) enum Verdict {
    Settled(Bounds),
    /// With the player to move.
    Open(Player),
}

/// Does `champion` win?
pub(super) struct Inquiry<'s, G, H> {
    pub game: &'s G,
    pub guide: &'s H,
    pub champion: Player,
    pub empty_key: Key,
    has_table: bool,
    next_cycle_check: usize,
}

impl<'s, G: Game, H: Guide<G>> Inquiry<'s, G, H> {
    #[inline(always)]
    pub(super) fn new(search: &Search<'_>, game: &'s G, guide: &'s H, champion: Player) -> Self {
        let empty_key = H::KEYS.empty_key(search.context.solver);
        let has_table = !search.context.table.is_absent();
        Self { game, guide, champion, empty_key, has_table, next_cycle_check: FIRST_CYCLE_CHECK }
    }

    #[inline(always)]
    pub(super) fn judge(&self, state: &G::State) -> Verdict {
        let mover = match self.game.status(state) {
            Status::Turn(mover) => mover,
            Status::Over(outcome) => return Verdict::Settled(Bounds::exactly(outcome)),
        };
        match self.guide.decide(self.game, state) {
            Some(outcome) => Verdict::Settled(Bounds::exactly(outcome)),
            None if self.guide.cannot_win(self.game, state, self.champion) => {
                Verdict::Settled(Bounds::no_win_for(self.champion))
            }
            None => Verdict::Open(mover),
        }
    }

    /// Whether `bounds` answer the question as `mover` wants it answered.
    #[inline(always)]
    pub(super) fn satisfies(&self, mover: Player, bounds: Bounds) -> bool {
        bounds.show(self.champion, mover == self.champion)
    }

    #[inline(always)]
    pub(super) fn effort(&self, state: &G::State) -> Effort {
        if self.has_table { self.guide.effort(self.game, state) } else { Effort::Trivial }
    }

    #[inline(always)]
    pub(super) fn key(&self, state: &G::State) -> Fingerprint {
        let mut key = self.empty_key.clone();
        self.guide.key(self.game, state, &mut key);
        key.fingerprint()
    }

    /// Fails if the open `line` has a cycle, or it or its `waiting` moves outgrow memory.
    #[inline(always)]
    pub(super) fn watch_depth<'l>(
        &mut self,
        mut line: impl ExactSizeIterator<Item = &'l G::State>,
        waiting: usize,
    ) -> Result<(), Error>
    where
        G::State: 'l,
    {
        TooLarge::check("moves waiting to be searched", waiting, MAX_WAITING_MOVES)?;
        if line.len() == self.next_cycle_check {
            std::hint::cold_path();
            let mut seen = HashSet::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
            if !line.all(|state| seen.insert(state)) {
                return Err(Error::Cycle);
            }
            TooLarge::check("plies in a line of play", self.next_cycle_check + 1, MAX_PLIES)?;
            self.next_cycle_check *= 2;
        }
        Ok(())
    }
}
