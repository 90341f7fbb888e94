//! Circuits: the builder, and the way to clauses that it shares with the QCIR reader.

mod encode;
mod graph;

use solver_engine::TooLarge;

use crate::{Error, HashMap, Qbf, Quantifier, notation::is_identifier};
pub(crate) use encode::encode;
pub use graph::Wire;
pub(crate) use graph::{Graph, Node, Operator, Role};

/// An input becomes three literals.
pub(crate) const MAX_INPUTS: usize = Qbf::MAX_LITERALS / 4;

/// Builds a [`Qbf`] from gates and quantifiers, which may stand anywhere. The first fault is
/// reported by [`Circuit::build`].
///
/// # Examples
///
/// ```
/// let mut circuit = qbf::Circuit::new();
/// let [x, y] = ["x", "y"].map(|name| circuit.variable(name));
/// let differ = circuit.xor(x, y);
/// let answered = circuit.exists([y], differ);
/// let always = circuit.forall([x], answered);
/// assert_eq!(circuit.build(always)?.infix().to_string(), "∀x ∃y (x ∨ y) ∧ (¬x ∨ ¬y)");
/// # Ok::<(), qbf::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Circuit {
    graph: Graph<'static>,
    variables: HashMap<String, Wire>,
    fault: Option<Error>,
}

impl Circuit {
    /// A circuit without variables or gates.
    pub fn new() -> Self {
        Self::default()
    }

    /// The variable of this name, which spells its moves. A name that is a number is that [`Var`].
    /// It holds no white space and none of `(),;=#-`.
    ///
    /// [`Var`]: crate::Var
    pub fn variable(&mut self, name: &str) -> Wire {
        if let Some(&known) = self.variables.get(name) {
            return known;
        } else if !is_identifier(name) {
            self.fault.get_or_insert(Error::Name(name.into(), "is no name for a variable"));
        }
        let wire = self.node(name, Role::Variable { in_prefix: false, in_gate: false });
        self.variables.insert(name.into(), wire);
        wire
    }

    /// Always `value`.
    pub fn constant(&mut self, value: bool) -> Wire {
        if value { self.and([]) } else { self.or([]) }
    }

    /// Whether all `inputs` are true.
    pub fn and(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        self.gate(Operator::And, inputs)
    }

    /// Whether one of the `inputs` is true.
    pub fn or(&mut self, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        self.gate(Operator::Or, inputs)
    }

    /// Whether `conclusion` is true if `premise` is.
    pub fn implies(&mut self, premise: Wire, conclusion: Wire) -> Wire {
        self.or([!premise, conclusion])
    }

    /// Whether `a` and `b` differ.
    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        self.ite(!a, b, !b)
    }

    /// Whether `a` and `b` agree.
    pub fn iff(&mut self, a: Wire, b: Wire) -> Wire {
        self.ite(a, b, !b)
    }

    /// `then` if `condition` is true, and else `otherwise`.
    pub fn ite(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        let halves = [self.implies(condition, then), self.implies(!condition, otherwise)];
        self.and(halves)
    }

    /// Whether `body` is true for some values of `variables`.
    pub fn exists(&mut self, variables: impl IntoIterator<Item = Wire>, body: Wire) -> Wire {
        self.bind(Quantifier::Exists, variables, body)
    }

    /// Whether `body` is true for all values of `variables`.
    pub fn forall(&mut self, variables: impl IntoIterator<Item = Wire>, body: Wire) -> Wire {
        self.bind(Quantifier::Forall, variables, body)
    }

    /// `body` with `variables` bound by `quantifier`.
    pub fn bind(
        &mut self,
        quantifier: Quantifier,
        variables: impl IntoIterator<Item = Wire>,
        body: Wire,
    ) -> Wire {
        let (variables, mut seen) = (Vec::from_iter(variables), HashMap::default());
        for &wire in &variables {
            let Some(Node { name, .. }) = self.graph.nodes.get(wire.node as usize) else {
                continue;
            };
            if !wire.is_positive || name.is_empty() {
                let name = if name.is_empty() { "a gate".into() } else { format!("-{name}") };
                self.fault.get_or_insert(Error::Name(name, "cannot be bound: it is no variable"));
            } else if seen.insert(wire, ()).is_some() {
                self.fault.get_or_insert(Error::Name(name.to_string(), "is bound twice"));
            }
        }
        self.gate(Operator::Bind(quantifier), variables.into_iter().chain([body]))
    }

    fn gate(&mut self, operator: Operator, inputs: impl IntoIterator<Item = Wire>) -> Wire {
        let row = self.graph.inputs.len();
        if self.fault.is_none() {
            self.graph.inputs.push(inputs.into_iter().take(MAX_INPUTS + 1));
            self.check(self.graph.inputs[row].iter().map(|wire| wire.node).max());
        }
        self.node("", Role::Gate { operator, row: row as u32 })
    }

    fn node(&mut self, name: &str, role: Role) -> Wire {
        let wire = Wire { node: self.graph.nodes.len() as u32, is_positive: true };
        if self.fault.is_none() {
            self.graph.nodes.push(Node { name: name.to_owned().into(), line: 0, role });
            self.check(None);
        }
        wire
    }

    /// Notes a fault if the circuit is too large, or has no node `used`.
    fn check(&mut self, used: Option<u32>) {
        let Graph { nodes, inputs, .. } = &self.graph;
        let size = TooLarge::check("variables and gates", nodes.len(), Qbf::MAX_GATES)
            .and(TooLarge::check("gate inputs", inputs.items().len(), MAX_INPUTS));
        let foreign = used.filter(|&node| node as usize >= nodes.len()).map(|_| Error::ForeignWire);
        self.fault = self.fault.take().or(foreign).or(size.err().map(Into::into));
    }

    /// The first fault so far, if there is one.
    pub(crate) fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// The formula that says that `output` is true. The quantifiers move to the front. A conjunction
    /// of clauses below them stays just that, and any other gate becomes an innermost variable.
    ///
    /// # Errors
    ///
    /// If a name or a wire was misused, a variable has no quantifier, or the formula is too large.
    pub fn build(mut self, output: Wire) -> Result<Qbf, Error> {
        self.check(Some(output.node));
        let mut graph = self.fault.map_or(Ok(self.graph), Err)?;
        let matrix = graph.take_prefix(output);
        graph.set_output(matrix);
        encode(&graph).map_err(|fault| fault.1)
    }
}

impl Graph<'_> {
    /// Makes the quantifiers at the top of `wire` the prefix, and returns what is below them.
    fn take_prefix(&mut self, mut wire: Wire) -> Wire {
        let (mut is_bound, mut is_taken) =
            (vec![false; self.nodes.len()], vec![false; self.nodes.len()]);
        while let Some((quantifier, variables, body)) = self.binder(wire.node)
            && !variables.iter().any(|variable| is_bound[variable.node as usize])
        {
            let quantifier = if wire.is_positive { quantifier } else { quantifier.dual() };
            let block = Vec::from_iter(variables.iter().map(|v| (quantifier, v.node)));
            block.iter().for_each(|&(_, node)| is_bound[node as usize] = true);
            self.prefix.extend(block);
            is_taken[wire.node as usize] = true;
            wire = body.signed(wire.is_positive);
        }
        let inner = (0..self.nodes.len() as u32).filter(|&gate| !is_taken[gate as usize]);
        let inner = inner.filter_map(|gate| self.binder(gate)).flat_map(|binder| binder.1);
        for Wire { node, .. } in Vec::from_iter(inner.copied()) {
            let in_prefix = is_bound[node as usize];
            self.nodes[node as usize].role = Role::Variable { in_prefix, in_gate: true };
        }
        wire
    }

    fn binder(&self, node: u32) -> Option<(Quantifier, &[Wire], Wire)> {
        let Role::Gate { operator: Operator::Bind(quantifier), .. } =
            self.nodes[node as usize].role
        else {
            return None;
        };
        self.inputs(node).split_last().map(|(&body, variables)| (quantifier, variables, body))
    }

    /// Reads `matrix` as a conjunction of disjunctions, as far as no gate is shared.
    fn set_output(&mut self, matrix: Wire) {
        let mut uses = vec![0_u32; self.nodes.len()];
        self.inputs.items().iter().for_each(|wire| uses[wire.node as usize] += 1);
        let conjuncts = |root: Wire| {
            let (mut pending, mut found) = (vec![root], Vec::new());
            while let Some(wire) = pending.pop() {
                let (inputs, is_and) = (self.inputs(wire.node), wire.is_positive);
                let wanted = if is_and { Operator::And } else { Operator::Or };
                match self.nodes[wire.node as usize].role {
                    Role::Gate { operator, .. }
                        if operator == wanted && uses[wire.node as usize] <= 1 =>
                    {
                        pending.extend(inputs.iter().rev().map(|input| input.signed(is_and)));
                    }
                    _ => found.push(wire),
                }
            }
            found
        };
        let mut output = game_core::Lists::default();
        for clause in conjuncts(matrix) {
            output.push(conjuncts(!clause).into_iter().map(|wire| !wire));
        }
        self.output = output;
    }
}
