//! The moves of a dense position, the most promising first.

use multiversion::multiversion;
use solver_engine::MoveList;

use super::{BOMB, Heap, Layout, Masks, State};
use crate::guide::Shuffle;

/// A position is checked for symmetry only while at most this many of its sites are gone.
const SYMMETRIC_PLIES: u32 = 3;

/// A move, under a cost that sorts it: a site and a colour, or a smaller heap and the colour 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice(u32);

impl Choice {
    #[inline(always)]
    fn new(cost: u32, p: usize, c: usize) -> Self {
        Self(cost << 8 | (p << 2 | c) as u32)
    }

    /// The site and colour, or else the heap that is left.
    #[inline(always)]
    pub(super) fn paints(self) -> Result<(usize, usize), Heap> {
        let (p, c) = (self.0 >> 2 & 63, self.0 & 3);
        if c == 3 { Err(p as Heap) } else { Ok((p as usize, c as usize)) }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn choices(
    layout: &Layout,
    shuffle: Shuffle,
    state: &State,
    out: &mut MoveList<Choice>,
) {
    let State { masks, heap, .. } = state;
    let live = masks.live();
    masks.for_each_move(
        layout,
        #[inline(always)]
        |p, c, next| {
            // Beside a bomb, a move that frees the opponent loses.
            if *heap != BOMB || !next.is_free() {
                let noise = shuffle.noise(live.rotate_left(8) ^ (p << 2 | c) as u64);
                out.push(Choice::new(cost(&next) + noise, p, c));
            }
        },
    );
    if live.count_ones() + SYMMETRIC_PLIES >= layout.len() {
        for map in layout.automorphisms.iter().filter(|map| map.fixes(masks)) {
            out.retain(|choice| !choice.paints().is_ok_and(|(p, c)| map.lowers(p, c)));
        }
    }
    out.sort_unstable();
    if masks.is_free() {
        out.extend((0..*heap).map(|smaller| Choice::new(0, smaller.into(), 3)));
    }
}

#[inline(always)]
fn cost(next: &Masks) -> u32 {
    16 * next.allowed.iter().map(|set| (set & next.playable).count_ones()).sum::<u32>()
}
