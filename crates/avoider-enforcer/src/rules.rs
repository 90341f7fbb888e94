//! The rules, in the form that forgets who owns which cell.

use std::hash::{Hash, Hasher};

use bitvec::{bitbox, boxed::BitBox, order::Lsb0};
use solver_engine::{Game, MoveList, Outcome, Player, Status};

use crate::{AvoiderEnforcer, Cell};

/// The free cells, the sets that the enforcer has not touched, and the player to move.
///
/// Once the avoider owns a whole set, that is all that is remembered of the sets. Play still goes
/// on until no cell is free.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) free: BitBox,
    pub(crate) open: BitBox,
    pub(crate) completed: bool,
    pub(crate) mover: Player,
}

impl Position {
    /// The player whose turn it is, or would be if a cell were free.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The cells that nobody has claimed, in order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.free.iter_ones().map(Cell::at)
    }

    /// Whether `cell` is a cell of the game that nobody has claimed.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free.get(cell.index()).is_some_and(|free| *free)
    }

    /// The indices of the sets that are still in play; none once the game is [settled](Self::settled).
    pub fn open_sets(&self) -> impl Iterator<Item = usize> + Clone {
        self.open.iter_ones()
    }

    /// Who wins however play goes on, if the avoider owns a whole set or the enforcer has touched
    /// them all.
    pub fn settled(&self) -> Option<Player> {
        let winner =
            if self.completed { AvoiderEnforcer::ENFORCER } else { AvoiderEnforcer::AVOIDER };
        self.open.not_any().then_some(winner)
    }

    fn complete(&mut self) {
        self.completed = true;
        self.open.fill(false);
    }
}

/// This hashes whole words, where a derived `Hash` would go bit by bit. That is sound because the
/// bits past the end of a `BitBox` never change.
impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.free.as_raw_slice(), self.open.as_raw_slice(), self.completed, self.mover)
            .hash(hasher);
    }
}

impl AvoiderEnforcer {
    /// The game that starts at `position`: its free cells, and what is left of its open sets. If the
    /// avoider already owns a whole set, that is one empty set.
    ///
    /// # Errors
    ///
    /// Never for a position of this game.
    pub fn starting_at(&self, position: &Position) -> Result<Self, crate::Error> {
        let free: Vec<_> = position.free_cells().collect();
        let renumbered = |set| {
            let rest = self.rest_of(set, position);
            Vec::from_iter(rest.map(|cell| free.partition_point(|&other| other < cell)))
        };
        let sets = position.open_sets().map(renumbered).chain(position.completed.then(Vec::new));
        Ok(Self::from_indices(free.iter().map(|&cell| self.name(cell)), sets)?
            .with_first(position.mover))
    }

    /// The free cells of the set with this index.
    pub(crate) fn rest_of<'a>(
        &'a self,
        set: usize,
        position: &'a Position,
    ) -> impl Iterator<Item = Cell> + Clone {
        self.sets[set].iter().copied().filter(|cell| position.free[cell.index()])
    }
}

impl Game for AvoiderEnforcer {
    type State = Position;
    type Move = Cell;

    const ACYCLIC: bool = true;

    fn start(&self) -> Position {
        let mut position = Position {
            free: bitbox![usize, Lsb0; 1; self.cells().len()],
            open: bitbox![usize, Lsb0; 1; self.sets.len()],
            completed: false,
            mover: self.first(),
        };
        if self.sets().any(<[Cell]>::is_empty) {
            position.complete();
        }
        position
    }

    fn status(&self, position: &Position) -> Status {
        match position.settled() {
            Some(winner) if position.free.not_any() => Status::Over(Outcome::Win(winner)),
            _ => Status::Turn(position.mover),
        }
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Cell>) {
        out.extend(position.free_cells());
    }

    fn apply(&self, position: &Position, cell: Cell) -> Position {
        let mut next = position.clone();
        next.free.set(cell.index(), false);
        next.mover = position.mover.opponent();
        let mut sets_of = self.incidence[cell.index()].iter().map(|&set| set as usize);
        if position.mover == Self::ENFORCER {
            sets_of.for_each(|set| next.open.set(set, false));
        } else if sets_of.any(|set| next.open[set] && self.rest_of(set, &next).next().is_none()) {
            next.complete();
        }
        next
    }
}
