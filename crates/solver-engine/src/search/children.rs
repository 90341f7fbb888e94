//! Previews of moves by playing each, for a guide that has no quicker way.

use super::{
    Goal, Interrupt, Search,
    move_order::promise,
    null_window::{Assessment, NullWindow},
    storage::Address,
    transposition_cutoffs::{Preview, Previews},
};
use crate::{
    Effort, Game, Guide, MoveList, Player,
    bounds::{Bounds, INFINITY},
};

/// Playing this many moves may take long enough to be worth a look at the budget.
const MOVES_BETWEEN_POLLS: usize = 64;
/// Children are held in batches of so many, which lets their cache misses overlap.
const BATCH: usize = 32;

/// An open position after one of the moves.
pub(super) struct Child<S> {
    /// Of its preview.
    place: usize,
    state: S,
    mover: Player,
    /// If it is to be looked up in one of the exact tables.
    address: Option<Address>,
    /// What an earlier test suggests, for the parent's mover.
    hint: Bounds,
}

impl<G: Game, H: Guide<G>, const VALUED: bool> NullWindow<'_, G, H, VALUED> {
    /// Whether the search, and not the guide, puts `moves` in order.
    #[inline(always)]
    pub(super) fn orders(&self, moves: &MoveList<G::Move>) -> bool {
        (moves.is_unordered || matches!(self.goal(), Goal::Estimate(_))) && moves.len() > 1
    }

    /// Adds a preview of each of `moves`, until one is known to be good enough. Returns how many the
    /// exact tables have answered.
    #[inline(always)]
    pub(super) fn preview_by_playing(
        &mut self,
        search: &Search<'_>,
        (state, mover, ply): (&G::State, Player, i32),
        moves: &MoveList<G::Move>,
        effort: Effort,
        out: &mut Previews<'_, G::Move>,
    ) -> Result<usize, Interrupt> {
        let (target, orders) = (self.target(mover), self.orders(moves));
        let mut known = 0;
        self.children.clear();
        for (place, &mv) in moves.iter().enumerate() {
            let mut preview = Preview { mv, child: None, bounds: Bounds::UNKNOWN, promise: 0 };
            let state = self.game.apply(state, mv);
            match self.assess(&state, ply + 1) {
                Assessment::Settled(bounds) => preview.bounds = bounds.seen_by(mover),
                Assessment::Open(mover) => {
                    let mut address = (effort != Effort::Trivial).then(|| self.address(&state));
                    match address {
                        Some(Address::Key(key)) if !VALUED => {
                            (preview.child, address) = (Some((mover, out.table.probe(key))), None);
                        }
                        Some(address) => self.prefetch(search, address),
                        None => {}
                    }
                    if orders || address.is_some() {
                        let hint = Bounds::UNKNOWN;
                        self.children.push(Child { place, state, mover, address, hint });
                    }
                }
            }
            out.list.push(preview);
            let is_due = self.children.len() == BATCH || place + 1 == moves.len();
            if preview.bounds.lower >= target
                || is_due
                    && self.finish_batch(search, (mover, ply), moves, &mut out.list, &mut known)
            {
                break;
            } else if (place + 1).is_multiple_of(MOVES_BETWEEN_POLLS) {
                search.context.tracker.spend(0)?;
            }
        }
        Ok(known)
    }

    /// Looks the children up, and rates those that are still open. True if one is good enough.
    #[inline(always)]
    fn finish_batch(
        &mut self,
        search: &Search<'_>,
        (mover, ply): (Player, i32),
        moves: &MoveList<G::Move>,
        previews: &mut [Preview<'_, G::Move>],
        known: &mut usize,
    ) -> bool {
        let target = self.target(mover);
        for index in 0..self.children.len() {
            let Child { place, ref state, mover: next, address: Some(at), .. } =
                self.children[index]
            else {
                continue;
            };
            let found = self.look_up(search, at, state, ply + 1);
            [previews[place].bounds, self.children[index].hint] =
                found.map(|bounds| bounds.seen_by(next).seen_by(mover));
            *known += usize::from(previews[place].bounds.settle(target));
            if previews[place].bounds.lower >= target {
                return true;
            }
        }
        // An evaluation knows better than a count of replies, which takes as long.
        let counts_replies = moves.is_unordered && !matches!(self.goal(), Goal::Estimate(_));
        while let Some(Child { place, state, mover: next, hint, .. }) = self.children.pop() {
            if self.orders(moves) && previews[place].bounds.upper >= target {
                let count = || if counts_replies { self.count_moves(&state) } else { 0 };
                let replies = (next != mover).then(count);
                let guess = Bounds::exactly(self.game.evaluate(&state).max(-INFINITY));
                previews[place].promise = promise(replies, hint, guess.seen_by(mover).lower);
            }
        }
        false
    }
}
