//! Tests of the public API.

#[cfg(feature = "sat")]
mod corpus;
#[cfg(feature = "sat")]
mod depqbf;
mod edge_cases;
#[cfg(feature = "sat")]
mod functions;
mod game;
#[cfg(feature = "sat")]
mod incremental;
mod infix;
mod perft;
mod qcir;
mod qdimacs;
#[cfg(feature = "sat")]
mod solver;

use qbf::{Lit, Qbf, Quantifier};
use solver_engine::{Outcome, Solver};

/// Truth by the definition: both values of every variable.
fn expand(formula: &Qbf) -> bool {
    fn under(formula: &Qbf, assignment: &mut Vec<Lit>) -> bool {
        let Some(&(quantifier, var)) = formula.prefix().get(assignment.len()) else {
            return formula.clauses().all(|clause| clause.iter().any(|l| assignment.contains(l)));
        };
        let mut branches = [true, false].into_iter().map(|value| {
            assignment.push(var.lit(value));
            let truth = under(formula, assignment);
            assignment.pop();
            truth
        });
        match quantifier {
            Quantifier::Exists => branches.any(|truth| truth),
            Quantifier::Forall => branches.all(|truth| truth),
        }
    }
    under(formula, &mut Vec::new())
}

/// Truth by the guided search of the formula game.
fn search(formula: &Qbf) -> bool {
    Solver::new(formula).solve().unwrap().outcome == Outcome::Win(Qbf::EXISTS)
}

/// Asserts that `text` is refused at `line`, with `words` in the message.
#[track_caller]
fn assert_refused(text: &str, line: usize, words: &str) {
    let error = str::parse::<qbf::Reading>(text).unwrap_err();
    assert!(error.line() == Some(line) && error.cause().contains(words), "{text:?} gave {error}");
}
