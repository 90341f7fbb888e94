//! The universal player at one level.

use super::layout::{Layout, Stem, satisfies};
use crate::{
    HashMap,
    sat::{
        backend::{Halt, Sat, SatLit},
        clock::Clock,
    },
};

/// Looks for values that escape every win of the existential player seen so far.
pub(super) struct ForallSolver<'c> {
    level: usize,
    sat: Sat<'c>,
    own: HashMap<usize, SatLit>,
    /// For each stem, a literal that implies that it is falsified.
    falsified: HashMap<Stem, SatLit>,
    /// Those of the stems that earlier levels decide.
    earlier: Vec<(Stem, SatLit)>,
}

impl<'c> ForallSolver<'c> {
    pub(super) fn new(level: usize, clock: &'c Clock<'c>) -> Self {
        let (own, falsified, earlier) = Default::default();
        Self { level, sat: Sat::new(clock), own, falsified, earlier }
    }

    /// Sets this level's values, or returns satisfied stems that leave it no way to win.
    pub(super) fn choose(
        &mut self,
        layout: &Layout,
        values: &mut [bool],
    ) -> Result<Option<Vec<Stem>>, Halt> {
        let (stems, assumptions): (Vec<_>, Vec<_>) = (self.earlier.iter())
            .filter(|&&(stem, _)| satisfies(values, layout.codes(stem)))
            .map(|&(stem, falsified)| (stem, !falsified))
            .unzip();
        if self.sat.solve(&assumptions)? {
            self.own.iter().for_each(|(&place, &lit)| values[place] = self.sat.value(lit));
            return Ok(None);
        }
        let failed = stems.into_iter().zip(assumptions).filter(|&(_, lit)| self.sat.failed(lit));
        Ok(Some(failed.map(|(stem, _)| stem).collect()))
    }

    /// Learns that it loses unless one of `stems` is falsified.
    pub(super) fn learn(&mut self, layout: &Layout, stems: &[Stem]) {
        let known = self.earlier.len();
        let clause: Vec<_> = stems.iter().map(|&stem| self.falsified(layout, stem)).collect();
        self.sat.add(clause);
        if self.earlier.len() > known {
            // Cores favour the first assumptions, and those of outer levels hold for longer.
            self.earlier.sort_by_key(|&(stem, _)| layout.codes(stem).last());
        }
    }

    fn falsified(&mut self, layout: &Layout, stem: Stem) -> SatLit {
        if let Some(&known) = self.falsified.get(&stem) {
            return known;
        }
        let lit = match layout.split(stem, self.level) {
            ([], _) => {
                let lit = self.sat.fresh();
                self.earlier.push((stem, lit));
                lit
            }
            (tail, head) => {
                let mut parts = Vec::from_iter(head.map(|head| self.falsified(layout, head)));
                for code in tail {
                    let var = *self.own.entry(code.place()).or_insert_with(|| self.sat.fresh());
                    parts.push(var.apply_sign(!code.value()));
                }
                self.implying(&parts)
            }
        };
        self.falsified.insert(stem, lit);
        lit
    }

    fn implying(&mut self, parts: &[SatLit]) -> SatLit {
        if let &[only] = parts {
            return only;
        }
        let lit = self.sat.fresh();
        parts.iter().for_each(|&part| self.sat.add([!lit, part]));
        lit
    }
}
