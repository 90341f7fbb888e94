//! Looks at moves by playing each: for a guide with no quicker preview, and where workers part ways.

use super::{
    Goal, Interrupt, Search,
    move_order::{Order, promise},
    null_window::{Assessment, NullWindow},
    storage::Address,
    transposition_cutoffs::{Preview, Previews},
};
use crate::{
    Effort, Fingerprint, Game, Guide, Player, Status,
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
    /// Adds a preview of each of `moves`, until one is known to be good enough. Returns how many the
    /// exact tables have answered.
    #[inline(always)]
    pub(super) fn preview_by_playing(
        &mut self,
        search: &Search<'_>,
        (state, mover, ply): (&G::State, Player, i32),
        moves: &[G::Move],
        (effort, order): (Effort, Order),
        out: &mut Previews<'_, G::Move>,
    ) -> Result<usize, Interrupt> {
        let (target, orders) = (self.target(mover), order == Order::Own);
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
                    && self.finish_batch(search, (mover, ply), order, &mut out.list, &mut known)
            {
                break;
            } else if (place + 1).is_multiple_of(MOVES_BETWEEN_POLLS) {
                search.context.tracker.spend(0)?;
            }
        }
        Ok(known)
    }

    /// Brings to the front the one of the remaining `moves` that this worker should take. `keys` has
    /// the keys after them, as far as they are known.
    #[cold]
    #[inline(never)]
    pub(super) fn part_ways(
        &self,
        search: &Search<'_>,
        state: &G::State,
        (moves, keys): (&mut [G::Move], &mut [Option<Fingerprint>]),
    ) {
        let Some(worker) = &search.worker else { return };
        let chosen = worker.choose(moves.len(), &mut |place| {
            if keys[place].is_none() {
                let child = self.game.apply(state, moves[place]);
                self.game.status(&child).mover()?;
                match self.address(&child) {
                    Address::Key(key) => keys[place] = Some(key),
                    address => return Some(address.hint()),
                }
            }
            keys[place].filter(|&key| VALUED || search.context.entries.get(key).outcome().is_none())
        });
        moves[..=chosen].rotate_right(1);
        keys[..=chosen].rotate_right(1);
    }

    /// Looks the children up, and rates those that are still open. True if one is good enough.
    #[inline(always)]
    fn finish_batch(
        &mut self,
        search: &Search<'_>,
        (mover, ply): (Player, i32),
        order: Order,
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
        while let Some(Child { place, state, mover: next, hint, .. }) = self.children.pop() {
            if order != Order::Own || previews[place].bounds.upper < target {
                continue;
            }
            // An evaluation knows better than a look at the replies, which takes as long.
            let looks = next != mover && !matches!(self.goal(), Goal::Estimate(_));
            let count = if looks { self.count_moves(&state) } else { 0 };
            if looks && let Some(bounds) = self.refutation((&state, ply + 1), mover) {
                previews[place].bounds = bounds;
                continue;
            }
            let guess = Bounds::exactly(self.game.evaluate(&state).max(-INFINITY)).seen_by(mover);
            previews[place].promise = promise((next != mover).then_some(count), hint, guess.lower);
        }
        false
    }

    /// The bounds for `player` if one of the replies just counted ends the game short of the target.
    #[inline(always)]
    fn refutation(&self, (state, ply): (&G::State, i32), player: Player) -> Option<Bounds> {
        self.scratch.iter().find_map(|&reply| {
            let after = self.game.apply(state, reply);
            let Status::Over(outcome) = self.game.status(&after) else { return None };
            let upper = self.ending(&after, outcome, ply + 1).seen_by(player).upper;
            (upper < self.target(player)).then_some(Bounds::at_most(upper))
        })
    }
}
