//! Regions of the board that cannot affect each other, and their values as Nim heaps.
//!
//! A *region* is a set of live sites with no other live site within reach, or with unlimited reach,
//! none whose safe colours it can change. Play passes between regions only by a free move. With a
//! limited reach the board is no ordinary sum of games, since most moves force the reply into the
//! same region, but the Sprague–Grundy theory carries over, as for the entailing moves of *Winning
//! Ways*. Write `G + *h` for `G` beside a heap of `h` that only a free move may reduce, and call a
//! position *lost* if its player to move loses.
//!
//! 1. **A free `C` has at most one `h` for which `C + *h` is lost**, since one can move from a larger
//!    heap to a smaller. That `h` is the value of `C`. If there is none, `C` is *loony*.
//! 2. **A lost free position `Z` changes no winner.** The winner of `X` also wins `X + Z`: the
//!    opponent can enter `Z` only on a free move, and the winner then answers inside `Z` until the
//!    opponent is stuck or again faces a free move and a lost `Z`. With `Z = C + *h` and with
//!    `Z = *h + *h`, this gives `X + C` the winner of `X + *h`, so values add by XOR.
//! 3. **If `h` exceeds the number of live sites in `G`, a free move in `G + *h` wins.** By induction,
//!    every such heap gives each position after a move in `G` the winner it has under the rule "a
//!    free move wins". Were a free `G + *h` lost, then `G + *(h − 1)` would be won, by a move inside
//!    `G` (a smaller heap is open to both), and the same move would win `G + *h`.
//! 4. **Beside a loony `C`, a free move wins.** If the rest `X` has a value, this is 2. If not, the
//!    mover wins `X` beside a huge heap by a move inside `X`, and so by 3 never hands over a free
//!    move. The same line in `X + C` ends with the opponent stuck or handing over a free move beside
//!    `C` with fewer sites in `X`, which wins by induction.
//!
//! So all the regions out of reach come to one number, and beside a loony region they do not
//! matter at all.

use multiversion::multiversion;
use solver_engine::Key;

use super::{
    layout::Layout,
    masks::Masks,
    place::{bits, others},
};

/// A value: the size of a Nim heap, or [`LOONY`] for a region that wins for whoever next moves freely.
pub(super) type Heap = u8;
pub(super) const LOONY: Heap = Heap::MAX;

/// Regions of at most this many sites are replaced by their values.
const SMALL: u32 = 6;

/// A set of the heaps 0 to 7. Beside a small region, 7 acts as [`LOONY`].
type Heaps = u8;

#[inline(always)]
pub(super) fn sum(a: Heap, b: Heap) -> Heap {
    if a == LOONY || b == LOONY { LOONY } else { a ^ b }
}

/// The live sites that a move at `p` can ever take a safe colour from.
#[inline(always)]
pub(super) fn links(layout: &Layout, masks: &Masks, p: usize) -> u64 {
    let (beside, colours) = (layout.beside(p, &masks.colours), masks.colours);
    let if_allowed = |c: usize| (colours[c] >> p & 1).wrapping_neg();
    let through = |c: usize| {
        let [x, y] = others(c);
        beside[c] & (if_allowed(x) & colours[y] | if_allowed(y) & colours[x])
    };
    through(0) | through(1) | through(2)
}

/// The regions that hold the sites in `seeds`, given that they lie within `all`.
#[inline(always)]
pub(super) fn flood(layout: &Layout, masks: &Masks, seeds: u64, all: u64) -> u64 {
    let (mut found, mut done) = (seeds, 0);
    while found != done && found != all {
        if layout.is_unlimited {
            let p = (found & !done).trailing_zeros() as usize;
            (done, found) = (done | 1 << p, found | all & links(layout, masks, p));
        } else {
            (done, found) = (found, found | all & layout.shifts.within_reach(found));
        }
    }
    found
}

/// Takes the small regions that are out of reach off the board, and adds their values to `heap`.
#[inline(always)]
pub(super) fn simplify(layout: &Layout, masks: &Masks, mut heap: Heap) -> (Masks, Heap) {
    let live = masks.live;
    let active = if masks.is_free() { 0 } else { flood(layout, masks, masks.playable, live) };
    let (mut kept, mut rest) = (active, live & !active);
    while rest != 0 && heap != LOONY {
        let region = flood(layout, masks, rest & rest.wrapping_neg(), rest);
        rest &= !region;
        if region.count_ones() <= SMALL {
            heap = sum(heap, value(layout, masks, region));
        } else {
            kept |= region;
        }
    }
    (masks.only(layout, if heap == LOONY { active } else { kept }), heap)
}

#[inline(always)]
fn value(layout: &Layout, masks: &Masks, region: u64) -> Heap {
    if region.is_power_of_two() {
        return if masks.near_doomed & region == 0 { 1 } else { LOONY };
    }
    match losing_heaps(layout, &Masks { playable: Masks::FREE, ..masks.only(layout, region) }) {
        0 => LOONY,
        heaps => heaps.trailing_zeros() as Heap,
    }
}

/// The heaps beside which the player to move loses a small position.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn losing_heaps(layout: &Layout, masks: &Masks) -> Heaps {
    let [a, b, c, d, e, f, g] = masks.words();
    let digest = Key::digest((a, b, c, d, e, f, g));
    if let Some(heaps) = layout.memo.get(digest) {
        return heaps;
    }
    let mut winning: Heaps = 0;
    let always_wins = masks.has_trap(layout)
        || masks.any_move(
            layout,
            #[inline(always)]
            |_, _, next| {
                let (next, heap) = simplify(layout, &next, 0);
                winning |= match (next.is_free(), heap) {
                    (true, LOONY) => 0,
                    (true, _) => 1 << heap,
                    (false, LOONY) => (losing_heaps(layout, &next) >> 7).wrapping_neg(),
                    (false, _) => bits(losing_heaps(layout, &next).into())
                        .fold(0, |set, h| set | 1 << (h as Heap ^ heap)),
                };
                winning == Heaps::MAX
            },
        );
    let open = if always_wins { 0 } else { !winning };
    // A free move can also reduce the heap, so only the least of the other heaps loses.
    let losing = if masks.is_free() { open & open.wrapping_neg() } else { open };
    layout.memo.put(digest, losing);
    losing
}
