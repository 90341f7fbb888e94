//! The second step of Remark 2.3.

use avoider_enforcer::{AvoiderEnforcer, Cell, Position};

use super::{claim_in_words, with_extra_cell};
use crate::{Advice, Error, Meaning, Reduction};

/// The second step of Remark 2.3: if the number of cells is odd, a cell `c'` and the set `{c'}` are
/// added, for the enforcer's last move. Any other game stays as it is.
///
/// This keeps the winner only if the avoider starts, so it must come after
/// [`AvoiderFirst`](crate::AvoiderFirst).
#[derive(Clone, Debug)]
pub struct EvenCells {
    source: AvoiderEnforcer,
    target: AvoiderEnforcer,
}

/// The [trace](Reduction::Trace) of [`EvenCells`]: the *spare*, which is the one free cell that the
/// source game does not have.
///
/// At first that is the extra cell. If the enforcer takes the spare early, his move counts as a claim
/// of the first other free cell, and that cell becomes the spare.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EvenCellsTrace {
    spare: Option<Cell>,
    /// Whether the avoider has taken the spare.
    has_departed: bool,
}

impl EvenCells {
    /// Makes the number of cells in `game` even.
    ///
    /// # Errors
    ///
    /// [`Error::AvoiderEnforcer`] if `game` is at a limit, and has no room for what is added.
    pub fn new(game: &AvoiderEnforcer) -> Result<Self, Error> {
        let target = match game.cells().len() % 2 {
            0 => game.clone(),
            _ => with_extra_cell(game, "c'", true)?.with_first(game.first()),
        };
        Ok(Self { source: game.clone(), target })
    }

    /// The cell that was added, if one was.
    pub fn extra_cell(&self) -> Option<Cell> {
        self.target.cell(self.source.cells().len())
    }
}

impl EvenCellsTrace {
    fn first_other(&self, position: &Position) -> Option<Cell> {
        position.free_cells().find(|&cell| Some(cell) != self.spare)
    }
}

impl Reduction for EvenCells {
    type Source = AvoiderEnforcer;
    type Target = AvoiderEnforcer;
    type Trace = EvenCellsTrace;

    fn source(&self) -> &AvoiderEnforcer {
        &self.source
    }

    fn target(&self) -> &AvoiderEnforcer {
        &self.target
    }

    fn start(&self) -> EvenCellsTrace {
        EvenCellsTrace { spare: self.extra_cell(), has_departed: false }
    }

    fn follow(&self, trace: &mut EvenCellsTrace, position: &Position, cell: Cell) -> Meaning<Cell> {
        if trace.has_departed {
            Meaning::Nothing
        } else if trace.spare != Some(cell) {
            Meaning::Source(cell)
        } else if position.mover() == AvoiderEnforcer::AVOIDER {
            trace.has_departed = true;
            Meaning::Departure
        } else {
            trace.spare = trace.first_other(position);
            trace.spare.map_or(Meaning::Nothing, Meaning::Source)
        }
    }

    fn advise(&self, trace: &EvenCellsTrace, position: &Position) -> Advice<Cell> {
        match (trace.first_other(position), trace.spare) {
            _ if trace.has_departed => Advice::Search,
            (Some(otherwise), _) => Advice::Consult { otherwise },
            (None, last) => last.map_or(Advice::Search, Advice::Forced),
        }
    }

    fn lift(&self, _: &EvenCellsTrace, _: &Position, cell: Cell) -> Option<Cell> {
        Some(cell)
    }

    fn counterparts(&self, cell: Cell) -> Vec<Cell> {
        vec![cell]
    }

    fn describe(&self, trace: &EvenCellsTrace, position: &Position, cell: Cell) -> Option<String> {
        match self.follow(&mut trace.clone(), position, cell) {
            Meaning::Source(claimed) => Some(claim_in_words(&self.source, position, claimed)),
            Meaning::Departure => Some(format!(
                "the avoider claims {}, which was meant for the enforcer's last move",
                self.target.name(cell)
            )),
            Meaning::Nothing => None,
        }
    }
}
