//! What a move leaves to the opponent, for the network that orders moves.

use solver_engine::network::FEATURES;

use super::{layout::Layout, masks::Masks, place::bits, regions::LOONY, state::State};

#[inline(always)]
pub(super) fn replies(masks: &Masks) -> u32 {
    let [red, green, blue] = masks.colours;
    let count = |set: u64| (set & masks.playable & masks.live).count_ones();
    count(red) + count(green) + count(blue) + count(masks.grey)
}

/// The counts for a move at `p` that has led to this state. A site is *fragile* if it can still be
/// doomed, and *critical* if it has one safe colour besides.
#[inline(always)]
pub(super) fn features(layout: &Layout, state: &State, p: usize) -> [u32; FEATURES] {
    let &State { masks: ref masks @ Masks { grey, live, near_doomed, .. }, heap, .. } = state;
    let [red, green, blue] = masks.colours;
    let (coloured, fragile) = (red | green | blue, live & !grey & !(red & green & blue));
    let critical = fragile & !(red & green | blue & (red | green));
    let near = if masks.is_free() { 0 } else { masks.playable };
    let (mut beyond, mut fewest_exits, mut exits_in_all) = (0, 6, 0);
    for q in bits(near) {
        let exits = layout.place(q).near & live;
        (beyond, exits_in_all) = (beyond | exits & !near, exits_in_all + exits.count_ones());
        fewest_exits = fewest_exits.min(exits.count_ones());
    }
    // Most games end when the sites run out, so this says who is ahead unless more are doomed.
    let parity =
        if heap == LOONY { 1 } else { 2 * ((live.count_ones() + u32::from(heap != 0)) % 2) };
    [
        replies(masks),
        near.count_ones(),
        live.count_ones(),
        u32::from(heap == LOONY),
        (coloured & !live).count_ones(),
        parity,
        beyond.count_ones(),
        (red & green & blue).count_ones(),
        fewest_exits,
        (near & near_doomed).count_ones(),
        (near & critical).count_ones(),
        (beyond & critical).count_ones(),
        u32::from(masks.is_free()),
        critical.count_ones(),
        fragile.count_ones(),
        (near & fragile).count_ones(),
        near_doomed.count_ones(),
        (coloured & live).count_ones(),
        // While colours matter, another site may be doomed, which turns the parity.
        if coloured & live == 0 { parity } else { 1 },
        if near_doomed == 0 { parity } else { 1 },
        exits_in_all.min(63),
        (layout.place(p).ring & live).count_ones(),
        layout.place(p).ring.count_ones(),
        // Preferring one side of the board makes different lines transpose more often.
        16 * p as u32 / layout.len(),
    ]
}
