//! From a formula to a circuit, and from the search's rules back to the formula's variables.

use solver_engine::Error;

use super::{Search, owner};
use crate::{
    Qbf, Quantifier,
    sat::{
        answer::{Answer, DecisionList},
        clock::{Clock, Halt},
        gates::Detector,
        network::{Edge, TRUE},
    },
};

/// The search on the circuit that is found in a formula's clauses.
pub(in crate::sat) struct CircuitSearch<'a> {
    formula: &'a Qbf,
    clock: &'a Clock<'a>,
    /// The node of each place, which follow the constant just as they do in an [`Answer`].
    variables: Vec<Edge>,
    /// What stands for each variable that is in use: its node, or a gate.
    signals: Vec<Option<Edge>>,
    search: Search,
}

impl<'a> CircuitSearch<'a> {
    /// The whole strategy is kept for the player `certified`.
    pub(in crate::sat) fn new(
        formula: &'a Qbf,
        certified: Option<Quantifier>,
        clock: &'a Clock<'a>,
    ) -> Result<Self, Error> {
        let (mut search, mut level) = (Search::new(certified), 0);
        let network = &mut search.network;
        let variables = Vec::from_iter(formula.prefix.iter().map(|&(quantifier, _)| {
            level += usize::from(owner(level) != quantifier);
            network.variable(level)
        }));
        let mut signals = vec![None; variables.len()];
        let detector = Detector::new(formula.matrix(), &variables, network, &mut signals, true);
        let clauses = detector.run(clock)?;
        let matrix = network.and(clauses);
        let top = variables.first().map_or(0, |&first| network.level(first));
        search.constrain(matrix);
        search.start(top, Vec::new());
        Ok(Self { formula, clock, variables, signals, search })
    }

    pub(in crate::sat) fn run(&mut self) -> Result<Answer, Halt> {
        let winner = self.search.run(self.clock)?;
        let Search { network, levels, .. } = &self.search;
        let owners = self.formula.prefix.iter().map(|&(owner, _)| owner);
        let values = self.variables.iter().map(|&variable| self.search.value(variable));
        let mut answer = Answer::new(winner, owners.zip(values));

        let mut images = vec![None; network.len()];
        images[TRUE.place()] = Some(TRUE);
        let image = |edge, images: &mut [_], answer: &mut Answer| {
            network.fold(edge, images, |parts| answer.network.and(parts.drain(..)))
        };
        for block in self.variables.chunk_by(|&a, &b| network.level(a) == network.level(b)) {
            let mut list = DecisionList::default();
            for rule in &levels[network.level(block[0])].rules {
                let condition = image(rule.condition, &mut images, &mut answer);
                let moves =
                    Vec::from_iter(rule.moves.iter().map(|&(node, signal)| {
                        (node - 1, image(signal, &mut images, &mut answer))
                    }));
                self.clock.spend(10 * moves.len(), 0)?;
                list.push(&mut answer.network, condition, moves);
            }
            list.finish(&mut answer);
            for node in block.iter().map(|variable| variable.place()) {
                images[node] = Some(answer.functions[node - 1]);
            }
        }
        for (place, &signal) in self.signals.iter().enumerate() {
            if let Some(signal) = signal.filter(|_| self.formula.prefix[place].0 == winner) {
                answer.functions[place] = image(signal, &mut images, &mut answer);
            }
        }
        Ok(answer)
    }
}
