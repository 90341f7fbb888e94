//! The sum of an impartial game and a Nim heap, from which Grundy values follow.

use std::hash::Hasher;

use crate::{
    Error, Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search, Status,
};

/// The game, and its own guide.
pub(crate) struct WithHeap<'a, G, H> {
    pub game: &'a G,
    pub guide: &'a H,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sum<S> {
    state: S,
    pub heap: u32,
    mover: Player,
    /// False after a move that neither passed the turn nor won the game.
    is_normal_play: bool,
}

impl<S> Sum<S> {
    /// With an empty heap, and the first player to move.
    pub(crate) fn new(state: S) -> Self {
        Self { state, heap: 0, mover: Player::First, is_normal_play: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SumMove<M> {
    InGame(M),
    HeapTo(u32),
}

impl<G: Game, H: Guide<G>> Game for WithHeap<'_, G, H> {
    type State = Sum<G::State>;
    type Move = SumMove<G::Move>;

    const ACYCLIC: bool = G::ACYCLIC;

    fn start(&self) -> Self::State {
        Sum::new(self.game.start())
    }

    fn status(&self, sum: &Self::State) -> Status {
        Status::Turn(sum.mover)
    }

    fn moves(&self, sum: &Self::State, out: &mut MoveList<Self::Move>) {
        out.extend((0..sum.heap).map(SumMove::HeapTo));
        if let Status::Turn(_) = self.game.status(&sum.state) {
            let mut moves = MoveList::new();
            self.guide.moves(self.game, &sum.state, &mut moves);
            out.extend(moves.iter().copied().map(SumMove::InGame));
            out.is_unordered = moves.is_unordered;
        }
    }

    fn apply(&self, sum: &Self::State, mv: Self::Move) -> Self::State {
        let mover = sum.mover.opponent();
        let mv = match mv {
            SumMove::InGame(mv) => mv,
            SumMove::HeapTo(heap) => return Sum { heap, mover, ..sum.clone() },
        };
        let state = self.game.apply(&sum.state, mv);
        let (last, status) = (self.game.status(&sum.state).mover(), self.game.status(&state));
        let is_normal_play = last.is_some_and(|last| {
            let won = Outcome::Win(last);
            match status {
                Status::Turn(next) => next != last && self.game.stalemate(&state, next) == won,
                Status::Over(outcome) => outcome == won,
            }
        });
        Sum { state, heap: sum.heap, mover, is_normal_play }
    }
}

impl<G: Game, H: Guide<G>> Guide<Self> for WithHeap<'_, G, H> {
    const KEYS: KeySpace = H::KEYS.within("sum with a heap");

    fn key(&self, _: &Self, sum: &Sum<G::State>, key: &mut Key) {
        key.write_u32(sum.heap);
        match self.game.status(&sum.state) {
            // No result is ever stored for such a state, so it gets as far as `hand_over`.
            _ if !sum.is_normal_play => key.decline(),
            Status::Turn(_) => self.guide.key(self.game, &sum.state, key),
            Status::Over(_) => {}
        }
    }

    fn moves(&self, _: &Self, sum: &Sum<G::State>, out: &mut MoveList<SumMove<G::Move>>) {
        Game::moves(self, sum, out);
    }

    fn hand_over(
        &self,
        _: &Self,
        sum: &Sum<G::State>,
        _: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        if sum.is_normal_play { Ok(None) } else { Err(Error::NotImpartial.into()) }
    }
}
