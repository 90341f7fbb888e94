//! Skolem and Herbrand functions: a winning strategy as a circuit.

mod aiger;
mod check;
mod follower;

use solver_engine::{Player, TooLarge};

use super::{answer::Answer, network::TRUE};
use crate::{HashMap, Lit, Qbf, Quantifier, Var, matrix::Signed};
pub use check::CheckError;
pub use follower::Follower;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum InAiger {}

/// A literal as AIGER numbers it: node 0 is false, then come the inputs, and then the gates.
type Signal = Signed<InAiger>;

const ZERO: Signal = Signal::new(0, true);

/// A strategy for one player of a formula: for each of that player's variables, a function of the
/// opponent's earlier ones. Those of `exists` are Skolem functions, and prove the formula true.
/// Those of `forall` are Herbrand functions, and prove it false.
///
/// # Examples
///
/// ```
/// use qbf::{Functions, Lit, Qbf, QbfSolver};
/// use solver_engine::Budget;
///
/// let formula: Qbf = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0".parse()?;
/// let file = QbfSolver::new(&formula).functions()?.to_ascii();
/// assert_eq!(file, "aag 1 1 0 2 0\n2\n3\n1\ni0 1\no0 2\no1 result\n");
///
/// let functions = Functions::read(file.as_bytes())?;
/// assert_eq!(functions.check(&formula, &Budget::new())?, Qbf::EXISTS);
/// assert_eq!(functions.evaluate(&[Lit::new(1)?]), [Lit::new(-2)?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Functions {
    owner: Quantifier,
    inputs: Vec<Var>,
    /// The two inputs of each `and`, the greater first. They come before it.
    gates: Vec<[Signal; 2]>,
    outputs: Vec<(Var, Signal)>,
}

impl Functions {
    /// The most gates that functions may have.
    pub const MAX_GATES: usize = 10_000_000;

    pub(super) fn new(formula: &Qbf, answer: &Answer) -> Result<Self, TooLarge> {
        let (mut inputs, mut gates, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
        let mut known = vec![None; answer.network.len()];
        known[TRUE.place()] = Some(!ZERO);
        let variables = || formula.prefix.iter().zip(&answer.functions);
        for (&(_, var), node) in variables().filter(|(bound, _)| bound.0 != answer.winner) {
            inputs.push(var);
            known[node.place()] = Some(Signal::new(inputs.len(), true));
        }
        let mut shared = HashMap::default();
        let mut and = |a: Signal, b: Signal| {
            *shared.entry([a.max(b), a.min(b)]).or_insert_with_key(|&gate| {
                gates.push(gate);
                Signal::new(inputs.len() + gates.len(), true)
            })
        };
        for (&(_, var), &function) in variables().filter(|(bound, _)| bound.0 == answer.winner) {
            let join = |parts: &mut Vec<_>| parts.drain(..).reduce(&mut and).unwrap_or(!ZERO);
            outputs.push((var, answer.network.fold(function, &mut known, join)));
        }
        TooLarge::check("gates", gates.len(), Self::MAX_GATES)?;
        Ok(Self { owner: answer.winner, inputs, gates, outputs })
    }

    /// The player whose strategy they are.
    pub fn player(&self) -> Player {
        self.owner.player()
    }

    /// The number of `and` gates.
    pub fn gates(&self) -> usize {
        self.gates.len()
    }

    /// The value of every function when the opponent has made the literals `played` true. A
    /// variable that is not among them counts as false.
    pub fn evaluate(&self, played: &[Lit]) -> Vec<Lit> {
        let played = HashMap::from_iter(played.iter().map(|lit| (lit.var(), lit.is_positive())));
        let mut values = vec![false];
        values.extend(self.inputs.iter().map(|var| played.get(var) == Some(&true)));
        let is_true = |values: &[bool], signal: Signal| values[signal.place()] == signal.value();
        for &[a, b] in &self.gates {
            values.push(is_true(&values, a) && is_true(&values, b));
        }
        self.outputs.iter().map(|&(var, signal)| var.lit(is_true(&values, signal))).collect()
    }
}
