//! The search on a circuit, by model-based projection, after "Playing with Quantified Satisfaction".
//!
//! Each level has a SAT solver that proposes its values. When one fails, its core is a condition
//! under which that player loses. Putting the opponent's last move into the condition gives one on
//! earlier levels alone, which the loser learns to avoid. The two players are treated alike, and
//! the conditions with their moves are the winner's strategy.

mod formula;
mod substitute;

use solver_engine::Error;

use super::{
    answer::Rule,
    cdcl::SatLit,
    clock::{Clock, Halt},
    network::{Edge, Network, TRUE},
    tseitin::Encoder,
};
use crate::Quantifier;
pub(super) use formula::CircuitSearch;
use substitute::Substituter;

/// The most nodes and wires that the levels' copies of the matrix may hold together.
const MAX_COPIED_SIZE: usize = 10_000_000;

pub(super) fn owner(level: usize) -> Quantifier {
    [Quantifier::Exists, Quantifier::Forall][level % 2]
}

#[derive(Default)]
struct Level {
    /// Made on first use.
    solver: Option<Encoder>,
    /// The gates of this level, each after its inputs.
    gates: Vec<Edge>,
    /// The moves that have won here, if a strategy is wanted.
    rules: Vec<Rule>,
}

/// Level 0 is existential, even if it is empty, and the players alternate.
pub(super) struct Search {
    pub network: Network,
    /// What the existential player wants to be true.
    matrix: Edge,
    levels: Vec<Level>,
    /// The value of each node. Those of the levels before `level` are the current play.
    values: Vec<bool>,
    /// The first level that is played: 0 or 1.
    top: usize,
    level: usize,
    assumptions: Vec<Edge>,
    /// The assumptions that made the player of the top level lose.
    pub failed: Vec<Edge>,
    substituter: Substituter,
    certified: Option<Quantifier>,
}

impl Default for Search {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Search {
    pub(super) fn new(certified: Option<Quantifier>) -> Self {
        Self {
            network: Network::default(),
            matrix: TRUE,
            levels: vec![Level::default(), Level::default()],
            values: vec![true],
            top: 0,
            level: 0,
            assumptions: Vec::new(),
            failed: Vec::new(),
            substituter: Substituter::default(),
            certified,
        }
    }

    /// Makes `constraint` part of the matrix. What the existential player has learnt still holds.
    pub(super) fn constrain(&mut self, constraint: Edge) {
        self.matrix = self.network.and([self.matrix, constraint]);
        self.adopt_nodes();
        for (number, level) in self.levels.iter_mut().enumerate() {
            match (owner(number), &mut level.solver) {
                (Quantifier::Exists, Some(solver)) => solver.assert(&self.network, constraint),
                (_, solver) => *solver = None,
            }
        }
    }

    /// Starts play at level `top`, with `assumptions` on the variables up to that level.
    pub(super) fn start(&mut self, top: usize, assumptions: Vec<Edge>) {
        self.adopt_nodes();
        assumptions.iter().for_each(|edge| self.values[edge.place()] = edge.value());
        self.evaluate(0);
        (self.top, self.level, self.assumptions) = (top, top, assumptions);
        self.assumptions.retain(|&edge| self.network.level(edge) == top);
        self.failed.clear();
    }

    pub(super) fn value(&self, edge: Edge) -> bool {
        self.values[edge.place()] == edge.value()
    }

    /// Plays on until the winner is known.
    pub(super) fn run(&mut self, clock: &Clock) -> Result<Quantifier, Halt> {
        loop {
            let level = self.level;
            match self.choose(clock)? {
                None => self.level += 1,
                Some(_) if level <= self.top + 1 => return Ok(owner(level + 1)),
                Some(core) => self.learn(&core, clock)?,
            }
        }
    }

    /// Sets the values of the current level, or returns true edges under which its player loses.
    fn choose(&mut self, clock: &Clock) -> Result<Option<Vec<Edge>>, Halt> {
        let number = self.level;
        let goal = self.matrix.signed(owner(number) == Quantifier::Exists);
        if number > self.top && number > self.network.level(goal) && !self.value(goal) {
            return Ok(Some(vec![!goal]));
        }
        let Self { network, values, .. } = self;
        let solver = Self::solver(&mut self.levels, number, network, goal);
        // Cores favour the first assumptions, and a core of outer ones jumps back further.
        solver.frontier.sort_by_key(|&(edge, _)| network.level(edge));
        let against = solver.frontier.iter().filter(|(e, _)| values[e.place()] != e.value());
        let mut assumed: Vec<_> = against.map(|&(edge, lit)| (!edge, !lit)).collect();
        let given = assumed.len();
        for &edge in if number == self.top { &self.assumptions[..] } else { &[] } {
            assumed.push((edge, solver.lit(network, edge)));
        }
        let lits: Vec<SatLit> = assumed.iter().map(|&(_, lit)| lit).collect();
        clock.spend(solver.frontier.len() + solver.own.len(), 0)?;
        if solver.sat.solve(&lits, clock)? {
            solver.own.iter().for_each(|&(var, lit)| values[var.place()] = solver.sat.value(lit));
            clock.spend(self.evaluate(number), 0)?;
            return Ok(None);
        }
        let failed = |part: &[(Edge, SatLit)]| {
            part.iter().filter(|&&(_, lit)| solver.sat.failed(lit)).map(|&(edge, _)| edge).collect()
        };
        self.failed = failed(&assumed[given..]);
        Ok(Some(failed(&assumed[..given])))
    }

    /// The player of the current level has lost wherever `core` holds.
    fn learn(&mut self, core: &[Edge], clock: &Clock) -> Result<(), Error> {
        let (loser, before) = (self.level, self.network.bytes());
        let (rule, ticks) =
            self.substituter.project(&mut self.network, &self.values, core, loser - 1);
        self.adopt_nodes();
        let level = self.network.level(rule.condition).max(self.top);
        self.level = level + (loser - level) % 2;
        let goal = self.matrix.signed(owner(loser) == Quantifier::Exists);
        let solver = Self::solver(&mut self.levels, self.level, &self.network, goal);
        solver.assert(&self.network, !rule.condition);
        clock.allocate(self.network.bytes() - before);
        if self.certified == Some(owner(loser - 1)) {
            clock.allocate(rule.bytes());
            self.levels[loser - 1].rules.push(rule);
        }
        clock.spend(ticks, 0)
    }

    /// A solver sees all of the matrix, as if the later variables were its own. That keeps it from
    /// moves that lose outright, but only the last level needs it.
    fn solver<'l>(
        levels: &'l mut [Level],
        number: usize,
        network: &Network,
        goal: Edge,
    ) -> &'l mut Encoder {
        let can_afford = levels.len() * network.size() <= MAX_COPIED_SIZE;
        levels[number].solver.get_or_insert_with(|| {
            let mut solver = Encoder::new(number);
            if can_afford || number >= network.level(goal) {
                solver.assert(network, goal);
                solver.sat.exempt();
            }
            solver
        })
    }

    fn gate_value(&self, gate: Edge) -> bool {
        self.network.inputs(gate).iter().all(|&input| self.value(input))
    }

    /// Brings the gates of a level up to date, and returns the ticks that took.
    fn evaluate(&mut self, level: usize) -> usize {
        for &gate in &self.levels[level].gates {
            self.values[gate.place()] = self.gate_value(gate);
        }
        self.levels[level].gates.len()
    }

    /// Gives the nodes that are new in the network their values and levels.
    fn adopt_nodes(&mut self) {
        for node in (self.values.len()..self.network.len()).map(|place| Edge::new(place, true)) {
            let (level, is_gate) =
                (self.network.level(node), !self.network.inputs(node).is_empty());
            self.values.push(is_gate && self.gate_value(node));
            // Play ends at the latest two levels on, where the loser is to move.
            self.levels.resize_with(self.levels.len().max(level + 3), Level::default);
            self.levels[level].gates.extend(is_gate.then_some(node));
        }
    }
}
