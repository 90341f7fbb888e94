//! Pairing strategies.
//!
//! Given disjoint pairs of cells, either player can make sure that the avoider gets exactly one
//! cell of each pair, or none if it suits her. The player who is not last can also leave one further
//! cell, the spare, to the other.

use solver_engine::Player;

use super::{
    potential::{AVOIDER, ENFORCER},
    sets::Sets,
};
use crate::word::Word;

/// Whether a greedy search finds pairs such that every set holds a pair or the spare.
#[inline(always)]
pub(super) fn avoider_wins<W: Word>(sets: &Sets<W>, last: Player) -> bool {
    let (mut unmet, mut unpaired, mut has_spare) = (sets.clone(), !W::zero(), last == ENFORCER);
    loop {
        let count = |set: W| (set & unpaired).len() as u16 | u16::MAX.only_if(set.is_zero());
        let fewest = unmet.reduce(u16::MAX, count, u16::min);
        if fewest == u16::MAX {
            return true;
        } else if fewest < 2 && (fewest == 0 || !std::mem::take(&mut has_spare)) {
            return false;
        }
        let choices = unpaired & unmet.reduce(W::zero(), |s| s.only_if(count(s) == fewest), W::max);
        let mut best = (0, choices);
        for a in choices.only_if(fewest > 2).cells() {
            for b in (choices & (W::bit(a) - W::one())).cells() {
                let pair = W::bit(a) | W::bit(b);
                best = best.max((unmet.count(|set| set.contains(pair)), pair));
            }
        }
        let (_, pair) = best;
        unpaired = unpaired & !pair;
        unmet.update(|set| set.only_if(!set.contains(pair)));
    }
}

/// Whether the sets of two cells alone, seen as the edges of a graph, let the enforcer win.
///
/// If the avoider is last, a path a–b–c does: he pairs a with c and leaves her b. Otherwise a
/// 4-cycle does, by pairing opposite corners, and so do two disjoint such paths, since she must be
/// last in one of them.
#[inline(always)]
pub(super) fn enforcer_wins<W: Word>(sets: &Sets<W>, last: Player) -> bool {
    let (mut touched, mut centres, mut neighbours) = (W::zero(), W::zero(), W::per_cell(W::zero()));
    let neighbours = neighbours.as_mut();
    sets.for_each_where(
        |set| set.without_lowest().without_lowest().is_zero() & !set.is_zero(),
        |edge| {
            (centres, touched) = (centres | touched & edge, touched | edge);
            for cell in [edge.trailing_zeros() as usize, edge.width() - 1].map(|c| c % W::BITS) {
                neighbours[cell] = neighbours[cell] | edge ^ W::bit(cell);
            }
        },
    );
    if last == AVOIDER {
        return !centres.is_zero();
    }
    centres.cells().any(|a| {
        (centres & (W::bit(a) - W::one())).cells().any(|b| {
            let (of_a, of_b) = (neighbours[a] & !W::bit(b), neighbours[b] & !W::bit(a));
            (of_a & of_b).len() >= 2 || of_a.len().min(of_b.len()) >= 2 && (of_a | of_b).len() >= 4
        })
    })
}
