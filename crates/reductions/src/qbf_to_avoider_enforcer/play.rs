//! Intended play: the cells go in order, and of each pair the mover takes either and the opponent
//! the other.

use avoider_enforcer::{AvoiderEnforcer, Cell, Position};
use qbf::{Lit, Qbf};

use super::{
    QbfToAvoiderEnforcer,
    rounds::{CELLS_IN_A_ROUND, Literal, Slot, literal_at, literal_cell},
};
use crate::{Advice, Meaning, Reduction};

/// How far intended play has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    moves: usize,
    /// The values of the slots so far.
    values: Vec<bool>,
    has_departed: bool,
}

impl QbfToAvoiderEnforcer {
    /// The cells among which the next intended move chooses, if it opens a pair.
    fn open_pair(&self, progress: &Progress) -> Option<[usize; 2]> {
        let next = progress.moves;
        let opens = match next.checked_sub(self.rounds() * CELLS_IN_A_ROUND) {
            None => literal_at(next).is_some_and(|(_, is_first)| is_first),
            Some(filler) => filler.is_multiple_of(2),
        };
        opens.then_some([next, next + 1])
    }

    /// The slot that the next intended move sets, if it sets one.
    fn open_slot(&self, progress: &Progress) -> Option<usize> {
        let (slot, _) = literal_at(self.open_pair(progress)?[0])?;
        (slot < self.rounds.slots.len()).then_some(slot)
    }

    fn is_intended(&self, progress: &Progress, position: &Position, cell: Cell) -> bool {
        // Everything before the open pair is claimed, so any other intended cell is the first free.
        let is_in_pair = self.open_pair(progress).is_some_and(|pair| pair.contains(&cell.index()));
        !progress.has_departed && (is_in_pair || position.free_cells().next() == Some(cell))
    }

    /// The value that the intended move `cell` gives a slot.
    fn value_set_by(&self, progress: &Progress, cell: Cell) -> Option<Literal> {
        let slot = self.open_slot(progress)?;
        Some((slot, cell.index() == cell_setting(slot, true)))
    }
}

/// The enforcer chooses at universal slots and takes the true literal; the avoider the false one.
fn cell_setting(slot: usize, value: bool) -> usize {
    literal_cell(slot, value == slot.is_multiple_of(2))
}

impl Reduction for QbfToAvoiderEnforcer {
    type Source = Qbf;
    type Target = AvoiderEnforcer;
    type Trace = Progress;

    fn source(&self) -> &Qbf {
        &self.source
    }

    fn target(&self) -> &AvoiderEnforcer {
        &self.target
    }

    fn start(&self) -> Progress {
        Progress::default()
    }

    fn follow(&self, progress: &mut Progress, position: &Position, cell: Cell) -> Meaning<Lit> {
        if !self.is_intended(progress, position, cell) {
            let is_news = !std::mem::replace(&mut progress.has_departed, true);
            return if is_news { Meaning::Departure } else { Meaning::Nothing };
        }
        let set = self.value_set_by(progress, cell);
        progress.moves += 1;
        progress.values.extend(set.map(|(_, value)| value));
        match set.map(|(slot, value)| (self.rounds.slots[slot], value)) {
            Some((Slot::Variable(var), value)) => Meaning::Source(var.lit(value)),
            _ => Meaning::Nothing,
        }
    }

    fn advise(&self, progress: &Progress, position: &Position) -> Advice<Cell> {
        let next = position.free_cells().next().filter(|_| !progress.has_departed);
        let Some(next) = next else { return Advice::Search };
        match self.open_slot(progress).map(|slot| (slot, self.rounds.slots[slot])) {
            Some((_, Slot::Variable(_))) => Advice::Consult { otherwise: next },
            Some((slot, Slot::Link(clause))) => {
                // The link is made true only if its clause needs it, so that the next may use ¬link.
                let is_true = |&(slot, value): &Literal| progress.values.get(slot) == Some(&value);
                let is_needed = !self.rounds.clauses[clause].iter().any(is_true);
                self.target
                    .cell(cell_setting(slot, is_needed))
                    .map_or(Advice::Search, Advice::Forced)
            }
            Some((_, Slot::Padding)) | None => Advice::Forced(next),
        }
    }

    fn lift(&self, progress: &Progress, _: &Position, lit: Lit) -> Option<Cell> {
        self.target.cell(cell_setting(self.open_slot(progress)?, lit.is_positive()))
    }

    fn describe(&self, progress: &Progress, position: &Position, cell: Cell) -> Option<String> {
        match self.follow(&mut progress.clone(), position, cell) {
            Meaning::Source(lit) => {
                let (var, value) = (lit.var(), lit.is_positive());
                let name = self.source.name(var).map_or_else(|| format!("x{var}"), str::to_owned);
                Some(format!("{name} is set to {value}"))
            }
            Meaning::Departure => {
                Some("this leaves the intended order, so play no longer sets variables".to_owned())
            }
            Meaning::Nothing => None,
        }
    }
}
