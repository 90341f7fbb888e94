//! Formulas as people write them: `∀x ∃y (x ∨ y) ∧ (¬x ∨ ¬y)`, or `forall x exists y: x xor y`.

mod parse;
mod tokens;

use std::fmt;

use solver_engine::text::{ParseError, check_comment, numbered_lines};

use super::Reading;
use crate::{Qbf, Var};
use tokens::{Kind, is_in_name, tokens};

impl Reading {
    /// Reads infix notation. A quantifier reaches as far to the right as it can. In a formula without
    /// quantifiers every variable is existential. It becomes clauses as a [`Circuit`] does.
    ///
    /// # Errors
    ///
    /// If the text is malformed or past a limit, or some variables have a quantifier and others do
    /// not. The message has the column, and shows the place.
    ///
    /// [`Circuit`]: crate::Circuit
    pub fn from_infix(text: &str) -> Result<Self, ParseError> {
        numbered_lines(text)
            .try_for_each(|(number, line)| check_comment(number, line, is_in_name))?;
        Ok(Self { formula: parse::parse(text)?, warnings: Vec::new() })
    }
}

pub(super) fn starts_with_quantifier(line: &str) -> bool {
    tokens(line).next().is_some_and(|token| matches!(token.kind, Kind::Quantifier(_)))
}

/// Whether `text` begins as a formula does, and not as a title, numbers or a board.
pub(super) fn has_operator(text: &str) -> bool {
    let mut start = tokens(text).map(|token| (token.kind, token.text));
    match [start.next(), start.next()] {
        [Some((Kind::Open, "(") | (Kind::Constant(_) | Kind::Quantifier(_), _)), _] => true,
        [Some((Kind::Not, _)), Some((_, text))] => !text.starts_with(|c: char| c.is_ascii_digit()),
        [_, Some((kind, text))] => matches!(kind, Kind::Binary(_)) || text == "^",
        _ => false,
    }
}

impl Qbf {
    /// The formula in infix notation, on one line. It reads back with the same prefix, clauses and
    /// names. A variable without a name that this notation can spell is written as its number.
    ///
    /// # Examples
    ///
    /// ```
    /// let formula: qbf::Qbf = "forall x exists y: (x | y) & (!x | !y)".parse()?;
    /// assert_eq!(formula.infix().to_string(), "∀x ∃y (x ∨ y) ∧ (¬x ∨ ¬y)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn infix(&self) -> impl fmt::Display {
        let is_name = |name: &&str| {
            tokens(name)
                .next()
                .is_some_and(|token| token.kind == Kind::Name && token.name() == *name)
        };
        let name =
            move |var: Var| self.name(var).filter(is_name).map_or(var.to_string(), Into::into);
        fmt::from_fn(move |f| {
            for &(quantifier, var) in &self.prefix {
                write!(f, "{}{} ", quantifier.symbol(), name(var))?;
            }
            for (number, clause) in self.clauses().enumerate() {
                let lits = clause.iter().map(|lit| {
                    format!("{}{}", if lit.is_positive() { "" } else { "¬" }, name(lit.var()))
                });
                f.write_str(if number > 0 { " ∧ " } else { "" })?;
                match clause {
                    [] => f.write_str("⊥")?,
                    _ => write!(f, "({})", Vec::from_iter(lits).join(" ∨ "))?,
                }
            }
            f.write_str(if self.clauses.len() == 0 { "⊤" } else { "" })
        })
    }
}
