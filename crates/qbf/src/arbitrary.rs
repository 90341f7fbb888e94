//! `proptest` strategies for formulas. They shrink towards fewer and shorter clauses.

use std::ops::RangeInclusive;

use proptest::{collection::vec, prelude::*};

use crate::{Qbf, Quantifier, Var};

/// Any formula with so many variables and clauses: any prefix in any order, with free and
/// unused variables, tautologies, repeated literals and now and then an empty clause.
pub fn formula(
    variables: RangeInclusive<usize>,
    clauses: RangeInclusive<usize>,
) -> impl Strategy<Value = Qbf> {
    let binding = prop_oneof![
        5 => Just(Some(Quantifier::Exists)),
        4 => Just(Some(Quantifier::Forall)),
        1 => Just(None),
    ];
    let prefix = vec(binding, variables)
        .prop_map(|bindings| bindings.into_iter().zip((1..).map(Var)).collect())
        .prop_shuffle();
    with_clauses(prefix, clauses)
}

/// A formula ∀1 ∃2 ∀3 … with exactly so many variables, and clauses as in [`formula`].
pub fn alternating(variables: usize, clauses: RangeInclusive<usize>) -> impl Strategy<Value = Qbf> {
    let bindings = [Quantifier::Forall, Quantifier::Exists].map(Some).into_iter().cycle();
    with_clauses(Just(bindings.zip((1..).map(Var)).take(variables).collect()), clauses)
}

fn with_clauses(
    prefix: impl Strategy<Value = Vec<(Option<Quantifier>, Var)>>,
    clauses: RangeInclusive<usize>,
) -> impl Strategy<Value = Qbf> {
    let literal = any::<(prop::sample::Index, bool)>;
    let clause = prop_oneof![1 => vec(literal(), 0..=1), 30 => vec(literal(), 2..=5)];
    (prefix, vec(clause, clauses)).prop_filter_map("too large", |(prefix, clauses)| {
        let builder = (prefix.iter().filter_map(|&(binding, var)| Some((binding?, var))))
            .fold(Qbf::builder(), |builder, (quantifier, var)| builder.bind(quantifier, [var]));
        let clauses = clauses.iter().map(|clause| {
            (clause.iter().filter(|_| !prefix.is_empty()))
                .map(|(index, value)| index.get(&prefix).1.lit(*value))
        });
        builder.clauses(clauses).build().ok()
    })
}
