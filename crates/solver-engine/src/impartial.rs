//! Grundy values of impartial games.
//!
//! A position has value `n` exactly when the player to move loses its sum with a Nim heap of `n`.
//! So the ordinary search, with its table, threads and cut-offs, finds the value heap by heap.

use std::hash::Hasher;

use crate::{Error, Game, Guide, Key, KeySpace, MoveList, Outcome, Plain, Player, Solver, Status};

/// A game in which turns alternate, both players have the same moves, and the last to move wins.
pub trait Impartial: Game {}

/// A guide whose knowledge also holds in sums of games: equal keys mean equal Grundy values, and a
/// move is left out only if one that is kept leads to the same value. Only [`Guide::key`] and
/// [`Guide::moves`] are used.
pub trait ImpartialGuide<G: Impartial>: Guide<G> {}

impl<G: Impartial> ImpartialGuide<G> for Plain {}

impl<G: Impartial, H: ImpartialGuide<G>> Solver<'_, G, H> {
    /// The Grundy value, or nimber, of a position. It is 0 exactly when the player to move loses.
    pub fn grundy(&mut self, state: &G::State) -> Result<u32, Error> {
        self.call(|call| {
            let sum = WithHeap { game: call.game, guide: call.guide };
            let mut position = (state.clone(), 0, Player::First);
            while call.on(&sum, &sum).outcome(&position)?.0 == Outcome::Win(Player::First) {
                position.1 += 1;
            }
            Ok(position.1)
        })
    }
}

/// The sum of a game and a Nim heap, and its own guide.
struct WithHeap<'a, G, H> {
    game: &'a G,
    guide: &'a H,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SumMove<M> {
    InGame(M),
    HeapTo(u32),
}

impl<G: Impartial, H: ImpartialGuide<G>> Game for WithHeap<'_, G, H> {
    type State = (G::State, u32, Player);
    type Move = SumMove<G::Move>;

    fn start(&self) -> Self::State {
        (self.game.start(), 0, Player::First)
    }

    fn status(&self, &(.., mover): &Self::State) -> Status {
        Status::Turn(mover)
    }

    fn moves(&self, (state, heap, _): &Self::State, out: &mut MoveList<Self::Move>) {
        out.extend((0..*heap).map(SumMove::HeapTo));
        if let Status::Turn(_) = self.game.status(state) {
            let mut moves = MoveList::new();
            self.guide.moves(self.game, state, &mut moves);
            out.extend(moves.iter().copied().map(SumMove::InGame));
        }
    }

    fn apply(&self, (state, heap, mover): &Self::State, mv: Self::Move) -> Self::State {
        match mv {
            SumMove::InGame(mv) => (self.game.apply(state, mv), *heap, mover.opponent()),
            SumMove::HeapTo(heap) => (state.clone(), heap, mover.opponent()),
        }
    }
}

impl<G: Impartial, H: ImpartialGuide<G>> Guide<Self> for WithHeap<'_, G, H> {
    const KEYS: KeySpace = H::KEYS.within("sum with a heap");

    fn key(&self, _: &Self, (state, heap, _): &<Self as Game>::State, key: &mut Key) {
        key.write_u32(*heap);
        if let Status::Turn(_) = self.game.status(state) {
            self.guide.key(self.game, state, key);
        }
    }
}
