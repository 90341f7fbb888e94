//! QBF to Flag Coloring: the boards, the lemmas, and the carried strategies.

#![cfg(feature = "qbf-to-flag-coloring")]

mod boards;
mod lemmas;
mod strategy;

use qbf::{Qbf, Quantifier};

/// A formula from its prefix, such as `ae` for ∀x1 ∃x2, and its clauses.
fn formula(prefix: &str, clauses: &[&[i32]]) -> Qbf {
    let quantifier = |letter| if letter == 'e' { Quantifier::Exists } else { Quantifier::Forall };
    let variables = prefix.chars().zip(1..);
    let builder = variables.fold(Qbf::builder(), |builder, (letter, var): (_, i32)| {
        builder.bind(quantifier(letter), [var])
    });
    builder.clauses(clauses.iter().map(|clause| clause.iter().copied())).build().unwrap()
}

/// A formula with any prefix, and with clauses of up to three literals that may repeat or clash.
fn random_formula(rng: &mut fastrand::Rng, variables: usize, clauses: usize) -> Qbf {
    let prefix = String::from_iter((0..variables).map(|_| ['e', 'a', 'e'][rng.usize(..3)]));
    let mut clause = |_| {
        let width = rng.usize(1..=4).min(3);
        Vec::from_iter((0..width).map(|_| rng.i32(1..=variables as i32) * [1, -1][rng.usize(..2)]))
    };
    let clauses = Vec::from_iter((0..clauses).map(&mut clause));
    formula(&prefix, &Vec::from_iter(clauses.iter().map(Vec::as_slice)))
}
