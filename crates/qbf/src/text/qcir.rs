//! QCIR-G14: quantified circuits, prenex or not, with their gates in any order.

use game_core::Lists;
use solver_engine::{
    TooLarge,
    text::{ParseError, check_comment, numbered_lines, quote},
};

use super::Reading;
use crate::{
    HashMap, Qbf, Quantifier,
    circuit::{Graph, MAX_INPUTS, Node, Operator, Role, Wire, encode},
    notation::{is_identifier, is_in_identifier},
};

type Cause = Box<dyn std::error::Error>;

impl Reading {
    /// Reads QCIR. Quantifier gates move into the prefix, and each other gate that the output
    /// reaches becomes an innermost existential variable. A name that is a number stays that
    /// number; for other names see [`Qbf::name`].
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, a name is undefined or defined twice, or the gates
    /// form a cycle.
    pub fn from_qcir(text: &str) -> Result<Self, ParseError> {
        Ok(Self { formula: encode(&parse(text)?)?, warnings: Vec::new() })
    }
}

fn parse(text: &str) -> Result<Graph<'_>, ParseError> {
    let mut parser = Parser::default();
    for (number, line) in numbered_lines(text) {
        check_comment(number, line, is_in_identifier)?;
        let statement = line.split_once('#').map_or(line, |(code, _)| code).trim();
        if !statement.is_empty() {
            parser.line = number;
            parser.statement(statement).map_err(|cause| ParseError::at(number, cause))?;
        }
    }
    let Parser { nodes, inputs, mut free, bound, output, .. } = parser;
    let (wire, output_line) =
        output.ok_or_else(|| ParseError::new("the circuit has no `output(…)` line"))?;
    free.extend(bound);
    let mut output = Lists::default();
    output.push([wire]);
    Ok(Graph { nodes, inputs, prefix: free, output, output_line })
}

#[derive(Default)]
struct Parser<'t> {
    line: usize,
    ids: HashMap<&'t str, u32>,
    nodes: Vec<Node<'t>>,
    /// The statement that defines each node, if it is a named gate.
    definitions: Vec<&'t str>,
    inputs: Lists<Wire>,
    free: Vec<(Quantifier, u32)>,
    bound: Vec<(Quantifier, u32)>,
    output: Option<(Wire, usize)>,
}

impl<'t> Parser<'t> {
    fn statement(&mut self, text: &'t str) -> Result<(), Cause> {
        let (head, rest) = text.split_once('(').ok_or_else(|| unexpected(text))?;
        let body = (rest.strip_suffix(')'))
            .ok_or_else(|| format!("{} does not end in `)`; is it cut off?", quote(text)))?;
        let (name, keyword) = head.split_once('=').map_or((None, head), |(n, k)| (Some(n), k));
        let is = |word| keyword.trim().eq_ignore_ascii_case(word);
        let quantifier = [("exists", Quantifier::Exists), ("forall", Quantifier::Forall)]
            .into_iter()
            .find_map(|(word, quantifier)| is(word).then_some(quantifier));

        let Some(name) = name else {
            return match quantifier {
                None if is("output") => self.set_output(body),
                None if !is("free") => Err(unexpected(text)),
                _ => self.block(quantifier, body),
            };
        };
        let gate = self.node(name.trim())?;
        // Some generators write a shared gate once for each use.
        let earlier = std::mem::replace(&mut self.definitions[gate as usize], text);
        if earlier.split_whitespace().eq(text.split_whitespace()) {
            return Ok(());
        }
        let (operator, inputs) = match quantifier {
            Some(quantifier) => (Operator::Bind(quantifier), self.binder(body)?),
            None if is("and") => (Operator::And, self.wires(body)?),
            None if is("or") => (Operator::Or, self.wires(body)?),
            None if is("xor") => {
                let [a, b] = self.exactly(body, "`xor` takes two inputs")?;
                (Operator::Or, self.choice(a, !b, b)?)
            }
            None if is("ite") => {
                let [condition, then, otherwise] =
                    self.exactly(body, "`ite` takes three inputs")?;
                (Operator::Or, self.choice(condition, then, otherwise)?)
            }
            None => {
                let found = quote(keyword.trim());
                return Err(format!("{found} is not and, or, xor, ite, exists or forall").into());
            }
        };
        self.define(gate, operator, inputs)
    }

    fn set_output(&mut self, body: &'t str) -> Result<(), Cause> {
        let [wire] = self.exactly(body, "`output` takes one literal")?;
        match self.output.replace((wire, self.line)) {
            Some((_, line)) => Err(format!("there is already an output, on line {line}").into()),
            None => Ok(()),
        }
    }

    /// A line of the prefix; `None` for `free`.
    fn block(&mut self, quantifier: Option<Quantifier>, body: &'t str) -> Result<(), Cause> {
        for wire in self.wires(body)? {
            self.declare(wire, true)?;
            match quantifier {
                Some(quantifier) => self.bound.push((quantifier, wire.node)),
                None => self.free.push((Quantifier::Exists, wire.node)),
            }
        }
        Ok(())
    }

    /// The inputs of a quantifier gate. Different gates may bind one name.
    fn binder(&mut self, body: &'t str) -> Result<Vec<Wire>, Cause> {
        const SHAPE: &str = "a quantifier gate takes variables, `;` and one literal";
        let (vars, body) = body.split_once(';').ok_or(SHAPE)?;
        let mut inputs = self.wires(vars)?;
        inputs.iter().try_for_each(|&wire| self.declare(wire, false))?;
        inputs.sort_by_key(|wire| wire.node);
        if let Some(pair) = inputs.windows(2).find(|pair| pair[0].node == pair[1].node) {
            return Err(bound_twice(&self.nodes[pair[0].node as usize]));
        }
        inputs.extend(self.exactly::<1>(body, SHAPE)?);
        Ok(inputs)
    }

    /// The two halves of "if `condition` then `then` else `otherwise`".
    fn choice(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Result<Vec<Wire>, Cause> {
        let half = |inputs| {
            let node = self.new_node("")?;
            self.define(node, Operator::And, inputs)?;
            Ok(Wire { node, is_positive: true })
        };
        [vec![condition, then], vec![!condition, otherwise]].into_iter().map(half).collect()
    }

    fn declare(&mut self, wire: Wire, is_prefix: bool) -> Result<(), Cause> {
        let node = &mut self.nodes[wire.node as usize];
        let (in_prefix, in_gate) = match node.role {
            _ if !wire.is_positive => return Err("a quantifier cannot bind a negation".into()),
            Role::Gate { .. } => return Err(gate_and_variable(node)),
            Role::Variable { in_prefix: true, .. } if is_prefix => return Err(bound_twice(node)),
            Role::Variable { in_prefix, in_gate } => (in_prefix, in_gate),
            Role::Undefined => (false, false),
        };
        node.role =
            Role::Variable { in_prefix: in_prefix || is_prefix, in_gate: in_gate || !is_prefix };
        node.line = self.line;
        Ok(())
    }

    fn define(&mut self, gate: u32, operator: Operator, inputs: Vec<Wire>) -> Result<(), Cause> {
        let node = &mut self.nodes[gate as usize];
        match node.role {
            Role::Undefined => node.role = Role::Gate { operator, row: self.inputs.len() as u32 },
            Role::Variable { .. } => return Err(gate_and_variable(node)),
            Role::Gate { .. } => {
                let (name, line) = (quote(&node.name), node.line);
                return Err(format!("{name} is defined differently on line {line}").into());
            }
        }
        node.line = self.line;
        self.inputs.push(inputs);
        Ok(())
    }

    fn exactly<const N: usize>(&mut self, list: &'t str, rule: &str) -> Result<[Wire; N], Cause> {
        self.wires(list)?.try_into().map_err(|_| rule.into())
    }

    fn wires(&mut self, list: &'t str) -> Result<Vec<Wire>, Cause> {
        let mut wires = Vec::new();
        for word in list.split(',').map(str::trim).filter(|_| !list.trim().is_empty()) {
            let count = self.inputs.items().len() + wires.len();
            TooLarge::check("gate inputs", count, MAX_INPUTS)?;
            let negated = word.strip_prefix('-').map(str::trim_start);
            let node = self.node(negated.unwrap_or(word))?;
            wires.push(Wire { node, is_positive: negated.is_none() });
        }
        Ok(wires)
    }

    fn node(&mut self, name: &'t str) -> Result<u32, Cause> {
        if let Some(&known) = self.ids.get(name) {
            return Ok(known);
        }
        if !is_identifier(name) {
            return Err(format!("expected one name, found {}", quote(name)).into());
        }
        let id = self.new_node(name)?;
        self.ids.insert(name, id);
        Ok(id)
    }

    fn new_node(&mut self, name: &'t str) -> Result<u32, Cause> {
        let what = "variables and gates (`xor` and `ite` count as three)";
        TooLarge::check(what, self.nodes.len() + 1, Qbf::MAX_GATES)?;
        self.nodes.push(Node { name: name.into(), line: self.line, role: Role::Undefined });
        self.definitions.push("");
        Ok(self.nodes.len() as u32 - 1)
    }
}

fn unexpected(text: &str) -> Cause {
    format!(
        "expected a QCIR quantifier, output or gate, found {}; \
         is this a title without `#` before it, or another game's file?",
        quote(text)
    )
    .into()
}

fn bound_twice(node: &Node) -> Cause {
    format!("variable {} is bound twice", quote(&node.name)).into()
}

fn gate_and_variable(node: &Node) -> Cause {
    format!("{} is both a gate and a variable; see line {}", quote(&node.name), node.line).into()
}
