//! The search of positions with at most 64 live sites, in machine words.

mod features;
mod layout;
mod masks;
mod memo;
mod order;
mod pairing;
mod place;
mod prove;
mod regions;
mod shifts;
mod state;
mod symmetry;
#[cfg(feature = "train")]
pub mod train;
mod weights;

use std::hash::Hasher;

use solver_engine::{
    Effort, Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search, SharedVec,
    Status,
};

use super::shuffle::Shuffle;
use crate::{
    Atropos,
    sites::{Cell, Site},
};
pub(super) use layout::{Layout, MAX_SITES};
pub(super) use masks::Masks;
pub(super) use prove::prove;
use regions::{Heap, LOONY};
use state::State;

#[derive(Clone, Copy)]
struct Dense<'a> {
    layout: &'a Layout,
    shuffle: Shuffle,
    start: State,
}

/// The outcome of a position beside a heap.
pub(super) fn solve(
    layout: &Layout,
    shuffle: Shuffle,
    masks: Masks,
    heap: Heap,
    mover: Player,
    search: &mut Search<'_>,
) -> Result<Outcome, Interrupt> {
    let dense = Dense { layout, shuffle, start: State::new(layout, &masks, heap, mover) };
    search.solve(&dense, &dense, &dense.start)
}

/// The outcome of a free move on a board of any number of regions, each of which fits a word.
pub(super) fn solve_sum(
    game: &Atropos,
    cells: &SharedVec<Cell>,
    mut regions: Vec<Vec<Site>>,
    shuffle: Shuffle,
    mover: Player,
    search: &mut Search<'_>,
) -> Result<Outcome, Interrupt> {
    regions.sort_by_key(|region| region.len());
    let part = |region| {
        let layout = Layout::new(game, cells, region);
        (Masks::new(&layout, game, cells, None), layout)
    };
    let Some(largest) = regions.pop() else { return Ok(Outcome::Win(mover.opponent())) };
    let mut heap = 0;
    for (masks, layout) in regions.into_iter().map(part) {
        heap = regions::sum(heap, value(&layout, shuffle, &masks, search)?);
        if heap == LOONY {
            return Ok(Outcome::Win(mover));
        }
    }
    // The value of the largest region is not needed, only whether it matches the others'.
    let (masks, layout) = part(largest);
    solve(&layout, shuffle, masks, heap, mover, search)
}

/// The value of a free position of any size: the heap beside which it is lost.
fn value(
    layout: &Layout,
    shuffle: Shuffle,
    masks: &Masks,
    search: &mut Search<'_>,
) -> Result<Heap, Interrupt> {
    let (large, small) = regions::simplify(layout, masks, 0);
    for heap in 0..=large.live.count_ones() as Heap {
        if solve(layout, shuffle, large, heap, Player::First, search)?
            != Outcome::Win(Player::First)
        {
            return Ok(regions::sum(heap, small));
        }
    }
    Ok(LOONY)
}

impl Game for Dense<'_> {
    type State = State;
    /// A move is the position that it leads to, since ordering it has to make that anyway.
    type Move = State;

    fn start(&self) -> State {
        self.start
    }

    #[inline(always)]
    fn status(&self, state: &State) -> Status {
        if state.is_won() {
            Status::Over(Outcome::Win(state.mover))
        } else if state.is_lost() {
            Status::Over(Outcome::Win(state.mover.opponent()))
        } else {
            Status::Turn(state.mover)
        }
    }

    #[inline(always)]
    fn moves(&self, state: &State, out: &mut MoveList<State>) {
        order::children(self.layout, self.shuffle, state, out);
    }

    #[inline(always)]
    fn apply(&self, _: &State, child: State) -> State {
        child
    }
}

impl<'a> Guide<Dense<'a>> for Dense<'a> {
    const KEYS: KeySpace = KeySpace::named("atropos dense");

    /// Both players have the same moves, so it does not matter whose turn it is.
    #[inline(always)]
    fn key(&self, _: &Self, state: &State, key: &mut Key) {
        key.write_u64((self.layout.digest >> 64) as u64);
        key.write_u64(self.layout.digest as u64 ^ u64::from(state.heap));
        state.masks.words().into_iter().for_each(|word| key.write_u64(word));
    }

    #[inline(always)]
    fn moves(&self, game: &Self, state: &State, out: &mut MoveList<State>) {
        Game::moves(game, state, out);
    }

    #[inline(always)]
    fn effort(&self, _: &Self, state: &State) -> Effort {
        match state.masks.live.count_ones() {
            ..=3 => Effort::Trivial,
            _ => Effort::Heavy,
        }
    }
}
