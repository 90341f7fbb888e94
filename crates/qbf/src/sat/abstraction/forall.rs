//! The universal player at one level.

use std::collections::BTreeMap;

use super::{
    history,
    layout::{Layout, Stem, satisfies},
};
use crate::{
    HashMap,
    sat::{
        cdcl::{Sat, SatLit},
        clock::{Clock, Halt},
    },
};

/// Looks for values that escape every win of the existential player seen so far.
pub(super) struct ForallSolver {
    level: usize,
    sat: Sat,
    own: BTreeMap<usize, SatLit>,
    /// For each stem, a literal that implies that it is falsified.
    falsified: HashMap<Stem, SatLit>,
    /// Those of the stems that earlier levels decide.
    earlier: Vec<(Stem, SatLit)>,
}

impl ForallSolver {
    pub(super) fn new(level: usize) -> Self {
        let (own, falsified, earlier) = Default::default();
        Self { level, sat: Sat::default(), own, falsified, earlier }
    }

    /// Sets this level's values, or returns satisfied stems that leave it no way to win.
    pub(super) fn choose(
        &mut self,
        layout: &Layout,
        values: &mut [bool],
        moves: &[u64],
        clock: &Clock,
    ) -> Result<Option<Vec<Stem>>, Halt> {
        let (stems, assumptions): (Vec<_>, Vec<_>) = (self.earlier.iter())
            .filter(|&&(stem, _)| satisfies(values, layout.codes(stem)))
            .map(|&(stem, falsified)| (stem, !falsified))
            .unzip();
        clock.spend(2 * self.earlier.len(), 0)?;
        let own = self.own.iter().map(|(&place, &var)| (layout.position(place), var));
        if history::solve(&mut self.sat, assumptions.clone(), own, moves, clock)? {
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
                    parts.push(var.signed(!code.value()));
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
