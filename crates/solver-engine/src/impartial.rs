//! Grundy values of impartial games.
//!
//! A position has value `n` exactly when the player to move loses its sum with a Nim heap of `n`.
//! So the ordinary search, with its table, threads and cut-offs, finds the value heap by heap.

use crate::{
    Error, Game, Guide, Plain, Player, Solver,
    call::Call,
    nim_sum::{Sum, WithHeap},
};

/// A game in which turns alternate, both players have the same moves, and the last to move wins.
pub trait Impartial: Game {}

/// A guide whose knowledge also holds in sums of games: equal keys mean equal Grundy values, and a
/// move is left out only if one that is kept leads to the same value. Only [`Guide::key`] and
/// [`Guide::moves`] are used.
pub trait ImpartialGuide<G: Impartial>: Guide<G> {}

impl<G: Impartial> ImpartialGuide<G> for Plain {}

impl<G: Impartial, H: ImpartialGuide<G>> Solver<'_, G, H> {
    /// The Grundy value, or nimber, of a position. It is 0 exactly when the player to move loses.
    ///
    /// # Errors
    ///
    /// [`Error::NotImpartial`] if the search meets a cycle, a move that does not pass the turn, or an ending
    /// that the last to move does not win, as in misère play. Otherwise as for [`Solver::solve`].
    pub fn grundy(&mut self, state: &G::State) -> Result<u32, Error> {
        self.call_with_sums(|&Call { game, guide, context, threads, .. }, notes| {
            let sum = WithHeap { game, guide };
            let call = Call { game: &sum, guide: &sum, notes, context, threads };
            let mut position = Sum::new(state.clone());
            loop {
                match call.outcome(&position)?.0.winner() {
                    Some(Player::First) if !call.has_cycle() => position.heap += 1,
                    Some(Player::Second) if !call.has_cycle() => return Ok(position.heap),
                    _ => return Err(Error::NotImpartial),
                }
            }
        })
    }
}
