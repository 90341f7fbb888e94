//! From a circuit to prenex conjunctive normal form.
//!
//! Where the output is monotone in a quantifier gate, the quantifier can move to the front, as its
//! dual if the gate is under an odd number of negations. So a gate with a quantifier below it is
//! encoded once for each sign under which it is used, and one with a variable of a quantifier gate
//! below it once for each scope. Every other gate is encoded once.

use game_core::Lists;
use solver_engine::TooLarge;

use super::graph::{Cone, Fault, Graph, Operator, Role, Wire};
use crate::{
    Error, HashMap, Lit, Qbf, Quantifier, Var,
    builder::Draft,
    notation::{is_name, number_of},
};

/// Copies can multiply with each nesting. This many wires are allowed beyond two for each input.
const MAX_COPIED_WIRES: usize = 2_000_000;

/// One encoding of a quantifier gate, or the prefix.
#[derive(Clone, Copy)]
struct Scope {
    id: u32,
    /// The block of its variables, counted after the prefix. Even ones are existential.
    block: u32,
}

/// A gate, the id of its scope, and whether the output rises with it.
type Use = (u32, u32, bool);

enum Task {
    /// Puts the literal of a wire on the stack of results.
    Visit { wire: Wire, scope: Scope, rises: bool, line: usize },
    /// Replaces the literals of a gate's inputs on that stack by the literal of `wire`.
    Finish { wire: Wire, key: Use },
}

pub(crate) fn encode(circuit: &Graph) -> Result<Qbf, Fault> {
    let mut taken: Vec<_> = circuit.nodes.iter().filter_map(|node| number_of(&node.name)).collect();
    taken.sort_unstable();
    let (is_numbered, bindings) =
        (vec![false; circuit.nodes.len()], vec![None; circuit.nodes.len()]);
    Encoder { cones: circuit.cones()?, taken, is_numbered, bindings, ..Encoder::default() }
        .run(circuit)
}

#[derive(Default)]
struct Encoder {
    cones: Vec<Cone>,
    draft: Draft,
    /// The numbers that are names in the file.
    taken: Vec<Var>,
    last_fresh: u32,
    /// Whether a node's own name has been given to a variable.
    is_numbered: Vec<bool>,
    /// What each variable's name means in the current scope.
    bindings: Vec<Option<Var>>,
    shadowed: Vec<Option<Var>>,
    scopes: u32,
    /// The variables of quantifier gates, with their blocks.
    moved: Vec<(u32, Var)>,
    gates: Vec<Var>,
    encoded: HashMap<Use, Lit>,
    tasks: Vec<Task>,
    results: Vec<Lit>,
}

impl Encoder {
    fn run(mut self, circuit: &Graph) -> Result<Qbf, Fault> {
        let Graph { prefix, output, output_line, inputs, .. } = circuit;
        for &(quantifier, node) in prefix {
            let var = self.new_variable(circuit, node);
            self.bindings[node as usize] = Some(var);
            self.draft.bind(quantifier, var)?;
        }
        let block = matches!(prefix.last(), Some((Quantifier::Forall, _))).into();
        let scope = Scope { id: 0, block };
        let visit = |&wire| Task::Visit { wire, scope, rises: true, line: *output_line };
        self.tasks.extend(output.items().iter().rev().map(visit));
        let mut wires = 0_usize;
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Visit { wire, scope, rises, line } => {
                    wires += self.visit(circuit, wire, scope, rises == wire.is_positive, line)?;
                    let copied = wires.saturating_sub(2 * inputs.items().len());
                    let what = "wires copied to move quantifiers to the front";
                    TooLarge::check(what, copied, MAX_COPIED_WIRES)?;
                }
                Task::Finish { wire, key } => self.finish(circuit, wire, key)?,
            }
        }
        Ok(self.into_formula(output)?)
    }

    /// Finds the literal of a wire, or queues the tasks that will. Returns how many inputs they read.
    fn visit(
        &mut self,
        circuit: &Graph,
        wire: Wire,
        mut scope: Scope,
        rises: bool,
        line: usize,
    ) -> Result<usize, Fault> {
        let node = &circuit.nodes[wire.node as usize];
        let Role::Gate { operator, .. } = node.role else {
            let var = self.bindings[wire.node as usize].ok_or_else(|| {
                Fault(Some(line), node.error("is used outside the gate that binds it").1)
            })?;
            self.results.push(var.lit(wire.is_positive));
            return Ok(0);
        };
        let Cone { has_quantifier, is_scoped } = self.cones[wire.node as usize];
        let key = (wire.node, if is_scoped { scope.id } else { 0 }, rises && has_quantifier);
        if let Some(&lit) = self.encoded.get(&key) {
            self.results.push(signed(lit, wire));
            return Ok(0);
        }
        self.tasks.push(Task::Finish { wire, key });
        let inputs = circuit.inputs(wire.node);
        let mut operands = inputs;
        if let Operator::Bind(quantifier) = operator {
            let vars;
            (vars, operands) = inputs.split_at(inputs.len() - 1);
            let is_universal = (quantifier == Quantifier::Forall) == rises;
            self.scopes += 1;
            let block = scope.block + u32::from(scope.block.is_multiple_of(2) == is_universal);
            scope = Scope { id: self.scopes, block };
            for wire in vars {
                let var = self.new_variable(circuit, wire.node);
                self.shadowed.push(self.bindings[wire.node as usize].replace(var));
                self.moved.push((block, var));
            }
        }
        let visit = |&wire| Task::Visit { wire, scope, rises, line: node.line };
        self.tasks.extend(operands.iter().rev().map(visit));
        Ok(inputs.len())
    }

    fn finish(&mut self, circuit: &Graph, wire: Wire, key: Use) -> Result<(), Error> {
        let inputs = circuit.inputs(wire.node);
        let lit = match circuit.nodes[wire.node as usize].role {
            Role::Gate { operator: Operator::Bind(_), .. } => {
                for var in inputs.iter().rev().skip(1) {
                    self.bindings[var.node as usize] = self.shadowed.pop().flatten();
                }
                self.results.remove(self.results.len() - 1)
            }
            role => {
                let is_and = matches!(role, Role::Gate { operator: Operator::And, .. });
                let gate = self.new_variable(circuit, wire.node);
                self.gates.push(gate);
                // An `or` is an `and` with every wire negated.
                let flipped = |lit: Lit| if is_and { lit } else { !lit };
                let (whole, parts) = (gate.lit(is_and), self.results.len() - inputs.len());
                let parts: Vec<_> = self.results.drain(parts..).map(flipped).collect();
                parts.iter().try_for_each(|&part| self.draft.clause([!whole, part]))?;
                self.draft.clause(parts.iter().map(|&part| !part).chain([whole]))?;
                gate.into()
            }
        };
        self.encoded.insert(key, lit);
        self.results.push(signed(lit, wire));
        Ok(())
    }

    /// The first variable for a node gets its number or its name.
    fn new_variable(&mut self, circuit: &Graph, node: u32) -> Var {
        let is_first = !std::mem::replace(&mut self.is_numbered[node as usize], true);
        let name = if is_first { &*circuit.nodes[node as usize].name } else { "" };
        number_of(name).unwrap_or_else(|| {
            self.last_fresh += 1;
            while self.taken.binary_search(&Var(self.last_fresh)).is_ok() {
                self.last_fresh += 1;
            }
            let var = Var(self.last_fresh);
            self.draft.names.extend(is_name(name).then(|| (var, name.into())));
            var
        })
    }

    fn into_formula(self, output: &Lists<Wire>) -> Result<Qbf, Error> {
        let Self { mut draft, mut moved, gates, results, .. } = self;
        draft.auxiliary = moved.len() + gates.len();
        moved.sort_by_key(|&(block, _)| block);
        for (block, var) in moved {
            draft.bind([Quantifier::Exists, Quantifier::Forall][block as usize % 2], var)?;
        }
        gates.into_iter().try_for_each(|gate| draft.bind(Quantifier::Exists, gate))?;
        let mut lits = results.into_iter();
        output.iter().try_for_each(|clause| draft.clause(lits.by_ref().take(clause.len())))?;
        draft.finish()
    }
}

fn signed(lit: Lit, wire: Wire) -> Lit {
    if wire.is_positive { lit } else { !lit }
}
