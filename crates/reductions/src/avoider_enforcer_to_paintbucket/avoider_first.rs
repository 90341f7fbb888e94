//! The first step of Remark 2.3.

use avoider_enforcer::{AvoiderEnforcer, Cell, Position};

use super::{claim_in_words, with_extra_cell};
use crate::{Advice, Error, Meaning, Reduction};

/// The first step of Remark 2.3: if the enforcer starts, a cell `c` in no set is added and the
/// avoider starts, by claiming it. Any other game stays as it is.
#[derive(Clone, Debug)]
pub struct AvoiderFirst {
    source: AvoiderEnforcer,
    target: AvoiderEnforcer,
}

/// The [trace](Reduction::Trace) of [`AvoiderFirst`]: the avoider's first move, once she has made it.
///
/// If she took another cell than the extra one, the extra cell stands for that cell from then on.
/// She can then only be worse off than in the source game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AvoiderFirstTrace(Option<Cell>);

impl AvoiderFirst {
    /// Lets the avoider start in `game`.
    ///
    /// # Errors
    ///
    /// [`Error::AvoiderEnforcer`] if `game` is at a limit, and has no room for what is added.
    pub fn new(game: &AvoiderEnforcer) -> Result<Self, Error> {
        let target = match game.first() {
            AvoiderEnforcer::AVOIDER => game.clone(),
            _ => with_extra_cell(game, "c", false)?,
        };
        Ok(Self { source: game.clone(), target })
    }

    /// The cell that was added, if one was.
    pub fn extra_cell(&self) -> Option<Cell> {
        self.target.cell(self.source.cells().len())
    }
}

impl Reduction for AvoiderFirst {
    type Source = AvoiderEnforcer;
    type Target = AvoiderEnforcer;
    type Trace = AvoiderFirstTrace;

    fn source(&self) -> &AvoiderEnforcer {
        &self.source
    }

    fn target(&self) -> &AvoiderEnforcer {
        &self.target
    }

    fn start(&self) -> AvoiderFirstTrace {
        AvoiderFirstTrace(None)
    }

    fn follow(&self, trace: &mut AvoiderFirstTrace, _: &Position, cell: Cell) -> Meaning<Cell> {
        match (self.extra_cell(), trace.0) {
            (Some(extra), None) => {
                trace.0 = Some(cell);
                if cell == extra { Meaning::Nothing } else { Meaning::Departure }
            }
            (Some(extra), Some(opening)) if cell == extra => Meaning::Source(opening),
            _ => Meaning::Source(cell),
        }
    }

    fn advise(&self, trace: &AvoiderFirstTrace, position: &Position) -> Advice<Cell> {
        match (self.extra_cell(), trace.0, position.free_cells().next()) {
            (Some(extra), None, _) => Advice::Forced(extra),
            (_, _, Some(otherwise)) => Advice::Consult { otherwise },
            (_, _, None) => Advice::Search,
        }
    }

    fn lift(&self, trace: &AvoiderFirstTrace, _: &Position, cell: Cell) -> Option<Cell> {
        if trace.0 == Some(cell) { self.extra_cell() } else { Some(cell) }
    }

    fn counterparts(&self, cell: Cell) -> Vec<Cell> {
        vec![cell]
    }

    fn describe(
        &self,
        trace: &AvoiderFirstTrace,
        position: &Position,
        cell: Cell,
    ) -> Option<String> {
        match self.follow(&mut trace.clone(), position, cell) {
            Meaning::Source(claimed) => Some(claim_in_words(&self.source, position, claimed)),
            Meaning::Departure => Some(format!(
                "the avoider passes up the extra cell, which from now on stands for {}",
                self.source.name(cell)
            )),
            Meaning::Nothing => None,
        }
    }
}
