//! Grundy values of impartial games.
//!
//! A position has value `n` exactly when the player to move loses its sum with a Nim heap of `n`.
//! So the ordinary search, with its table, threads and cut-offs, finds the value heap by heap.

use crate::{
    Error, Game, Guide, Interrupt, Plain, Player, Search, Solver,
    call::Call,
    nim_sum::{Sum, SumMove, SumNotes, WithHeap},
};

/// A game in which turns alternate, both players have the same moves, and the last to move wins.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Impartial: Game {
    /// Positions whose sum is this one, which is not over. Each is then solved by itself, and only
    /// once, so give like parts in one form. Those with no moves may be left out, and it does not
    /// matter who is to move in them. By default there are none, and then the position is taken whole.
    #[inline]
    fn parts(&self, state: &Self::State) -> impl Iterator<Item = Self::State> {
        std::iter::empty()
    }
}

/// A guide whose knowledge also holds in sums of games: equal keys mean equal Grundy values, and a
/// move is left out only if one that is kept leads to the same value. Of [`Guide`], only `key` and
/// `moves` are used.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait ImpartialGuide<G: Impartial>: Guide<G> {
    /// Whether the player to move wins the position beside a Nim heap, found as one of another game
    /// with [`Search::wins_with_heap`]. `None` goes on with this game's moves.
    ///
    /// # Errors
    ///
    /// The [`Interrupt`] that the search gave.
    #[inline]
    fn hand_over_with_heap(
        &self,
        game: &G,
        state: &G::State,
        heap: u32,
        search: &mut Search<'_>,
    ) -> Result<Option<bool>, Interrupt> {
        Ok(None)
    }
}

impl<G: Impartial> ImpartialGuide<G> for Plain {}

impl Search<'_> {
    /// Whether the player to move wins a position of an impartial game beside a Nim heap, under normal
    /// play. With an empty heap, [`Guide::hand_over`] can so find a winner [part by
    /// part](Impartial::parts). Otherwise it is like [`Search::solve`].
    ///
    /// # Errors
    ///
    /// As for [`Search::solve`].
    pub fn wins_with_heap<G: Impartial, H: ImpartialGuide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        state: &G::State,
        heap: u32,
    ) -> Result<bool, Interrupt> {
        const { assert!(H::KEYS.is_named(), "a guide that is handed over to must set `KEYS`") };
        let notes = SumNotes::default();
        let sum = WithHeap::new(game, guide, &notes, self.context.table);
        sum.wins(self, &sum.position(state, heap))
    }
}

impl<G: Impartial, H: ImpartialGuide<G>> Solver<'_, G, H> {
    /// The Grundy value, or nimber, of a position. It is 0 exactly when the player to move loses.
    ///
    /// # Errors
    ///
    /// [`Error::NotImpartial`] if the search meets a cycle, a move that does not pass the turn, or an ending
    /// that the last to move does not win, as in misère play. Otherwise as for [`Solver::solve`].
    pub fn grundy(&mut self, state: &G::State) -> Result<u32, Error> {
        self.call_with_heap(|call| call.grundy(state))
    }

    /// For each Grundy value below that of a position, from 0, a move to a position of that value.
    /// These are all the moves that a sum of games can call for.
    ///
    /// # Errors
    ///
    /// As for [`Solver::grundy`].
    pub fn grundy_moves(&mut self, state: &G::State) -> Result<Vec<G::Move>, Error> {
        self.call_with_heap(|call| {
            // Beside too small a heap, only a move to the value of that heap wins.
            let move_to = |heap| match call.solve_loosely(&call.game.position(state, heap))? {
                (_, Some(SumMove::InGame(mv))) => Ok(mv),
                _ => Err(Error::InconsistentGuide),
            };
            (0..call.grundy(state)?).map(move_to).collect()
        })
    }

    fn call_with_heap<T>(
        &mut self,
        job: impl FnOnce(&SumCall<'_, G, H>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.call_with_sums(|&Call { game, guide, context, threads, .. }, sums| {
            let sum = WithHeap::new(game, guide, sums, context.table);
            job(&Call { game: &sum, guide: &sum, notes: &sums.notes, context, threads })
        })
    }
}

type SumCall<'a, G, H> = Call<'a, WithHeap<'a, G, H>, WithHeap<'a, G, H>>;

impl<G: Impartial, H: ImpartialGuide<G>> SumCall<'_, G, H> {
    fn grundy(&self, state: &G::State) -> Result<u32, Error> {
        let wins = |sum: &Sum<G::State>| match self.outcome(sum)?.0.winner() {
            Some(winner) if !self.has_cycle() => Ok(winner == Player::First),
            _ => Err(Error::NotImpartial),
        };
        let mut total = None;
        for part in self.game.parts(state) {
            // A part that has been met before takes no node.
            self.tracker().spend(0)?;
            *total.get_or_insert(0) ^= self.game.grundy(part, wins)?;
        }
        total.map_or_else(|| self.game.grundy(state.clone(), wins), Ok)
    }
}
