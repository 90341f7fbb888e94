//! Pairing strategies, which end most lines early once the reach is more than one step.
//!
//! A *group* is a set of live sites that neither takes colours from the other live sites nor loses
//! any to them. It is *answered* if the second player has a safe reply, inside it and within reach,
//! to every safe move anywhere in it, and leaves it answered or empty.
//!
//! **If the live sites fall into answered groups, the player to move loses.** Wherever that player
//! moves, bound or free, the other replies in the same group, which is legal because it is within
//! reach. So the other is never stuck, and never has to make a rainbow.
//!
//! A site with a colour that is safe for ever is never doomed. Two of them within reach of each other
//! answer each other in those colours, whatever is banned around them. Such *spare* sites only need
//! a matching. The other groups are small, and recur in many positions, so they are cached.

use multiversion::multiversion;
use solver_engine::Key;

use super::{layout::Layout, masks::Masks, place::bits, regions::links};

/// A larger group takes longer to answer than the position takes to search.
const MAX_GROUP: u32 = 9;
/// How many spare sites are tried as a group's helper.
const HELPERS: usize = 2;

/// Whether such a strategy is found. A miss costs only time.
#[inline(always)]
pub(super) fn is_paired(layout: &Layout, masks: &Masks) -> bool {
    let (mut spare, mut unanswered) = (masks.live, 0_u64);
    while let Some(site) = bits(spare & !masks.grey).next() {
        let Some(group) = group_of(layout, masks, site) else { return false };
        spare &= !group;
        unanswered |= if is_answered(layout, masks, group) { 0 } else { group };
        if unanswered.count_ones() > MAX_GROUP {
            return false;
        }
    }
    if unanswered == 0 {
        return has_matching(layout, spare);
    }
    // Groups that are not answered alone may be answered together, with a spare site if one is over.
    if spare.count_ones() % 2 == 0 {
        return has_matching(layout, spare) && is_answered(layout, masks, unanswered);
    }
    let mut untried = spare;
    for _ in 0..HELPERS {
        let closeness = |&site: &usize| (layout.place(site).near & unanswered).count_ones();
        let Some(helper) = bits(untried).max_by_key(closeness).map(|site| 1 << site) else { break };
        if has_matching(layout, spare & !helper) && is_answered(layout, masks, unanswered | helper)
        {
            return true;
        }
        untried &= !helper;
    }
    false
}

/// The least group that holds `site`, unless it is too large.
#[inline(always)]
fn group_of(layout: &Layout, masks: &Masks, site: usize) -> Option<u64> {
    let (mut found, mut done) = (1_u64 << site, 0);
    while let Some(p) = bits(found & !done).next() {
        (done, found) = (done | 1 << p, found | masks.live & links(layout, masks, p));
        if found.count_ones() > MAX_GROUP {
            return None;
        }
    }
    Some(found)
}

/// Greedily gives each site the partner within reach that has the fewest others to choose from.
#[inline(always)]
fn has_matching(layout: &Layout, mut sites: u64) -> bool {
    if sites.count_ones() % 2 == 1 {
        return false;
    }
    while let Some(p) = bits(sites).next() {
        let partners = |site| layout.place(site).near & sites;
        let Some(q) = bits(partners(p)).min_by_key(|&q| partners(q).count_ones()) else {
            return false;
        };
        sites &= !(1 << p | 1 << q);
    }
    true
}

#[inline(always)]
fn is_answered(layout: &Layout, masks: &Masks, group: u64) -> bool {
    let masks = if group == masks.live { *masks } else { masks.only(layout, group) };
    cached(
        layout,
        &masks,
        #[inline(always)]
        || !has_unanswered_move(layout, &Masks { playable: Masks::FREE, ..masks }),
    )
}

/// Whether the live sites are known to be answered, or else whether `test` finds that they are.
#[inline(always)]
fn cached(layout: &Layout, masks: &Masks, test: impl FnOnce() -> bool) -> bool {
    // No reply is a jump, so doomed sites do not matter.
    let [red, green, blue] = masks.colours;
    let digest = Key::digest((red, green, blue, masks.grey, masks.live));
    if let Some(known) = layout.memo.get(digest) {
        return known == 1;
    }
    let is_answered = test();
    layout.memo.put(digest, is_answered.into());
    is_answered
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn has_unanswered_move(layout: &Layout, masks: &Masks) -> bool {
    masks.any_move(
        layout,
        #[inline(always)]
        |p, _, next| !has_answer(layout, &Masks { playable: layout.place(p).near, ..next }),
    )
}

#[inline(always)]
fn has_answer(layout: &Layout, masks: &Masks) -> bool {
    // A reply that leaves an even number of sites is the likelier.
    for parity in 0..2 {
        if masks.any_move(
            layout,
            #[inline(always)]
            |_, _, next| next.live.count_ones() % 2 == parity && is_rest_paired(layout, &next),
        ) {
            return true;
        }
    }
    false
}

/// The same rest of a group is left by many pairs of moves.
#[inline(always)]
fn is_rest_paired(layout: &Layout, masks: &Masks) -> bool {
    let masks = masks.only(layout, masks.live);
    if masks.live == masks.grey {
        return has_matching(layout, masks.live);
    }
    cached(
        layout,
        &masks,
        #[inline(always)]
        || is_paired(layout, &masks),
    )
}

#[cfg(test)]
mod tests {
    use solver_engine::{Game, Outcome, Solver};

    use super::*;
    use crate::{Atropos, Board, Reach};

    /// A false pairing deep in a search seldom changes the winner, so this asks at each position.
    #[test]
    fn a_paired_position_is_lost_by_the_plain_rules() -> Result<(), Box<dyn std::error::Error>> {
        let (mut rng, mut with_threats) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..400 {
            let game = Atropos::new(Board::standard(rng.u32(4..=7))?, Reach::new(rng.u32(1..=3))?);
            let (mut position, mut plain) = (game.start(), Solver::plain(&game));
            let layout = Layout::of_live_sites(&game, &position.cells).ok_or("too many sites")?;
            while let Some(mv) = rng.choice(game.safe_moves(&position)) {
                let mover = game.status(&position).mover().ok_or("the game is over")?;
                position = game.apply(&position, mv);
                let masks = Masks::new(&layout, &game, &position.cells, position.anchor);
                let masks = masks.only(&layout, masks.live);
                if masks.live.count_ones() <= 10 && is_paired(&layout, &masks) {
                    assert_eq!(plain.outcome(&position)?, Outcome::Win(mover), "{game}");
                    with_threats += u32::from(masks.live != masks.grey);
                }
            }
        }
        assert!(with_threats > 100, "only {with_threats} pairings had sites that can be doomed");
        Ok(())
    }
}
