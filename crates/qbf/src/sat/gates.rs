//! Gate detection: finds the circuit that the clauses were made from.
//!
//! It works up from the inputs. A clause is *ready* for a variable once all its other variables are
//! signals of the circuit, set no later. An existential variable becomes a gate if ready clauses
//! force its value, or if all clauses with one of its literals are ready: that literal can then be
//! true whenever they allow, since it only helps the rest. When no variable qualifies, one becomes
//! an input. Every step keeps the game as it is, so a poor choice costs only speed.

use solver_engine::Error;

use super::{
    clock::Clock,
    network::{Edge, FALSE, Network},
};
use crate::{
    HashMap,
    matrix::{Code, Matrix},
};

/// The truth tables of the variables of a small gate.
const COLUMNS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];
/// No truth table is made of more ready clauses than this.
const MAX_TABLE_CLAUSES: usize = 64;

pub(super) struct Detector<'a> {
    matrix: &'a Matrix,
    /// The node of each variable, should it be an input. Those of even levels are existential.
    variables: &'a [Edge],
    network: &'a mut Network,
    signals: &'a mut [Option<Edge>],
    /// Whether no other clauses will ever come, so that a literal that only helps is known as such.
    is_whole: bool,
    pairs: HashMap<&'a [Code], usize>,
    /// How many variables of each clause have no signal.
    open: Vec<u32>,
    /// The ready clauses of each literal.
    ready: Vec<Vec<usize>>,
    /// The clauses that have become ready, each with its literal.
    news: Vec<(usize, Code)>,
    is_definition: Vec<bool>,
}

impl<'a> Detector<'a> {
    pub(super) fn new(
        matrix: &'a Matrix,
        variables: &'a [Edge],
        network: &'a mut Network,
        signals: &'a mut [Option<Edge>],
        is_whole: bool,
    ) -> Self {
        let clauses = &matrix.clauses;
        let open = |clause: &[Code]| clause.iter().filter(|c| signals[c.place()].is_none()).count();
        Self {
            pairs: clauses.iter().zip(0..).filter(|(clause, _)| clause.len() == 2).collect(),
            open: clauses.iter().map(|clause| open(clause) as u32).collect(),
            ready: vec![Vec::new(); 2 * variables.len()],
            news: Vec::new(),
            is_definition: vec![false; clauses.len()],
            matrix,
            variables,
            network,
            signals,
            is_whole,
        }
    }

    /// Gives a signal to each variable in use that has none. Returns the clauses that define no gate.
    pub(super) fn run(mut self, clock: &Clock) -> Result<Vec<Edge>, Error> {
        let matrix = self.matrix;
        (0..matrix.clauses.len()).for_each(|id| self.note_if_ready(id));
        let mut inputs: Vec<_> = (0..self.variables.len()).filter(|&v| self.uses(v) > 0).collect();
        inputs.sort_by_cached_key(|&place| {
            let is_gate = |gate| matrix.occurrences(gate).any(|id| self.and(id, gate).is_some());
            let level = self.level(place);
            level.is_multiple_of(2).then(|| (level, Code::both(place).into_iter().any(is_gate)))
        });
        for place in inputs {
            while self.level(place).is_multiple_of(2)
                && let Some((id, code)) = self.news.pop()
            {
                if self.signals[code.place()].is_none() {
                    self.define(id, code);
                }
            }
            if self.signals[place].is_none() {
                self.settle(Code::new(place, true), self.variables[place]);
            }
            clock.spend(20 * self.uses(place), 0)?;
        }
        let rest = Vec::from_iter((0..matrix.clauses.len()).filter(|&id| !self.is_definition[id]));
        Ok(rest.into_iter().map(|id| self.clause(id, None)).collect())
    }

    fn level(&self, place: usize) -> usize {
        self.network.level(self.variables[place])
    }

    fn uses(&self, place: usize) -> usize {
        Code::both(place).into_iter().map(|code| self.matrix.occurrences(code).len()).sum()
    }

    fn signal(&self, code: Code) -> Option<Edge> {
        self.signals[code.place()].map(|signal| signal.signed(code.value()))
    }

    /// The signal of a clause, without the literal `but`.
    fn clause(&mut self, id: usize, but: Option<Code>) -> Edge {
        let codes = self.matrix.clauses[id].iter().filter(|&&code| Some(code) != but);
        let edges: Vec<_> = codes.map(|&code| self.signal(code).unwrap_or(FALSE)).collect();
        self.network.or(edges)
    }

    fn note_if_ready(&mut self, id: usize) {
        let clause = &self.matrix.clauses[id];
        if self.open[id] == 1
            && let Some(&code) = clause.iter().find(|&&code| self.signal(code).is_none())
            && (clause.iter().filter_map(|&other| self.signal(other)))
                .all(|signal| self.network.level(signal) <= self.level(code.place()))
        {
            self.ready[code.index()].push(id);
            self.news.push((id, code));
        }
    }

    fn settle(&mut self, code: Code, signal: Edge) {
        self.signals[code.place()] = Some(signal.signed(code.value()));
        let matrix = self.matrix;
        for id in [code, !code].into_iter().flat_map(|code| matrix.occurrences(code)) {
            self.open[id] -= 1;
            self.note_if_ready(id);
        }
    }

    /// Makes the variable of `code` a gate if it can, now that clause `id` is ready for it.
    fn define(&mut self, id: usize, code: Code) {
        let found = self.and(id, code).map(|converses| [vec![id], converses]);
        let found = found.or_else(|| self.table(id, code)).or_else(|| self.one_sided(code));
        let Some([forcing, implied]) = found else { return };
        let rests: Vec<_> = forcing.iter().map(|&id| self.clause(id, Some(code))).collect();
        forcing.into_iter().chain(implied).for_each(|id| self.is_definition[id] = true);
        let is_forced = !self.network.and(rests);
        self.settle(code, is_forced);
    }

    /// The binary clauses that, with clause `id`, make `gate` an `and`.
    fn and(&self, id: usize, gate: Code) -> Option<Vec<usize>> {
        // A unit that asserts the output would hide that gate's definition.
        let clause = Some(&self.matrix.clauses[id]).filter(|clause| clause.len() > 1)?;
        (clause.iter().filter(|&&input| input != gate))
            .map(|&input| self.pairs.get(&[!input.min(gate), !input.max(gate)][..]).copied())
            .collect()
    }

    /// Ready clauses on a few variables, those of `id` among them, that always force a value: those
    /// with `gate`, and those with its negation that then always hold.
    fn table(&self, id: usize, gate: Code) -> Option<[Vec<usize>; 2]> {
        let sides = [gate, !gate].map(|code| &self.ready[code.index()]);
        if sides[1].is_empty() || sides[0].len() + sides[1].len() > MAX_TABLE_CLAUSES {
            return None;
        }
        let mut support = Vec::new();
        // The rows in which a clause forces its literal.
        let mut rows = |id: usize| {
            let (clause, known) = (&self.matrix.clauses[id], support.len());
            let mut others = clause.iter().filter(|code| code.place() != gate.place());
            let rows = others.try_fold(u64::MAX, |rows, code| {
                let at = support.iter().position(|&place| place == code.place());
                let at = at.unwrap_or_else(|| (support.len(), support.push(code.place())).0);
                COLUMNS.get(at).map(|&column| rows & if code.value() { !column } else { column })
            });
            support.truncate(if rows.is_some() { COLUMNS.len() } else { known });
            rows.filter(|_| clause.len() > 1)
        };
        rows(id)?;
        let [on, off] =
            sides.map(|side| Vec::from_iter(side.iter().filter_map(|&id| Some((id, rows(id)?)))));
        let [is_on, is_off] = [&on, &off].map(|side| side.iter().fold(0, |all, one| all | one.1));
        let implied = off.iter().filter(|(_, rows)| rows & is_on == 0).map(|&(id, _)| id);
        (is_on | is_off == u64::MAX)
            .then(|| [on.iter().map(|one| one.0).collect(), implied.collect()])
    }

    /// All clauses with `code`, if they are ready.
    fn one_sided(&self, code: Code) -> Option<[Vec<usize>; 2]> {
        let ready = &self.ready[code.index()];
        let is_all = self.is_whole && ready.len() == self.matrix.occurrences(code).len();
        is_all.then(|| [ready.clone(), Vec::new()])
    }
}
