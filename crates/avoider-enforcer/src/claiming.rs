//! The rules, in the form that colours cells.

use solver_engine::{Game, MoveList, Outcome, Player, Status};

use crate::{AvoiderEnforcer, Cell};

/// A game played exactly as in Definition 2.1 of *Paintbucket on graphs is PSPACE-complete*: the
/// players colour cells, and the sets are looked at only in the end.
///
/// It has the moves and the winners of the [`AvoiderEnforcer`] that it comes from, which is the one
/// to solve.
#[derive(Clone, Copy, Debug)]
pub struct Claiming<'g>(&'g AvoiderEnforcer);

/// Who owns each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Claims {
    owners: Vec<Option<Player>>,
    mover: Player,
}

impl Claims {
    /// The player who has claimed `cell`, if one has.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        *self.owners.get(cell.index())?
    }
}

impl AvoiderEnforcer {
    /// This game in the form that remembers who owns each cell.
    pub fn claiming(&self) -> Claiming<'_> {
        Claiming(self)
    }
}

impl Game for Claiming<'_> {
    type State = Claims;
    type Move = Cell;

    const ACYCLIC: bool = true;

    fn start(&self) -> Claims {
        Claims { owners: vec![None; self.0.cells().len()], mover: self.0.first() }
    }

    fn status(&self, claims: &Claims) -> Status {
        let is_hers = |&cell: &Cell| claims.owner(cell) == Some(AvoiderEnforcer::AVOIDER);
        if claims.owners.contains(&None) {
            Status::Turn(claims.mover)
        } else if self.0.sets().any(|set| set.iter().all(is_hers)) {
            Status::Over(Outcome::Win(AvoiderEnforcer::ENFORCER))
        } else {
            Status::Over(Outcome::Win(AvoiderEnforcer::AVOIDER))
        }
    }

    fn moves(&self, claims: &Claims, out: &mut MoveList<Cell>) {
        out.extend(self.0.cells().filter(|&cell| claims.owner(cell).is_none()));
    }

    fn apply(&self, claims: &Claims, cell: Cell) -> Claims {
        let mut owners = claims.owners.clone();
        owners[cell.index()] = Some(claims.mover);
        Claims { owners, mover: claims.mover.opponent() }
    }
}
