//! A circuit as its file gives it.

use std::ops::Not;

use game_core::Lists;
use solver_engine::text::{ParseError, quote};

use crate::Quantifier;

/// A node, perhaps negated.
#[derive(Clone, Copy)]
pub(super) struct Wire {
    pub node: u32,
    pub is_positive: bool,
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_positive: !self.is_positive, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    And,
    Or,
    /// Its last input is its body, and the others are the variables that it binds.
    Bind(Quantifier),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Undefined,
    Variable { in_prefix: bool, in_gate: bool },
    Gate { operator: Operator, row: u32 },
}

pub(super) struct Node<'t> {
    /// Empty for the gates that `xor` and `ite` are made of.
    pub name: &'t str,
    /// Where it is defined, or else first used.
    pub line: usize,
    pub role: Role,
}

impl Node<'_> {
    pub(super) fn error(&self, cause: &str) -> ParseError {
        ParseError::at(self.line, format_args!("{} {cause}", quote(self.name)))
    }
}

/// What lies at or below a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Cone {
    pub has_quantifier: bool,
    /// Whether it has a variable that some gate binds.
    pub is_scoped: bool,
}

pub(super) struct Circuit<'t> {
    pub nodes: Vec<Node<'t>>,
    pub inputs: Lists<Wire>,
    pub prefix: Vec<(Quantifier, u32)>,
    pub output: Wire,
    pub output_line: usize,
}

impl Circuit<'_> {
    pub(super) fn inputs(&self, node: u32) -> &[Wire] {
        match self.nodes[node as usize].role {
            Role::Gate { row, .. } => &self.inputs[row as usize],
            _ => &[],
        }
    }

    /// The cone of every node, or the first undefined name or cycle.
    pub(super) fn cones(&self) -> Result<Vec<Cone>, ParseError> {
        let mut cones = vec![None; self.nodes.len()];
        let mut is_entered = vec![false; self.nodes.len()];
        for root in 0..self.nodes.len() as u32 {
            let mut path = vec![(root, 0)];
            while let Some((node, next)) = path.pop().filter(|_| cones[root as usize].is_none()) {
                is_entered[node as usize] = true;
                let Some(input) = self.inputs(node).get(next) else {
                    cones[node as usize] = Some(self.cone(node, &cones)?);
                    continue;
                };
                path.push((node, next + 1));
                if !is_entered[input.node as usize] {
                    path.push((input.node, 0));
                } else if cones[input.node as usize].is_none() {
                    let mut cycle = path.iter().rev().map(|&(node, _)| &self.nodes[node as usize]);
                    let gate = cycle.find(|gate| !gate.name.is_empty());
                    let gate = gate.unwrap_or(&self.nodes[node as usize]);
                    return Err(gate.error("depends on itself: the gates form a cycle"));
                }
            }
        }
        Ok(cones.into_iter().flatten().collect())
    }

    fn cone(&self, node: u32, cones: &[Option<Cone>]) -> Result<Cone, ParseError> {
        let below = || self.inputs(node).iter().filter_map(|wire| cones[wire.node as usize]);
        let node = &self.nodes[node as usize];
        match node.role {
            Role::Undefined => Err(node.error("is undefined: no gate or quantifier has this name")),
            Role::Variable { in_gate, .. } => {
                Ok(Cone { has_quantifier: false, is_scoped: in_gate })
            }
            Role::Gate { operator, .. } => Ok(Cone {
                has_quantifier: matches!(operator, Operator::Bind(_))
                    || below().any(|cone| cone.has_quantifier),
                is_scoped: below().any(|cone| cone.is_scoped),
            }),
        }
    }
}
