//! Finds the clauses that a win of the existential player needs earlier levels to satisfy. The fewer
//! they are, the more of the universal player's moves the win rules out.

use super::layout::{Layout, Signature, Stem, satisfies};

/// Only the shortest stems are tried for subsuming others, which bounds a quadratic cost.
const MAX_SUBSUMERS: usize = 256;

/// Stems of which none is known to follow from another.
struct Needed<'l> {
    layout: &'l Layout,
    /// Whether signatures tell all literals of earlier levels apart.
    is_exact: bool,
    stems: Vec<Stem>,
    /// The literals that are stems on their own. Those subsume the most.
    units: Signature,
    is_unit: Vec<bool>,
    longer: Vec<(Signature, Stem)>,
}

impl Needed<'_> {
    #[inline]
    fn has_unit_of(&self, stem: Stem, signature: Signature) -> bool {
        let has_unit = || self.layout.codes(stem).iter().any(|code| self.is_unit[code.index()]);
        signature.meets(self.units) && (self.is_exact || has_unit())
    }

    fn insert(&mut self, stem: Stem, signature: Signature) {
        let codes = self.layout.codes(stem);
        let subsumes = |&(bits, other): &(Signature, Stem)| {
            bits.is_within(signature)
                && self.layout.codes(other).iter().all(|code| codes.binary_search(code).is_ok())
        };
        match codes {
            [unit] => (self.is_unit[unit.index()], self.units) = (true, self.units.or(signature)),
            _ if self.longer.iter().any(subsumes) => return,
            _ if self.longer.len() < MAX_SUBSUMERS => self.longer.push((signature, stem)),
            _ => {}
        }
        self.stems.push(stem);
    }

    fn insert_all(&mut self, stems: impl Iterator<Item = Stem>) {
        for stem in stems {
            let signature = self.layout.signature(self.layout.codes(stem));
            if !self.has_unit_of(stem, signature) {
                self.insert(stem, signature);
            }
        }
    }
}

/// The stems that earlier levels must satisfy, so that with the `values` of `level` the clauses
/// ending there and the stems `later` are all satisfied. Also returns the ticks that it took.
pub(super) fn needed(
    layout: &Layout,
    level: usize,
    later: &[Stem],
    values: &[bool],
) -> (Vec<Stem>, usize) {
    let block = &layout.levels[level];
    let (stems, units, longer) = Default::default();
    let (is_exact, is_unit) =
        (layout.has_exact_signatures(level), vec![false; 2 * block.places[0]]);
    let mut needed = Needed { layout, is_exact, stems, units, is_unit, longer };
    let mut passing = Vec::from_iter(later.iter().filter_map(|&stem| {
        let (tail, head) = layout.split(stem, level);
        head.filter(|_| !satisfies(values, tail))
    }));
    passing.sort_unstable_by_key(|&stem| (layout.codes(stem).len(), stem));
    passing.dedup();
    let (units, longer) =
        passing.split_at(passing.partition_point(|&s| layout.codes(s).len() == 1));
    needed.insert_all(units.iter().copied());
    let mut ticks = block.heads.len() / 4 + 4 * later.len() + block.places[0] / 256;
    for head in &block.heads {
        // If a head is false, the values satisfy all of its tails.
        if !needed.has_unit_of(head.stem, head.signature)
            && satisfies(values, layout.codes(head.stem))
            && let Some(open) =
                head.tails.clone().position(|at| !satisfies(values, &block.tails[at]))
        {
            needed.insert(head.stem, head.signature);
            ticks += 8 + open;
        }
    }
    needed.insert_all(longer.iter().copied());
    (needed.stems, ticks)
}
