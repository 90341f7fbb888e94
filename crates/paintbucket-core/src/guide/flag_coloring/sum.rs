//! A disconnected board as the sum of its parts.
//!
//! By the Sprague-Grundy theorem a part can stand in for a Nim heap: the one with which it makes a
//! lost sum. So the parts are searched one at a time, and not in every combination.

use std::hash::Hasher;

use solver_engine::{
    Game, Guide, Guided, Interrupt, Key, KeySpace, MoveList, Outcome, Search, Status,
};

use crate::{Fill, FlagColoring, FlagPosition};

/// The outcome of a position, if it has more than one unfinished part.
pub(super) fn outcome(
    game: &FlagColoring,
    position: &FlagPosition,
    search: &mut Search<'_>,
) -> Result<Option<Outcome>, Interrupt> {
    let (sum, mut parts, mut total) = (WithHeap(game), game.parts(position), 0);
    if parts.len() < 2 {
        return Ok(None);
    }
    let mut solve = |part: &FlagPosition, heap| search.solve(&sum, &sum, &(part.clone(), heap));
    let smaller = parts.len() - 1;
    for part in parts.by_ref().take(smaller) {
        let mut heap = 0;
        while solve(&part, heap)? == Outcome::Win(position.mover) {
            heap += 1;
        }
        total ^= heap;
    }
    parts.next().map(|largest| solve(&largest, total)).transpose()
}

/// The game beside a Nim heap, and its own guide.
struct WithHeap<'g>(&'g FlagColoring);

type Sum = (FlagPosition, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    OnBoard(Fill),
    HeapTo(u32),
}

impl Game for WithHeap<'_> {
    type State = Sum;
    type Move = Move;

    const ACYCLIC: bool = true;

    fn start(&self) -> Sum {
        (self.0.start(), 0)
    }

    fn status(&self, (position, _): &Sum) -> Status {
        Status::Turn(position.mover)
    }

    fn moves(&self, (position, heap): &Sum, out: &mut MoveList<Move>) {
        out.extend((0..*heap).map(Move::HeapTo));
        let mut fills = MoveList::new();
        self.0.guide().moves(self.0, position, &mut fills);
        out.extend(fills.iter().copied().map(Move::OnBoard));
    }

    fn apply(&self, (position, heap): &Sum, mv: Move) -> Sum {
        match mv {
            Move::OnBoard(fill) => (self.0.apply(position, fill), *heap),
            Move::HeapTo(heap) => {
                let mut next = position.clone();
                next.mover = position.mover.opponent();
                (next, heap)
            }
        }
    }
}

impl Guide<Self> for WithHeap<'_> {
    const KEYS: KeySpace = KeySpace::universal("flag-coloring/with a heap");

    fn key(&self, _: &Self, (position, heap): &Sum, key: &mut Key) {
        key.write_u32(*heap);
        self.0.guide().key(self.0, position, key);
    }

    fn moves(&self, _: &Self, sum: &Sum, out: &mut MoveList<Move>) {
        Game::moves(self, sum, out);
    }
}
