//! Transposition cut-offs one move ahead: a move whose result is already in the table saves
//! searching any of the others.

use super::{Search, inquiry::Inquiry};
use crate::{Game, Guide, MoveList, Outcome, Player, bounds::Bounds, key::Fingerprint};

/// Returns the worth of a move that is already known to satisfy `mover`, and keeps only that move.
/// If there is none, drops the moves that are known not to and returns their worth, leaving in
/// `keys` those of the moves kept.
#[inline(always)]
pub(super) fn look_ahead<G: Game, H: Guide<G>>(
    search: &mut Search<'_>,
    inquiry: &Inquiry<'_, G, H>,
    state: &G::State,
    mover: Player,
    moves: &mut MoveList<G::Move>,
    keys: &mut [Option<Fingerprint>],
) -> Bounds {
    const BATCH: usize = 16;
    let (count, mut kept) = (moves.len(), 0);
    let mut dropped = Bounds::exactly(Outcome::Win(mover.opponent()));
    for start in (0..count).step_by(BATCH) {
        // All of a batch's keys are made before any is looked up, so their cache misses overlap.
        let mut judged = [Err(Bounds::UNKNOWN); BATCH];
        for (verdict, index) in judged.iter_mut().zip(start..count) {
            let child = inquiry.game.apply(state, moves[index]);
            *verdict = inquiry.judge(&child);
            if verdict.is_ok() {
                keys[index] = Some(search.prefetch(inquiry.key(&child)));
            }
        }
        for (verdict, index) in judged.into_iter().zip(start..count) {
            let key = keys[index].take();
            let bounds = match (verdict, key) {
                (Ok(next_mover), Some(key)) => search.look_up(key, next_mover),
                (verdict, _) => verdict.err().unwrap_or(Bounds::UNKNOWN),
            };
            if inquiry.satisfies(mover, bounds) {
                moves[0] = moves[index];
                moves.truncate(1);
                search.nodes += 1;
                search.table_hits += 1;
                return bounds;
            } else if bounds.win_for(inquiry.champion).is_some() {
                dropped = dropped.or(bounds, mover);
            } else {
                moves.swap(kept, index);
                keys[kept] = key;
                kept += 1;
            }
        }
    }
    moves.truncate(kept);
    search.nodes += (count - kept) as u64;
    search.table_hits += (count - kept) as u64;
    dropped
}
