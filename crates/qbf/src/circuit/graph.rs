//! A circuit as its file or its builder gives it.

use std::{borrow::Cow, ops::Not};

use game_core::Lists;
use solver_engine::text::ParseError;

use crate::{Error, Quantifier};

/// A variable or a gate of a [`Circuit`](crate::Circuit). `!` negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wire {
    pub(crate) node: u32,
    pub(crate) is_positive: bool,
}

impl Wire {
    /// Itself if `keep`, or else its negation.
    pub(crate) fn signed(self, keep: bool) -> Self {
        if keep { self } else { !self }
    }
}

/// Why a circuit is no formula, and on which line of its file if it has one.
pub(crate) struct Fault(pub Option<usize>, pub Error);

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(None, error.into())
    }
}

impl From<Fault> for ParseError {
    fn from(Fault(line, error): Fault) -> Self {
        line.map_or_else(|| Self::new(&error), |line| Self::at(line, &error))
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self { is_positive: !self.is_positive, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    And,
    Or,
    /// Its last input is its body, and the others are the variables that it binds.
    Bind(Quantifier),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Undefined,
    Variable { in_prefix: bool, in_gate: bool },
    Gate { operator: Operator, row: u32 },
}

#[derive(Clone, Debug)]
pub(crate) struct Node<'t> {
    /// Empty for a gate that has none.
    pub name: Cow<'t, str>,
    /// Where it is defined, or else first used.
    pub line: usize,
    pub role: Role,
}

impl Node<'_> {
    pub(crate) fn error(&self, cause: &'static str) -> Fault {
        Fault(Some(self.line), Error::Name(self.name.to_string(), cause))
    }
}

/// What lies at or below a node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cone {
    pub has_quantifier: bool,
    /// Whether it has a variable that some gate binds.
    pub is_scoped: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph<'t> {
    pub nodes: Vec<Node<'t>>,
    pub inputs: Lists<Wire>,
    pub prefix: Vec<(Quantifier, u32)>,
    /// The clauses that must hold.
    pub output: Lists<Wire>,
    pub output_line: usize,
}

impl Graph<'_> {
    pub(crate) fn inputs(&self, node: u32) -> &[Wire] {
        match self.nodes[node as usize].role {
            Role::Gate { row, .. } => &self.inputs[row as usize],
            _ => &[],
        }
    }

    /// The cone of every node, or the first undefined name or cycle.
    pub(crate) fn cones(&self) -> Result<Vec<Cone>, Fault> {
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

    fn cone(&self, node: u32, cones: &[Option<Cone>]) -> Result<Cone, Fault> {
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
