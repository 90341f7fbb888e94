//! Move ordering, as in game search: a move that has won at a level is tried there again, first as
//! the answer to the same move of the opponent, and then by how often it has won.

use crate::{
    HashMap,
    sat::{
        cdcl::{Sat, SatLit},
        clock::{Clock, Halt},
    },
};

/// So many of the best moves are kept.
const MAX_MOVES: usize = 16;
/// What is left of a score after each later win.
const DECAY: f32 = 0.9;
const MAX_REPLIES: usize = 1 << 12;

/// A move is the values of a level, as bits. Levels that are too wide for that seldom repeat one.
#[derive(Default)]
pub(super) struct History {
    /// Moves with their scores, the best first.
    best: Vec<(u64, f32)>,
    replies: HashMap<u64, u64>,
}

/// The move made at `places`.
pub(super) fn move_at(places: &[usize], values: &[bool]) -> Option<u64> {
    let bits = || places.iter().rev().fold(0, |bits, &place| bits << 1 | u64::from(values[place]));
    (places.len() <= 64).then(bits)
}

impl History {
    pub(super) fn reward(&mut self, before: Option<u64>, mv: u64) {
        if let Some(before) = before.filter(|_| self.replies.len() < MAX_REPLIES) {
            self.replies.insert(before, mv);
        }
        self.best.iter_mut().for_each(|(_, score)| *score *= DECAY);
        match self.best.iter_mut().find(|(known, _)| *known == mv) {
            Some((_, score)) => *score += 1.0,
            None => {
                self.best.truncate(MAX_MOVES - 1);
                self.best.push((mv, 1.0));
            }
        }
        self.best.sort_by(|a, b| b.1.total_cmp(&a.1));
    }

    /// The moves to try after the opponent's move `before`, in order.
    pub(super) fn moves(&self, before: Option<u64>) -> Vec<u64> {
        let reply = before.and_then(|before| self.replies.get(&before));
        reply.copied().into_iter().chain(self.best.iter().map(|&(mv, _)| mv)).collect()
    }
}

/// Solves under `assumptions`, with the first of `moves` that they allow. `own` gives the variable
/// of each bit.
pub(super) fn solve(
    sat: &mut Sat,
    mut assumptions: Vec<SatLit>,
    own: impl Iterator<Item = (usize, SatLit)> + Clone,
    moves: &[u64],
    clock: &Clock,
) -> Result<bool, Halt> {
    let given = assumptions.len();
    for &mv in moves {
        assumptions.extend(own.clone().map(|(bit, var)| var.signed(mv >> bit & 1 == 1)));
        if sat.solve(&assumptions, clock)? {
            return Ok(true);
        } else if !assumptions.drain(given..).any(|lit| sat.failed(lit)) {
            return Ok(false);
        }
    }
    sat.solve(&assumptions, clock)
}
