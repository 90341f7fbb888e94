//! Finds the clauses that a win of the existential player needs earlier levels to satisfy. The fewer
//! they are, the more of the universal player's moves the win rules out.

use super::layout::{Layout, Stem, satisfies};

/// Only the shortest stems are tried for subsuming others, which bounds a quadratic cost.
const MAX_SUBSUMERS: usize = 256;

/// The stems that earlier levels must satisfy, so that with the `values` of `level` the clauses
/// ending there and the stems `later` are all satisfied.
pub(super) fn needed(layout: &Layout, level: usize, later: &[Stem], values: &[bool]) -> Vec<Stem> {
    let block = &layout.levels[level];
    let ending = block.tails.iter().zip(block.heads.iter().copied());
    let passing = later.iter().filter_map(|&stem| {
        let (tail, head) = layout.split(stem, level);
        Some((tail, head?))
    });
    let open = ending.chain(passing).filter(|(tail, _)| !satisfies(values, tail));
    let mut stems: Vec<_> = open.map(|(_, head)| head).collect();
    stems.sort_unstable();
    stems.dedup();
    stems.sort_by_key(|&stem| layout.codes(stem).len());

    let mut kept: Vec<(u128, &[_])> = Vec::new();
    stems.retain(|&stem| {
        let codes = layout.codes(stem);
        let signature = codes.iter().fold(0, |bits, code| bits | 1 << (code.index() % 128));
        let is_implied = kept.iter().take(MAX_SUBSUMERS).any(|&(bits, shorter)| {
            bits & !signature == 0 && shorter.iter().all(|code| codes.binary_search(code).is_ok())
        });
        kept.extend((!is_implied).then_some((signature, codes)));
        !is_implied
    });
    stems
}
