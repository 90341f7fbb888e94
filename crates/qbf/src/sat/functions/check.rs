//! The checker. It shares only the SAT solver and the way to give it a circuit with the searches.

use solver_engine::{Budget, Error, Player};

use super::{Functions, Signal};
use crate::{
    Lit, Qbf, Quantifier, Var,
    sat::{
        clock::{Halt, Limits},
        network::{Edge, FALSE, Network},
        tseitin::Encoder,
    },
};

/// A message shows only so many moves of a lost game.
const MAX_SHOWN: usize = 20;

/// Why [`Functions`] prove nothing about a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// An input is not one of the loser's variables.
    #[error("variable {0} is an input, but it is not one of the loser's")]
    WrongInput(Var),
    /// There is a function for a variable that is not the winner's.
    #[error("variable {0} has a function, but it is not one of the winner's")]
    WrongOutput(Var),
    /// The function of the first variable reads the second, which is set later.
    #[error("the function of variable {0} reads variable {1}, which is set later")]
    LooksAhead(Var, Var),
    /// The opponent wins with these moves.
    #[error("the functions lose{}", against(.0))]
    Loses(Vec<Lit>),
    /// The budget ran out, so the functions may be right or wrong.
    #[error(transparent)]
    Unfinished(#[from] Error),
}

fn against(moves: &[Lit]) -> String {
    let shown: String = moves.iter().take(MAX_SHOWN).map(|lit| format!(" {lit}")).collect();
    let more = if moves.len() > MAX_SHOWN { " …" } else { "" };
    if moves.is_empty() { shown } else { format!(" against{shown}{more}") }
}

impl Functions {
    /// Checks that they win `formula`, and returns the player who wins by them. Nothing in them is
    /// trusted. A variable of that player that has no function is taken to be false.
    ///
    /// # Errors
    ///
    /// If they are no winning strategy, or the budget for the SAT solver runs out.
    pub fn check(&self, formula: &Qbf, budget: &Budget) -> Result<Player, CheckError> {
        let limits = Limits::new(budget, usize::MAX);
        let mut network = Network::default();
        let signals = self.signals(formula, &mut network)?;
        let signal = |&lit: &Lit| signals[formula.code(lit).place()].signed(lit.is_positive());
        let clauses = Vec::from_iter(formula.clauses().map(|c| network.or(c.iter().map(signal))));

        // Each way to lose is refuted on its own, and is a lemma for the later ones.
        let losses = match self.owner {
            Quantifier::Exists => clauses.into_iter().map(|clause| !clause).collect(),
            Quantifier::Forall => vec![network.and(clauses)],
        };
        let (mut encoder, clock) = (Encoder::new(0), limits.clock());
        for loss in losses.into_iter().filter(|&loss| loss != FALSE) {
            let lit = encoder.lit(&network, loss);
            if encoder.sat.solve(&[lit], &clock).map_err(Halt::into_error)? {
                let moves = formula.prefix.iter().zip(signals).filter(|(v, _)| v.0 != self.owner);
                let moves = moves.map(|(&(_, var), signal)| var.lit(encoder.value(signal)));
                return Err(CheckError::Loses(moves.collect()));
            }
            encoder.sat.add([!lit]);
        }
        Ok(self.player())
    }

    /// For each place in the prefix, a variable of `network` for the loser or else the function.
    fn signals(&self, formula: &Qbf, network: &mut Network) -> Result<Vec<Edge>, CheckError> {
        let place = |var, owner| formula.place(var).filter(|&at| formula.prefix[at].0 == owner);
        let mut signals = Vec::from_iter(
            formula
                .prefix
                .iter()
                .map(|&(owner, _)| if owner == self.owner { FALSE } else { network.variable(0) }),
        );
        // Each node's edge, and the last place in the prefix that it reads.
        let mut nodes = vec![(FALSE, None)];
        for &var in &self.inputs {
            let at = place(var, self.owner.dual()).ok_or(CheckError::WrongInput(var))?;
            nodes.push((signals[at], Some(at)));
        }
        let read = |nodes: &[(Edge, Option<usize>)], signal: Signal| {
            let (edge, last) = nodes[signal.place()];
            (edge.signed(signal.value()), last)
        };
        for gate in &self.gates {
            let [a, b] = gate.map(|input| read(&nodes, input));
            nodes.push((network.and([a.0, b.0]), a.1.max(b.1)));
        }
        for &(var, signal) in &self.outputs {
            let at = place(var, self.owner).ok_or(CheckError::WrongOutput(var))?;
            let (edge, last) = read(&nodes, signal);
            if let Some(later) = last.filter(|&last| last > at) {
                return Err(CheckError::LooksAhead(var, formula.prefix[later].1));
            }
            signals[at] = edge;
        }
        Ok(signals)
    }
}
