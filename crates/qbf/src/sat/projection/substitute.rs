//! Puts a player's move into a condition.
//!
//! A move of constants answers few plays besides the current one. So where the condition compares
//! a variable with some signal, the variable follows that signal instead. Any functions would be
//! sound, and these agree with the current values, so the current play is always covered.

use std::collections::VecDeque;

use crate::sat::{
    answer::Rule,
    network::{Edge, Network, TRUE},
};

#[derive(Clone, Copy, Default)]
struct Entry {
    is_justified: bool,
    /// For a variable: the signal that it follows.
    equal: Option<Edge>,
    is_on_path: bool,
    image: Option<Edge>,
}

/// Kept between calls, so that one costs only as much as the nodes that it reaches.
#[derive(Default)]
pub(super) struct Substituter {
    entries: Vec<Entry>,
    touched: Vec<usize>,
    ticks: usize,
}

impl Substituter {
    /// A move for the variables of `level`, and the condition under which it makes all of `core`
    /// true, as the current `values` do. Also returns the ticks that it took.
    pub(super) fn project(
        &mut self,
        network: &mut Network,
        values: &[bool],
        core: &[Edge],
        level: usize,
    ) -> (Rule, usize) {
        self.entries.resize(network.len(), Entry::default());
        let (mut moves, before) = (Vec::new(), network.size());
        let equated = self.find_equations(network, values, core, level);
        for &root in equated.iter().chain(core) {
            self.substitute(network, values, root, level, &mut moves);
        }
        let parts = Vec::from_iter(core.iter().map(|&edge| self.image(edge).unwrap_or(edge)));
        let condition = network.and(parts);
        self.touched.drain(..).for_each(|place| self.entries[place] = Entry::default());
        let ticks = std::mem::take(&mut self.ticks) + 2 * (network.size() - before);
        (Rule { condition, moves }, ticks)
    }

    /// Goes down through the gates that make `core` true. Returns the variables that got a signal.
    fn find_equations(
        &mut self,
        network: &Network,
        values: &[bool],
        core: &[Edge],
        level: usize,
    ) -> Vec<Edge> {
        let is_true = |edge: Edge| values[edge.place()] == edge.value();
        let (mut pending, mut equated) = (VecDeque::from_iter(core.iter().copied()), Vec::new());
        while let Some(edge) = pending.pop_front() {
            self.ticks += 2;
            if network.level(edge) < level
                || std::mem::replace(&mut self.entries[edge.place()].is_justified, true)
            {
                continue;
            }
            self.touched.push(edge.place());
            let is_free = |&(var, _): &(Edge, Edge)| {
                network.level(var) == level
                    && network.inputs(var).is_empty()
                    && self.entries[var.place()].equal.is_none()
            };
            // Such a pair of gates is the two halves of an `xor`.
            if let &[a, b] = network.inputs(edge)
                && let Some((var, signal)) = [(b, a), (a, b)].into_iter().find(is_free)
                && network.has_gate(&[!a, !b])
            {
                let equal = signal.signed(is_true(signal) == values[var.place()]);
                self.entries[var.place()].equal = Some(equal);
                equated.push(var);
            } else if edge.value() {
                pending.extend(network.inputs(edge));
            } else {
                let mut negated = network.inputs(edge).iter().rev().map(|&input| !input);
                pending.extend(negated.find(|&input| is_true(input)));
            }
        }
        equated
    }

    fn image(&self, edge: Edge) -> Option<Edge> {
        self.entries[edge.place()].image.map(|image| image.signed(edge.value()))
    }

    /// Finds the image of `root` and of the nodes of `level` below it, depth first.
    fn substitute(
        &mut self,
        network: &mut Network,
        values: &[bool],
        root: Edge,
        level: usize,
        moves: &mut Vec<(usize, Edge)>,
    ) {
        let is_open = |this: &Self, network: &Network, edge| {
            network.level(edge) == level && this.image(edge).is_none()
        };
        let mut path = Vec::from_iter(is_open(self, network, root).then_some((root, 0)));
        let mut parts = Vec::new();
        while let Some((node, next)) = path.pop() {
            let (place, equal) = (node.place(), self.entries[node.place()].equal);
            let inputs = if equal.is_some() { equal.as_slice() } else { network.inputs(node) };
            self.entries[place].is_on_path = true;
            if let Some(at) = (next..inputs.len()).find(|&at| is_open(self, network, inputs[at])) {
                path.push((node, at + 1));
                if self.entries[inputs[at].place()].is_on_path {
                    self.break_cycle(&mut path);
                } else {
                    path.push((inputs[at], 0));
                }
                continue;
            }
            self.ticks += 4 + 2 * inputs.len();
            parts.clear();
            parts.extend(inputs.iter().map(|&input| self.image(input).unwrap_or(input)));
            let image = if parts.is_empty() {
                TRUE.signed(values[place])
            } else {
                network.and(parts.drain(..))
            };
            if network.inputs(node).is_empty() {
                moves.push((place, image));
            }
            self.entries[place].image = Some(image);
            self.touched.push(place);
        }
    }

    /// Goes back to the last variable on the path, which keeps its value after all.
    fn break_cycle(&mut self, path: &mut Vec<(Edge, usize)>) {
        while let Some((node, _)) = path.pop() {
            let entry = &mut self.entries[node.place()];
            entry.is_on_path = false;
            if entry.equal.take().is_some() {
                return path.push((node, 0));
            }
        }
    }
}
