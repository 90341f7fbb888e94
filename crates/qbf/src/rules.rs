//! The formula game.

use solver_engine::{Game, MoveList, Outcome, Player, Status};

use crate::{Error, Lit, Qbf, builder::Draft, matrix::Code, subset::Subset};

/// A position of the formula game: how far play has come, and which clauses are still open. It
/// forgets the values that led there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    next: usize,
    /// The clauses that are not yet satisfied; `None` once one is falsified.
    pub(crate) open: Option<Subset>,
}

impl Position {
    /// How many variables are set, which is the place in the prefix of the next one.
    pub fn assigned(&self) -> usize {
        self.next
    }

    /// Who wins however play goes on, if a clause is falsified or all are satisfied.
    pub fn settled(&self) -> Option<Player> {
        match &self.open {
            None => Some(Qbf::FORALL),
            Some(open) => open.is_empty().then_some(Qbf::EXISTS),
        }
    }
}

impl Qbf {
    /// The game that starts at `position`: its unset variables, and what is left of its open clauses.
    /// If a clause is already falsified, that is one empty clause.
    ///
    /// # Errors
    ///
    /// Never for a position of this game.
    pub fn starting_at(&self, position: &Position) -> Result<Self, Error> {
        let mut draft = Draft::binding(self, |place| place >= position.next)?;
        for clause in self.open_clauses(position) {
            draft.clause(clause.map(|code| self.lit(code)))?;
        }
        if position.open.is_none() {
            draft.end_clause()?;
        }
        draft.finish()
    }

    /// The unset literals of each open clause.
    pub(crate) fn open_clauses(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = impl Iterator<Item = Code>> {
        let is_open = |id| position.open.as_ref().is_some_and(|open| open.contains(id));
        let open = self.matrix().clauses.iter().enumerate().filter(move |&(id, _)| is_open(id));
        open.map(|(_, clause)| clause.iter().copied().filter(|code| code.place() >= position.next))
    }
}

impl Game for Qbf {
    type State = Position;
    type Move = Lit;

    const ACYCLIC: bool = true;

    fn start(&self) -> Position {
        let clauses = &self.matrix().clauses;
        let is_satisfiable = clauses.iter().all(|clause| !clause.is_empty());
        Position { next: 0, open: is_satisfiable.then(|| Subset::full(clauses.len())) }
    }

    fn status(&self, position: &Position) -> Status {
        match self.prefix.get(position.next) {
            Some((quantifier, _)) => Status::Turn(quantifier.player()),
            None if position.open.is_some() => Status::Over(Outcome::Win(Self::EXISTS)),
            None => Status::Over(Outcome::Win(Self::FORALL)),
        }
    }

    fn moves(&self, position: &Position, out: &mut MoveList<Lit>) {
        let (_, var) = self.prefix[position.next];
        out.extend([var.lit(true), var.lit(false)]);
    }

    fn apply(&self, position: &Position, lit: Lit) -> Position {
        let (matrix, code) = (self.matrix(), Code::new(position.next, lit.is_positive()));
        let falsifies = |open: &Subset| {
            (matrix.occurrences(!code))
                .any(|clause| open.contains(clause) && matrix.clauses[clause].ends_with(&[!code]))
        };
        let mut open = position.open.clone().filter(|open| !falsifies(open));
        if let Some(open) = &mut open {
            for clause in matrix.occurrences(code) {
                open.remove(clause);
            }
        }
        Position { next: position.next + 1, open }
    }
}
