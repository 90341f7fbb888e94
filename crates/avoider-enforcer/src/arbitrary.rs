//! `proptest` strategies for games.

use std::ops::RangeInclusive;

use proptest::{collection::vec, prelude::*, sample::subsequence};
use solver_engine::Player;

use crate::AvoiderEnforcer;

/// Games with a number of `cells` and of `sets` in these ranges, and either first player.
///
/// Most sets have two to four cells, which keeps the winner in doubt. Empty sets, singletons,
/// larger sets, repeated sets and cells in no set all occur.
pub fn game(
    cells: RangeInclusive<usize>,
    sets: RangeInclusive<usize>,
) -> impl Strategy<Value = AvoiderEnforcer> {
    let parts = cells.prop_flat_map(move |count| {
        let of_size = |least: usize, most: usize| {
            subsequence(Vec::from_iter(1..=count), least.min(count)..=most.min(count))
        };
        let set = prop_oneof![6 => of_size(2, 4), 3 => of_size(3, 5), 1 => of_size(0, count)];
        (Just(count), vec(set, sets.clone()), any::<bool>())
    });
    parts.prop_filter_map("the game is past a limit", |(count, sets, enforcer_starts)| {
        let first = Player::BOTH[usize::from(enforcer_starts)];
        Some(AvoiderEnforcer::numbered(count, sets).ok()?.with_first(first))
    })
}

/// Every family of different sets on `cells` numbered cells, with the avoider first: 256 games for
/// 3 cells and 65,536 for 4. Empty for more than 5 cells.
pub fn every_family(cells: usize) -> impl Iterator<Item = AvoiderEnforcer> {
    let ones = |bits: u64| (0..64).filter(move |bit| bits >> bit & 1 == 1);
    let families: u64 = if cells <= 5 { 1 << (1 << cells) } else { 0 };
    (0..families).filter_map(move |family| {
        let sets = ones(family).map(|set| ones(set as u64).map(|cell| cell + 1));
        AvoiderEnforcer::numbered(cells, sets).ok()
    })
}
