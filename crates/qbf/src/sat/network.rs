//! A network of `and` gates with negated edges, in which no gate is built twice.
//!
//! Each variable has a level, and a gate has the greatest level of its inputs. The inputs of lower
//! levels are gathered in a gate of their own, so that one edge says all that a later level needs
//! to know about them.

use std::hash::BuildHasher;

use game_core::Lists;

use crate::{HashMap, matrix::Signed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum InNetwork {}

/// A node or its negation. A gate's place is greater than those of its inputs.
pub(super) type Edge = Signed<InNetwork>;

pub(super) const TRUE: Edge = Edge::new(0, true);
pub(super) const FALSE: Edge = Edge::new(0, false);

pub(super) struct Network {
    /// Empty for the constant and the variables.
    inputs: Lists<Edge>,
    levels: Vec<u32>,
    /// The gates by the hash of their inputs. One whose hash is taken is just not shared.
    gates: HashMap<u64, u32>,
    scratch: Vec<Edge>,
}

impl Default for Network {
    fn default() -> Self {
        let mut inputs = Lists::default();
        inputs.end_list();
        Self { inputs, levels: vec![0], gates: HashMap::default(), scratch: Vec::new() }
    }
}

impl Network {
    pub(super) fn len(&self) -> usize {
        self.levels.len()
    }

    /// The number of nodes and wires.
    pub(super) fn size(&self) -> usize {
        self.len() + self.inputs.items().len()
    }

    pub(super) fn bytes(&self) -> isize {
        (48 * self.len() + 6 * self.inputs.items().len()) as isize
    }

    pub(super) fn inputs(&self, edge: Edge) -> &[Edge] {
        &self.inputs[edge.place()]
    }

    pub(super) fn level(&self, edge: Edge) -> usize {
        self.levels[edge.place()] as usize
    }

    pub(super) fn variable(&mut self, level: usize) -> Edge {
        self.node(&[], level)
    }

    fn node(&mut self, inputs: &[Edge], level: usize) -> Edge {
        self.inputs.push(inputs.iter().copied());
        self.levels.push(level as u32);
        Edge::new(self.len() - 1, true)
    }

    pub(super) fn and(&mut self, inputs: impl IntoIterator<Item = Edge>) -> Edge {
        let mut all = std::mem::take(&mut self.scratch);
        all.clear();
        all.extend(inputs.into_iter().filter(|&input| input != TRUE));
        all.sort_unstable_by_key(|&input| (self.level(input), input));
        all.dedup();
        let is_false = all.first() == Some(&FALSE) || all.windows(2).any(|two| two[0] == !two[1]);
        let (mut result, mut start) = (if is_false { FALSE } else { TRUE }, 0);
        for end in if is_false { 0..0 } else { 0..all.len() } {
            let level = self.level(all[end]);
            if all.get(end + 1).is_none_or(|&next| self.level(next) > level) {
                result = if start == end { all[end] } else { self.gate(&all[start..=end], level) };
                (all[end], start) = (result, end);
            }
        }
        self.scratch = all;
        result
    }

    pub(super) fn or(&mut self, inputs: impl IntoIterator<Item = Edge>) -> Edge {
        !self.and(inputs.into_iter().map(|input| !input))
    }

    fn gate(&mut self, inputs: &[Edge], level: usize) -> Edge {
        let (hash, new) = (self.gates.hasher().hash_one(inputs), self.len());
        match *self.gates.entry(hash).or_insert(new as u32) as usize {
            old if old != new && &self.inputs[old] == inputs => Edge::new(old, true),
            _ => self.node(inputs, level),
        }
    }

    /// Whether there is a gate with just these inputs, in this order.
    pub(super) fn has_gate(&self, inputs: &[Edge]) -> bool {
        let found = self.gates.get(&self.gates.hasher().hash_one(inputs));
        found.is_some_and(|&gate| &self.inputs[gate as usize] == inputs)
    }

    /// The value of `root`, given those that `known` has and a way to `join` a gate's inputs. Every
    /// gate on the way is added to `known`, which must have the variables below them.
    pub(super) fn fold<K: Copy>(
        &self,
        root: Edge,
        known: &mut [Option<Signed<K>>],
        mut join: impl FnMut(&mut Vec<Signed<K>>) -> Signed<K>,
    ) -> Signed<K> {
        let (mut pending, mut parts) = (vec![root], Vec::new());
        loop {
            if let Some(value) = known[root.place()] {
                return value.signed(root.value());
            }
            let (top, before) = (pending[pending.len() - 1], pending.len());
            if known[top.place()].is_none() {
                parts.clear();
                for &input in self.inputs(top) {
                    match known[input.place()] {
                        Some(value) => parts.push(value.signed(input.value())),
                        None => pending.push(input),
                    }
                }
                if pending.len() > before {
                    continue;
                }
                known[top.place()] = Some(join(&mut parts));
            }
            pending.pop();
        }
    }
}
