//! The parts of a formula, and where a reduction has put them.

use qbf::{Lit, Qbf, Var};
use solver_engine::{Game, Notation};

use crate::ListedReduction;

/// A formula of more variables and clauses is not taken apart, since nobody would read it.
const MAX_PARTS: usize = 200;

/// A variable or a clause of a reduced formula, with its gadget.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct FormulaPart {
    /// What stands between the previous part and this one: nothing, a space or ` ∧ `.
    pub separator: &'static str,
    /// The part, such as `∀x` or `(x ∨ ¬y)`.
    pub text: String,
    /// Its value, once play has settled that.
    pub value: Option<bool>,
    /// The names of its gadget's [spots](crate::Picture::spots) in the reduction's picture.
    pub spots: Vec<String>,
}

impl FormulaPart {
    /// The whole formula, if there are any parts.
    pub(crate) fn join(parts: &[Self]) -> Option<String> {
        let pieces = parts.iter().flat_map(|part| [part.separator, &part.text]);
        (!parts.is_empty()).then(|| pieces.collect())
    }
}

/// The variables and then the clauses, after the literals `played` have been made true.
pub(crate) fn of_formula(
    formula: &Qbf,
    played: &[Lit],
    of_variable: impl Fn(Var) -> Vec<String>,
    of_clause: impl Fn(usize) -> Vec<String>,
) -> Vec<FormulaPart> {
    if formula.prefix().len() + formula.clauses().len() > MAX_PARTS {
        return Vec::new();
    }
    let value = |lit: Lit| played.iter().find(|set| set.var() == lit.var()).map(|&set| set == lit);
    let variables = formula.prefix().iter().map(|&(quantifier, var)| FormulaPart {
        separator: " ",
        text: format!("{}{}", quantifier.symbol(), formula.label(var.into())),
        value: value(var.into()),
        spots: of_variable(var),
    });
    let clauses = formula.clauses().enumerate().map(|(index, clause)| {
        let has = |wanted| clause.iter().any(|&lit| value(lit) == wanted);
        let labels = Vec::from_iter(clause.iter().map(|&lit| formula.label(lit)));
        FormulaPart {
            separator: if index == 0 { " " } else { " ∧ " },
            text: if labels.is_empty() {
                "⊥".into()
            } else {
                format!("({})", labels.join(" ∨ "))
            },
            value: (has(Some(true)) || !has(None)).then(|| has(Some(true))),
            spots: of_clause(index),
        }
    });
    let mut parts = Vec::from_iter(variables.chain(clauses));
    parts.iter_mut().take(1).for_each(|first| first.separator = "");
    parts
}

/// The spots of the target's moves that set a variable.
pub(crate) fn counterparts(
    reduction: &impl ListedReduction<Source = Qbf>,
    var: Var,
) -> Vec<String> {
    let (target, start) = (reduction.target(), reduction.target().start());
    let moves = [true, false].into_iter().flat_map(|value| reduction.counterparts(var.lit(value)));
    moves.map(|mv| target.write_move(&start, mv)).collect()
}
