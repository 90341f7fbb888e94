//! The sum of an impartial game and a Nim heap, from which Grundy values follow.
//!
//! Where a position falls apart, each part but the largest is replaced by its Grundy value, which goes
//! into the heap. The largest is then only asked who wins beside that heap, which keeps the cut-offs
//! (Lemoine and Viennot, *Nimbers are inevitable*).

use std::{
    hash::Hasher,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{
    Error, Fingerprint, Game, Guide, Impartial, ImpartialGuide, Interrupt, Key, KeySpace, MoveList,
    Outcome, Player, Search, Status, Table,
    call::Notes,
    search::{History, StateTables},
    transposition_table::{ExactTable, hash_of},
};

/// Each search of a part takes call stack. From half this depth on, the largest part stays in the
/// search that met it, and at this depth so do all.
const MAX_DEPTH: u32 = 48;
/// The search orders moves by playing every reply to each. In a game that falls apart, that costs more
/// than it saves on a longer list: Kayles with 200 pins takes about 40 times as long.
const MAX_TO_ORDER: usize = 32;

/// What is kept of one game's sums with a heap.
pub(crate) struct SumNotes<G: Game> {
    pub notes: Notes<Sum<G::State>, SumMove<G::Move>>,
    values: GrundyValues<G::State>,
}

/// Those of the parts met so far, under the guide's key or else whole.
struct GrundyValues<S> {
    by_key: ExactTable<Fingerprint, u32>,
    whole: ExactTable<S, u32>,
    has_fallen_apart: AtomicBool,
}

impl<G: Game> Default for SumNotes<G> {
    fn default() -> Self {
        let (notes, by_key, whole, has_fallen_apart) = Default::default();
        Self { notes, values: GrundyValues { by_key, whole, has_fallen_apart } }
    }
}

/// The game, and its own guide.
pub(crate) struct WithHeap<'a, G: Game, H> {
    game: &'a G,
    guide: &'a H,
    states: &'a StateTables<Sum<G::State>>,
    values: &'a GrundyValues<G::State>,
    table: &'a Table,
    /// The searches of parts that this one is within.
    depth: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sum<S> {
    /// `None` once only the heap is left.
    state: Option<S>,
    heap: u32,
    mover: Player,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Whole,
    /// The state has parts whose values are still to be found.
    Split,
    /// After a move that neither passed the turn nor won the game.
    NotNormalPlay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SumMove<M> {
    InGame(M),
    HeapTo(u32),
}

impl<'a, G: Impartial, H: ImpartialGuide<G>> WithHeap<'a, G, H> {
    pub(crate) fn new(game: &'a G, guide: &'a H, sums: &'a SumNotes<G>, table: &'a Table) -> Self {
        Self { game, guide, states: &sums.notes.states, values: &sums.values, table, depth: 0 }
    }

    /// The parts of any position.
    pub(crate) fn parts(&self, state: &G::State) -> impl Iterator<Item = G::State> {
        self.game.status(state).mover().map(|_| self.game.parts(state)).into_iter().flatten()
    }

    /// A position as it stands, with the first player to move.
    pub(crate) fn position(&self, state: &G::State, heap: u32) -> Sum<G::State> {
        let kind = if self.parts(state).next().is_some() { Kind::Split } else { Kind::Whole };
        Sum { kind, ..self.whole(state.clone(), heap) }
    }

    fn whole(&self, state: G::State, heap: u32) -> Sum<G::State> {
        let state = self.game.status(&state).mover().map(|_| state);
        Sum { state, heap, mover: Player::First, kind: Kind::Whole }
    }

    /// Whether the player to move wins.
    pub(crate) fn wins(
        &self,
        search: &mut Search<'_>,
        sum: &Sum<G::State>,
    ) -> Result<bool, Interrupt> {
        search.count_node()?;
        let outcome = search.outcome(self, self, (self.states, &mut History::default()), sum)?;
        Ok(outcome == Outcome::Win(sum.mover))
    }

    /// The value of a part, given a way to tell whether the player to move `wins` a sum.
    pub(crate) fn grundy<E>(
        &self,
        part: G::State,
        mut wins: impl FnMut(&Sum<G::State>) -> Result<bool, E>,
    ) -> Result<u32, E> {
        if let Some(value) = self.known(&part) {
            return Ok(value);
        }
        let (key, mut sum) = (self.fingerprint(&part), self.whole(part, 0));
        while wins(&sum)? {
            sum.heap += 1;
        }
        let GrundyValues { by_key, whole, .. } = self.values;
        match (key, &sum.state) {
            (Some(key), _) => by_key.put(self.table, (hash_of(&key), &key), 1, |_| sum.heap),
            (None, Some(part)) => whole.put(self.table, (hash_of(part), part), 1, |_| sum.heap),
            (None, None) => {}
        }
        Ok(sum.heap)
    }

    fn fingerprint(&self, part: &G::State) -> Option<Fingerprint> {
        let mut key = Key::default();
        self.guide.key(self.game, part, &mut key);
        key.written()
    }

    fn known(&self, part: &G::State) -> Option<u32> {
        let Status::Turn(_) = self.game.status(part) else { return Some(0) };
        match self.fingerprint(part) {
            Some(key) => self.values.by_key.get(hash_of(&key), &key),
            None => self.values.whole.get(hash_of(part), part),
        }
    }

    /// The position with its parts of known value put into the heap, unless several others remain.
    #[inline(always)]
    fn reduced(&self, state: G::State, heap: u32, mover: Player) -> Sum<G::State> {
        let (mut reduced, mut kind) = (None, Kind::Whole);
        for part in self.game.parts(&state) {
            let sum = reduced.get_or_insert(Sum { state: None, heap, mover, kind });
            match self.known(&part) {
                Some(value) => sum.heap ^= value,
                None if sum.state.is_none() => sum.state = Some(part),
                None => {
                    (reduced, kind) = (None, Kind::Split);
                    break;
                }
            }
        }
        reduced.unwrap_or(Sum { state: Some(state), heap, mover, kind })
    }

    /// Whether the player to move wins, unless the search is too deep to go into the largest part.
    fn wins_by_parts(
        &self,
        search: &mut Search<'_>,
        state: &G::State,
        mut heap: u32,
    ) -> Result<Option<bool>, Interrupt> {
        let (inner, mut largest) = (Self { depth: self.depth + 1, ..*self }, None);
        for part in self.game.parts(state) {
            let mut part = (self.game.legal_moves(&part).len(), part);
            match &mut largest {
                None => largest = Some(part),
                Some(largest) => {
                    if part.0 > largest.0 {
                        std::mem::swap(largest, &mut part);
                    }
                    search.count_node()?;
                    self.values.has_fallen_apart.store(true, Relaxed);
                    heap ^= self.grundy(part.1, |sum| inner.wins(search, sum))?;
                }
            }
        }
        let largest = largest.filter(|_| self.depth < MAX_DEPTH / 2);
        largest.map(|(_, part)| inner.wins(search, &self.whole(part, heap))).transpose()
    }
}

impl<G: Impartial, H: ImpartialGuide<G>> Game for WithHeap<'_, G, H> {
    type State = Sum<G::State>;
    type Move = SumMove<G::Move>;

    const ACYCLIC: bool = G::ACYCLIC;

    fn start(&self) -> Self::State {
        self.position(&self.game.start(), 0)
    }

    fn status(&self, sum: &Self::State) -> Status {
        match (&sum.state, sum.kind) {
            (None, Kind::Whole) if sum.heap > 0 => Status::Over(Outcome::Win(sum.mover)),
            (None, Kind::Whole) => Status::Over(Outcome::Win(sum.mover.opponent())),
            _ => Status::Turn(sum.mover),
        }
    }

    #[inline(always)]
    fn moves(&self, sum: &Self::State, out: &mut MoveList<Self::Move>) {
        out.extend((0..sum.heap).map(SumMove::HeapTo));
        if let Some(state) = &sum.state {
            let mut moves = MoveList::new();
            self.guide.moves(self.game, state, &mut moves);
            out.extend(moves.iter().copied().map(SumMove::InGame));
            out.is_unordered = moves.is_unordered
                && (moves.len() <= MAX_TO_ORDER || !self.values.has_fallen_apart.load(Relaxed));
        }
    }

    #[inline(always)]
    fn apply(&self, sum: &Self::State, mv: Self::Move) -> Self::State {
        let (heap, mover) = (sum.heap, sum.mover.opponent());
        let (mv, before) = match (mv, &sum.state) {
            (SumMove::InGame(mv), Some(before)) => (mv, before),
            (SumMove::HeapTo(heap), _) => return Sum { heap, mover, ..sum.clone() },
            (SumMove::InGame(_), None) => unreachable!("a heap alone has no other moves"),
        };
        let (state, last) = (self.game.apply(before, mv), self.game.status(before).mover());
        let is_won = |outcome| last.map(Outcome::Win) == Some(outcome);
        match self.game.status(&state) {
            Status::Turn(next)
                if Some(next) != last && is_won(self.game.stalemate(&state, next)) =>
            {
                self.reduced(state, heap, mover)
            }
            Status::Over(outcome) if is_won(outcome) => {
                Sum { state: None, heap, mover, kind: Kind::Whole }
            }
            _ => Sum { state: None, heap, mover, kind: Kind::NotNormalPlay },
        }
    }
}

impl<G: Impartial, H: ImpartialGuide<G>> Guide<Self> for WithHeap<'_, G, H> {
    const KEYS: KeySpace = H::KEYS.within("sum with a heap");

    #[inline(always)]
    fn key(&self, _: &Self, sum: &Sum<G::State>, key: &mut Key) {
        key.write_u32(sum.heap);
        match &sum.state {
            Some(state) => self.guide.key(self.game, state, key),
            // No result is ever stored for such a state, so it gets as far as `hand_over`.
            None => key.decline(),
        }
    }

    #[inline(always)]
    fn moves(&self, _: &Self, sum: &Sum<G::State>, out: &mut MoveList<SumMove<G::Move>>) {
        Game::moves(self, sum, out);
    }

    #[inline(always)]
    fn hand_over(
        &self,
        _: &Self,
        sum: &Sum<G::State>,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let state = sum.state.as_ref().ok_or(Error::NotImpartial)?;
        let wins = if sum.kind == Kind::Split && self.depth < MAX_DEPTH {
            self.wins_by_parts(search, state, sum.heap)?
        } else {
            self.guide.hand_over_with_heap(self.game, state, sum.heap, search)?
        };
        Ok(wins.map(|wins| Outcome::Win(if wins { sum.mover } else { sum.mover.opponent() })))
    }
}
