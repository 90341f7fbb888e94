//! The positions after a dense position's moves, the most promising first.

use multiversion::multiversion;
use smallvec::SmallVec;
use solver_engine::{
    MoveList,
    network::{BATCH, FEATURES, rate},
};

use super::{
    features::{features, replies},
    layout::Layout,
    state::State,
};
use crate::guide::shuffle::Shuffle;

/// In a smaller position, moves are sorted by the number of replies alone.
pub(super) const MIN_SITES_FOR_NETWORK: u32 = 7;
/// A position is checked for symmetry only while at most this many of its sites are gone.
const SYMMETRIC_PLIES: u32 = 3;

/// Calls `visit` with the site of each move that is not known to lose, and the position after it.
/// It stops after a move that is known to win.
#[inline(always)]
pub(super) fn for_each_child(layout: &Layout, state: &State, mut visit: impl FnMut(usize, State)) {
    let &State { ref masks, heap, mover } = state;
    let is_early = masks.live.count_ones() + SYMMETRIC_PLIES >= layout.len();
    let maps = if is_early { &layout.automorphisms[..] } else { &[] };
    masks.any_move(
        layout,
        #[inline(always)]
        |p, c, next| {
            if maps.iter().any(|map| map.lowers(p, c) && masks.is_fixed_by(map)) {
                return false;
            }
            let child = State::new(layout, &next, heap, mover.opponent());
            if !child.is_won() {
                visit(p, child);
            }
            child.is_lost()
        },
    );
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn children(
    layout: &Layout,
    shuffle: Shuffle,
    state: &State,
    out: &mut MoveList<State>,
) {
    let mut children = SmallVec::<[(usize, State); 32]>::new();
    for_each_child(
        layout,
        state,
        #[inline(always)]
        |p, child| {
            // Two colours of a site often come to the same.
            if children.last().is_none_or(|(_, last)| *last != child) {
                children.push((p, child));
            }
        },
    );
    if let Some(&(_, child)) = children.last().filter(|(_, child)| child.is_lost()) {
        return out.push(child);
    }
    // Each child's cost, with its place in the low byte.
    let mut order = SmallVec::<[i32; 32]>::new();
    if children.len() < 2 || state.masks.live.count_ones() < MIN_SITES_FOR_NETWORK {
        for (place, (_, child)) in (0..).zip(&children) {
            order.push((replies(&child.masks) as i32) << 8 | place);
        }
    } else {
        for batch in children.chunks(BATCH) {
            let mut lanes = [[0; BATCH]; FEATURES];
            for (lane, (p, child)) in batch.iter().enumerate() {
                for (lanes, count) in lanes.iter_mut().zip(features(layout, child, *p)) {
                    lanes[lane % BATCH] = count as i16;
                }
            }
            for (rating, (_, child)) in rate(&layout.network, &lanes).into_iter().zip(batch) {
                let noise = 8 * shuffle.noise(child.masks.live ^ child.masks.grey) as i32;
                order.push((noise - i32::from(rating)) << 8 | order.len() as i32);
            }
        }
    }
    order.sort_unstable();
    out.extend(order.iter().map(|&cost| children[usize::from(cost as u8)].1));
    if state.masks.is_free() {
        out.extend((0..state.heap).map(|heap| State {
            heap,
            mover: state.mover.opponent(),
            ..*state
        }));
    }
}
