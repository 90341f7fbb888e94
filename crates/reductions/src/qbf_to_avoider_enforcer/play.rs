//! Intended play: the cells go in order, and of each pair the mover takes either and the opponent
//! the other.

use avoider_enforcer::{AvoiderEnforcer, Cell, Position};
use qbf::{Lit, Qbf, Quantifier, Var};

use super::{
    QbfToAvoiderEnforcer,
    rounds::{CELLS_IN_A_ROUND, Literal, Slot, literal_at, literal_cell},
};
use crate::{Advice, Meaning, Reduction};

/// The [trace](Reduction::Trace) of [`QbfToAvoiderEnforcer`]: how far intended play has come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct QbfToAvoiderEnforcerTrace {
    moves: usize,
    /// The values of the slots so far.
    values: Vec<bool>,
    has_departed: bool,
}

impl QbfToAvoiderEnforcer {
    /// The cells among which the next intended move chooses, if it opens a pair.
    fn open_pair(&self, trace: &QbfToAvoiderEnforcerTrace) -> Option<[usize; 2]> {
        let next = trace.moves;
        let opens = match next.checked_sub(self.rounds() * CELLS_IN_A_ROUND) {
            None => literal_at(next).is_some_and(|(_, is_first)| is_first),
            Some(filler) => filler.is_multiple_of(2),
        };
        opens.then_some([next, next + 1])
    }

    /// The slot that the next intended move sets, if it sets one.
    fn open_slot(&self, trace: &QbfToAvoiderEnforcerTrace) -> Option<usize> {
        let (slot, _) = literal_at(self.open_pair(trace)?[0])?;
        (slot < self.rounds.slots.len()).then_some(slot)
    }

    fn is_intended(
        &self,
        trace: &QbfToAvoiderEnforcerTrace,
        position: &Position,
        cell: Cell,
    ) -> bool {
        // Everything before the open pair is claimed, so any other intended cell is the first free.
        let is_in_pair = self.open_pair(trace).is_some_and(|pair| pair.contains(&cell.index()));
        !trace.has_departed && (is_in_pair || position.free_cells().next() == Some(cell))
    }

    /// The value that the intended move `cell` gives a slot.
    fn value_set_by(&self, trace: &QbfToAvoiderEnforcerTrace, cell: Cell) -> Option<Literal> {
        let slot = self.open_slot(trace)?;
        Some((slot, cell.index() == cell_setting(slot, true)))
    }
}

/// The cell to claim to give `slot` this value. A literal is true if the enforcer owns it, so he takes
/// the true literal of a universal slot, and the avoider takes the false one of an existential slot.
fn cell_setting(slot: usize, value: bool) -> usize {
    literal_cell(slot, value == slot.is_multiple_of(2))
}

impl Reduction for QbfToAvoiderEnforcer {
    type Source = Qbf;
    type Target = AvoiderEnforcer;
    type Trace = QbfToAvoiderEnforcerTrace;

    fn source(&self) -> &Qbf {
        &self.source
    }

    fn target(&self) -> &AvoiderEnforcer {
        &self.target
    }

    fn start(&self) -> QbfToAvoiderEnforcerTrace {
        QbfToAvoiderEnforcerTrace::default()
    }

    fn follow(
        &self,
        trace: &mut QbfToAvoiderEnforcerTrace,
        position: &Position,
        cell: Cell,
    ) -> Meaning<Lit> {
        if !self.is_intended(trace, position, cell) {
            let is_news = !std::mem::replace(&mut trace.has_departed, true);
            return if is_news { Meaning::Departure } else { Meaning::Nothing };
        }
        let set = self.value_set_by(trace, cell);
        trace.moves += 1;
        trace.values.extend(set.map(|(_, value)| value));
        match set.map(|(slot, value)| (self.rounds.slots[slot], value)) {
            Some((Slot::Variable(var), value)) => Meaning::Source(var.lit(value)),
            _ => Meaning::Nothing,
        }
    }

    fn advise(&self, trace: &QbfToAvoiderEnforcerTrace, position: &Position) -> Advice<Cell> {
        let next = position.free_cells().next().filter(|_| !trace.has_departed);
        let Some(next) = next else { return Advice::Search };
        match self.open_slot(trace).map(|slot| (slot, self.rounds.slots[slot])) {
            Some((_, Slot::Variable(_))) => Advice::Consult { otherwise: next },
            Some((slot, Slot::Link(clause))) => {
                // The link is made true only if no other literal satisfies its piece of the clause.
                // Otherwise ¬link is true, and satisfies the next piece.
                let is_true = |&(slot, value): &Literal| trace.values.get(slot) == Some(&value);
                let is_needed = !self.rounds.clauses[clause].iter().any(is_true);
                self.target
                    .cell(cell_setting(slot, is_needed))
                    .map_or(Advice::Search, Advice::Forced)
            }
            Some((_, Slot::Padding)) | None => Advice::Forced(next),
        }
    }

    fn lift(&self, trace: &QbfToAvoiderEnforcerTrace, _: &Position, lit: Lit) -> Option<Cell> {
        self.target.cell(cell_setting(self.open_slot(trace)?, lit.is_positive()))
    }

    fn labels(&self) -> Vec<(Cell, String)> {
        let of_variable = |&(quantifier, var): &(Quantifier, Var)| {
            let (symbol, name) = (quantifier.symbol(), self.source.label(var.into()));
            let text = format!("{symbol}{name}: the enforcer's cell is true");
            let cells = [true, false].into_iter().filter_map(move |v| self.cell_of(var.lit(v)));
            cells.map(move |cell| (cell, text.clone()))
        };
        self.source.prefix().iter().flat_map(of_variable).collect()
    }

    fn counterparts(&self, lit: Lit) -> Vec<Cell> {
        self.cell_of(lit).into_iter().collect()
    }

    fn describe(
        &self,
        trace: &QbfToAvoiderEnforcerTrace,
        position: &Position,
        cell: Cell,
    ) -> Option<String> {
        match self.follow(&mut trace.clone(), position, cell) {
            Meaning::Source(lit) => {
                let (name, value) = (self.source.label(lit.var().into()), lit.is_positive());
                Some(format!("{name} is set to {value}"))
            }
            Meaning::Departure => {
                Some("this leaves the intended order, so play no longer sets variables".to_owned())
            }
            Meaning::Nothing => None,
        }
    }
}
