//! The moves of a dense position, the most promising first.

use multiversion::multiversion;
use solver_engine::MoveList;

use super::{
    layout::Layout,
    masks::Masks,
    place::bits,
    regions::{Heap, LOONY},
    state::State,
    weights::FEATURES,
};
use crate::guide::shuffle::Shuffle;

/// In a smaller position, moves are sorted by the number of replies alone.
const MIN_SITES_FOR_FEATURES: u32 = 9;
/// A position is checked for symmetry only while at most this many of its sites are gone.
const SYMMETRIC_PLIES: u32 = 3;

/// A move, with its cost in the high bits so that moves sort by it. The low bits hold a site and a
/// colour, or a smaller heap and the colour 3.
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
    let &State { ref masks, heap, mover } = state;
    let size = masks.live().count_ones();
    masks.for_each_move(
        layout,
        #[inline(always)]
        |p, c, next| {
            // Beside a loony region, a move that frees the opponent loses.
            if heap == LOONY && next.is_free() {
                return;
            }
            let cost = if size < MIN_SITES_FOR_FEATURES {
                replies(&next)
            } else {
                let next = State::new(layout, &next, heap, mover.opponent());
                if next.is_won() {
                    return;
                }
                let terms = features(layout, &next, p).into_iter().zip(layout.weights);
                let score: i32 =
                    terms.map(|(feature, weight)| feature as i32 * i32::from(weight)).sum();
                score.saturating_add(1 << 20) as u32 + shuffle.noise((p << 2 | c) as u64)
            };
            out.push(Choice::new(cost, p, c));
        },
    );
    if size + SYMMETRIC_PLIES >= layout.len() {
        for map in layout.automorphisms.iter().filter(|map| masks.is_fixed_by(map)) {
            out.retain(|choice| !choice.paints().is_ok_and(|(p, c)| map.lowers(p, c)));
        }
    }
    out.sort_unstable();
    if masks.is_free() {
        out.extend((0..heap).map(|smaller| Choice::new(0, smaller.into(), 3)));
    }
}

#[inline(always)]
fn replies(masks: &Masks) -> u32 {
    let [red, green, blue] = masks.allowed;
    let count = |set: u64| (set & masks.playable).count_ones();
    count(red) + count(green) + count(blue)
}

/// What a move at `p` leaves to the opponent.
#[inline(always)]
fn features(layout: &Layout, &State { ref masks, heap, .. }: &State, p: usize) -> [u32; FEATURES] {
    let ([red, green, blue], live) = (masks.allowed, masks.live());
    let (three_colours, one_colour) =
        (red & green & blue, live & !(red & green | blue & (red | green)));
    let near = if masks.is_free() { 0 } else { masks.playable };
    let (mut beyond, mut fewest_exits) = (0, 6);
    for q in bits(near) {
        let exits = layout.place(q).near & live;
        beyond |= exits & !near;
        fewest_exits = fewest_exits.min(exits.count_ones());
    }
    // By Sperner's lemma some site will be doomed, so if none is, one move fewer is left.
    let moves_left = live.count_ones() + u32::from(heap != 0) + u32::from(masks.near_doomed == 0);
    [
        replies(masks),
        near.count_ones(),
        live.count_ones(),
        u32::from(heap == LOONY),
        (masks.painted[0] | masks.painted[1] | masks.painted[2]).count_ones(),
        if heap == LOONY { 0 } else { moves_left % 2 },
        beyond.count_ones(),
        three_colours.count_ones(),
        fewest_exits,
        (near & masks.near_doomed).count_ones(),
        (near & one_colour).count_ones(),
        u32::from(near.is_power_of_two()),
        u32::from(masks.is_free()),
        (beyond & one_colour).count_ones(),
        (layout.place(p).ring & live).count_ones(),
        layout.place(p).ring.count_ones(),
        // Preferring one side of the board makes different lines transpose more often.
        p as u32 / 4,
    ]
}
