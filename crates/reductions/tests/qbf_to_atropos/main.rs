//! QBF to Atropos-k through the public interface. The ignored tests are the long runs.

#![cfg(feature = "qbf-to-atropos")]

mod boards;
#[cfg(feature = "picture")]
mod picture;
mod strategy;
mod theorem;

use atropos::Reach;
use qbf::{Qbf, Quantifier, RandomQbf};
use reductions::QbfToAtropos;
use solver_engine::{Game, Guided, Player, Solver};

fn reach(k: u32) -> Reach {
    Reach::new(k).unwrap()
}

fn reduce(formula: &Qbf, k: u32) -> QbfToAtropos {
    QbfToAtropos::new(formula, reach(k)).unwrap()
}

fn winner<G: Guided>(game: &G) -> Player {
    Solver::new(game).outcome(&game.start()).unwrap().winner().unwrap()
}

/// ∀x1 ∃x2 (x1 ∨ x2)(¬x1 ∨ ¬x2).
fn example() -> Qbf {
    Qbf::builder().forall([1]).exists([2]).clause([1, 2]).clause([-1, -2]).build().unwrap()
}

/// The first formula with three literals a clause and an alternating prefix that `side` wins.
fn won_by(side: Player, variables: usize, clauses: usize) -> Qbf {
    let family = RandomQbf::new(variables, clauses).blocks(variables).width(3).existentials(2);
    let formulas = (0..).map(|seed| family.outermost(Quantifier::Forall).generate(seed).unwrap());
    formulas.into_iter().find(|formula| winner(formula) == side).unwrap()
}
