//! Gives a network to a SAT solver. A gate gets only the clauses for the signs under which it is
//! used, as in Plaisted and Greenbaum's encoding.

use super::{
    cdcl::{Sat, SatLit},
    network::{Edge, Network, TRUE},
};
use crate::HashMap;

#[derive(Default)]
pub(super) struct Encoder {
    pub sat: Sat,
    /// Nodes below this level are left without clauses, for the caller to assume.
    cut: usize,
    /// Each node's variable, and whether it has been used positively and negatively.
    nodes: HashMap<u32, (SatLit, [bool; 2])>,
    /// The edges below the cut that are in use. Each literal must be assumed false if its edge is.
    pub frontier: Vec<(Edge, SatLit)>,
    /// The variables of the cut's own level.
    pub own: Vec<(Edge, SatLit)>,
    pending: Vec<(Edge, SatLit)>,
}

impl Encoder {
    pub(super) fn new(cut: usize) -> Self {
        Self { cut, ..Self::default() }
    }

    /// Demands that `edge` is true.
    pub(super) fn assert(&mut self, network: &Network, edge: Edge) {
        let (mut goals, mut seen) = (vec![edge], HashMap::default());
        while let Some(goal) = goals.pop() {
            let inputs = network.inputs(goal);
            let is_leaf = inputs.is_empty() || network.level(goal) < self.cut;
            if goal.place() != TRUE.place() && is_leaf {
                let lit = self.lit(network, goal);
                self.sat.add([lit]);
            } else if goal.value() {
                goals.extend(inputs.iter().filter(|&&input| seen.insert(input, ()).is_none()));
            } else {
                let clause = Vec::from_iter(inputs.iter().map(|&input| self.lit(network, !input)));
                self.sat.add(clause);
            }
        }
    }

    /// A literal that implies `edge`.
    pub(super) fn lit(&mut self, network: &Network, edge: Edge) -> SatLit {
        let root = self.visit(network, edge);
        let mut clause = Vec::new();
        while let Some((edge, lit)) = self.pending.pop() {
            clause.clear();
            clause.push(!lit);
            for &input in network.inputs(edge) {
                let part = self.visit(network, input.signed(edge.value()));
                if edge.value() { self.sat.add([!lit, part]) } else { clause.push(part) }
            }
            if !edge.value() {
                self.sat.add(clause.iter().copied());
            }
        }
        root
    }

    /// The value of a variable in the model. One that is in no clause is false.
    pub(super) fn value(&self, variable: Edge) -> bool {
        self.nodes.get(&(variable.place() as u32)).is_some_and(|&(lit, _)| self.sat.value(lit))
    }

    fn visit(&mut self, network: &Network, edge: Edge) -> SatLit {
        let entry = self.nodes.entry(edge.place() as u32);
        let (var, signs) = entry.or_insert_with(|| (self.sat.fresh(), [false; 2]));
        let (lit, is_new) = (var.signed(edge.value()), *signs == [false; 2]);
        if !std::mem::replace(&mut signs[usize::from(edge.value())], true) {
            let level = network.level(edge);
            if edge.place() == TRUE.place() {
                self.sat.add([*var]);
            } else if level < self.cut {
                self.frontier.push((edge, lit));
            } else if !network.inputs(edge).is_empty() {
                self.pending.push((edge, lit));
            } else if is_new && level == self.cut {
                self.own.push((edge.signed(edge.value()), *var));
            }
        }
        lit
    }
}
