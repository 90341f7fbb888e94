//! What a search finds: the winner, and a function for each of that player's variables.

use super::network::{Edge, FALSE, Network, TRUE};
use crate::{HashMap, Quantifier, matrix::Code};

/// A move, and when to make it.
pub(super) struct Rule {
    pub condition: Edge,
    /// Variables with their signals. The others do not matter.
    pub moves: Vec<(usize, Edge)>,
}

impl Rule {
    pub(super) fn bytes(&self) -> isize {
        (size_of::<Self>() + size_of_val(&self.moves[..])) as isize
    }
}

/// Unless the whole strategy was asked for, only the outermost block's functions mean anything.
pub(super) struct Answer {
    pub winner: Quantifier,
    /// Its first nodes, after the constant, are the variables in the order of the prefix.
    pub network: Network,
    /// For each place: a function of the loser's variables, or else that variable itself.
    pub functions: Vec<Edge>,
}

impl Answer {
    /// The winner gives each of its `variables` one value, whatever the loser does.
    pub(super) fn new(
        winner: Quantifier,
        variables: impl Iterator<Item = (Quantifier, bool)>,
    ) -> Self {
        let mut network = Network::default();
        let functions = Vec::from_iter(variables.map(|(owner, value)| {
            let variable = network.variable(0);
            if owner == winner { TRUE.signed(value) } else { variable }
        }));
        Self { winner, network, functions }
    }

    /// Where one of `codes` is true.
    pub(super) fn clause(&mut self, codes: &[Code]) -> Edge {
        self.network.or(codes.iter().map(|code| self.functions[code.place()].signed(code.value())))
    }
}

/// Builds the functions of one block from rules, of which the first that applies is followed.
///
/// A variable has the same signal in long runs of rules. One gate says that the rule to follow is in
/// a run, so the functions grow only with the number of changes.
#[derive(Default)]
pub(super) struct DecisionList {
    /// Where one of the rules so far applies.
    is_decided: Option<Edge>,
    runs: Vec<Runs>,
    index: HashMap<usize, usize>,
}

struct Runs {
    place: usize,
    /// Where the variable is true by an earlier run.
    terms: Vec<Edge>,
    /// The signal of the latest run, and where a rule before that run applies.
    signal: Edge,
    before: Edge,
}

impl DecisionList {
    pub(super) fn push(
        &mut self,
        network: &mut Network,
        condition: Edge,
        moves: impl IntoIterator<Item = (usize, Edge)>,
    ) {
        let so_far = self.is_decided.unwrap_or(FALSE);
        for (place, signal) in moves {
            let at = *self.index.entry(place).or_insert_with(|| {
                self.runs.push(Runs { place, terms: Vec::new(), signal, before: FALSE });
                self.runs.len() - 1
            });
            let runs = &mut self.runs[at];
            if runs.signal != signal {
                runs.terms.push(network.and([!runs.before, so_far, runs.signal]));
                (runs.signal, runs.before) = (signal, so_far);
            }
        }
        self.is_decided = Some(network.or([so_far, condition]));
    }

    /// Sets the functions of the variables that the rules mention.
    pub(super) fn finish(self, answer: &mut Answer) {
        for Runs { place, mut terms, signal, before } in self.runs {
            terms.push(answer.network.and([!before, signal]));
            answer.functions[place] = answer.network.or(terms);
        }
    }
}
