//! The formula game.

use solver_engine::{Game, MoveList, Outcome, Player, SharedVec, Status};

use crate::{Lit, Qbf, matrix::Code};

/// A position of the formula game: how far play has come, and which clauses are still open. It
/// forgets the values that led there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    next: usize,
    /// `None` once a clause is falsified.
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
            (matrix.holding(!code))
                .any(|clause| open.contains(clause) && matrix.clauses[clause].ends_with(&[!code]))
        };
        let mut open = position.open.clone().filter(|open| !falsifies(open));
        if let Some(open) = &mut open {
            for clause in matrix.holding(code) {
                open.remove(clause);
            }
        }
        Position { next: position.next + 1, open }
    }
}

/// A set of the numbers below some bound, which only shrinks and is cheap to keep at every ply.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Subset {
    removed: SharedVec<u16>,
    len: usize,
}

impl Subset {
    const WORD: usize = u16::BITS as usize;

    pub(crate) fn full(len: usize) -> Self {
        Self { removed: std::iter::repeat_n(0, len.div_ceil(Self::WORD)).collect(), len }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn contains(&self, item: usize) -> bool {
        self.removed[item / Self::WORD] >> (item % Self::WORD) & 1 == 0
    }

    /// Whether `item` was there.
    pub(crate) fn remove(&mut self, item: usize) -> bool {
        let was_there = self.contains(item);
        if was_there {
            let word = item / Self::WORD;
            self.removed.set(word, self.removed[word] | 1 << (item % Self::WORD));
            self.len -= 1;
        }
        was_there
    }
}
