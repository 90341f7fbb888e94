//! Any formula, brought to the shape ∀∃∀∃…

use avoider_enforcer::AvoiderEnforcer;
use qbf::{Lit, Qbf, Quantifier, Var};
use solver_engine::TooLarge;

use crate::Error;

pub(super) const CELLS_IN_A_ROUND: usize = 10;

/// A slot and a value for it.
pub(super) type Literal = (usize, bool);

/// A place in the alternating prefix. Even ones are universal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Variable(Var),
    /// A variable in no clause.
    Padding,
    /// A new variable that joins two pieces of a long clause. It ends the piece with this index.
    Link(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Rounds {
    pub slots: Vec<Slot>,
    pub clauses: Vec<Vec<Literal>>,
    /// The slot of each variable, in the order of the formula's prefix.
    pub places: Vec<usize>,
}

impl Rounds {
    /// With `split`, no clause has more than three literals.
    pub(super) fn new(formula: &Qbf, split: bool) -> Result<Self, Error> {
        let literals = formula.clauses().map(<[_]>::len).sum();
        TooLarge::check("sets for clauses", formula.clauses().len(), AvoiderEnforcer::MAX_SETS)?;
        TooLarge::check("literals in sets", literals, AvoiderEnforcer::MAX_MEMBERS)?;

        let mut rounds = Self { slots: Vec::new(), clauses: Vec::new(), places: Vec::new() };
        for &(quantifier, var) in formula.prefix() {
            let slot = rounds.bind(quantifier, Slot::Variable(var));
            rounds.places.push(slot);
        }
        let literal =
            |lit: &Lit| Some((rounds.places[formula.place(lit.var())?], lit.is_positive()));
        let clauses: Vec<Vec<Literal>> =
            formula.clauses().map(|clause| clause.iter().filter_map(literal).collect()).collect();
        let links: usize = clauses.iter().map(|clause| clause.len().saturating_sub(3)).sum();
        let count = rounds.slots.len().div_ceil(2) + if split { links } else { 0 };
        TooLarge::check("cells", count * CELLS_IN_A_ROUND, AvoiderEnforcer::MAX_CELLS)?;
        if split {
            clauses.iter().for_each(|clause| rounds.add_in_threes(clause));
        } else {
            rounds.clauses = clauses;
        }
        rounds.slots.resize(rounds.slots.len().next_multiple_of(2), Slot::Padding);
        Ok(rounds)
    }

    pub(super) fn count(&self) -> usize {
        self.slots.len() / 2
    }

    /// Puts `slot` at the next place of the right parity, and returns that place.
    fn bind(&mut self, quantifier: Quantifier, slot: Slot) -> usize {
        if self.slots.len().is_multiple_of(2) != (quantifier == Quantifier::Forall) {
            self.slots.push(Slot::Padding);
        }
        self.slots.push(slot);
        self.slots.len() - 1
    }

    /// Adds (a ∨ b ∨ c ∨ …) as (a ∨ b ∨ y)(¬y ∨ c ∨ …), with a new innermost y, and so on.
    fn add_in_threes(&mut self, clause: &[Literal]) {
        let mut piece = Vec::new();
        for (index, &literal) in clause.iter().enumerate() {
            if piece.len() == 2 && index + 1 < clause.len() {
                let link = self.bind(Quantifier::Exists, Slot::Link(self.clauses.len()));
                piece.push((link, true));
                self.clauses.push(std::mem::replace(&mut piece, vec![(link, false)]));
            }
            piece.push(literal);
        }
        self.clauses.push(piece);
    }
}

/// The index of the cell that the enforcer owns if `slot` has `value`.
pub(super) fn literal_cell(slot: usize, value: bool) -> usize {
    5 * slot + 3 + usize::from(!value)
}

/// The literal of the cell with this index, if it lies in a round and has one.
pub(super) fn literal_at(cell: usize) -> Option<Literal> {
    (cell % 5 >= 3).then_some((cell / 5, cell % 5 == 3))
}
