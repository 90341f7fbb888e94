//! Functions as a player of the formula game.

use solver_engine::{Error, Strategy};

use super::{Functions, Signal};
use crate::{HashMap, Lit, Position, Qbf, Var};

/// Plays by [`Functions`], with no search. A whole game evaluates each gate at most once.
#[derive(Clone, Debug)]
pub struct Follower<'a> {
    formula: &'a Qbf,
    functions: &'a Functions,
    inputs: HashMap<Var, usize>,
    outputs: HashMap<Var, Signal>,
    /// The value of each node, once it is known.
    values: Vec<Option<bool>>,
}

impl Functions {
    /// A [`Strategy`] for the game of `formula`. If they [check](Self::check), it wins every game as
    /// their [player](Self::player). It sets a variable that has no function to false.
    pub fn strategy<'a>(&'a self, formula: &'a Qbf) -> Follower<'a> {
        Follower {
            formula,
            functions: self,
            inputs: self.inputs.iter().copied().zip(1..).collect(),
            outputs: self.outputs.iter().copied().collect(),
            values: vec![None; 1 + self.inputs.len() + self.gates.len()],
        }
    }
}

impl Follower<'_> {
    fn value(&self, signal: Signal) -> Option<bool> {
        self.values[signal.place()].map(|value| value == signal.value())
    }

    fn evaluate(&mut self, root: Signal) -> bool {
        let Functions { inputs, gates, .. } = self.functions;
        let mut path = vec![root];
        while let Some(node) = path.pop() {
            let gate = node.place().checked_sub(1 + inputs.len()).map(|gate| gates[gate]);
            match gate.iter().flatten().find(|&&input| self.value(input).is_none()) {
                Some(&open) => path.extend([node, open]),
                None => {
                    let is_true = |gate: [_; 2]| gate.map(|i| self.value(i)) == [Some(true); 2];
                    let value = gate.is_some_and(is_true);
                    self.values[node.place()].get_or_insert(value);
                }
            }
        }
        self.value(root) == Some(true)
    }
}

impl Strategy<Qbf> for Follower<'_> {
    fn choose(&mut self, position: &Position) -> Result<Lit, Error> {
        let &(_, var) = self.formula.prefix.get(position.assigned()).ok_or(Error::GameOver)?;
        let function = self.outputs.get(&var).copied();
        Ok(var.lit(function.is_some_and(|function| self.evaluate(function))))
    }

    fn observe(&mut self, _: &Position, lit: Lit) {
        if let Some(&node) = self.inputs.get(&lit.var()) {
            self.values[node] = Some(lit.is_positive());
        }
    }

    fn restart(&mut self) {
        self.values.fill(None);
    }
}
