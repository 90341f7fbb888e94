//! Where workers part ways.
//!
//! All the moves of a lost position need refuting, so workers can take one each. In a won position
//! that wastes all but one of them. So they spread at once where the mover is expected to lose, and
//! elsewhere only after the first move has failed. The mover at the root is expected to win, and the
//! expectation alternates down the line.
//!
//! A worker takes one of the least crowded moves. Workers with the same stale news would all choose
//! alike, so each draws its own lot among them.

use super::{Worker, worker::Open};
use crate::{Fingerprint, Key, Player};

/// A mover who was expected to win is expected to lose after so many moves have failed.
const FAILURES: usize = 3;
/// The lot is drawn among at most so many moves.
const FEW: usize = 16;
/// Only so many of the remaining moves are looked at.
const WINDOW: usize = 64;

impl Open {
    /// Whether `mover` is expected to lose after the move that has just been begun here.
    #[inline]
    pub(super) fn forecast(&self, mover: Player) -> bool {
        (self.expects_to_lose || self.tried > FAILURES) == (mover == self.mover)
    }
}

impl Worker<'_> {
    /// Counts a move in the last open position. True if it is one to [`choose`](Self::choose).
    #[inline]
    pub(crate) fn begin_move(&mut self) -> bool {
        let Some(open) = self.path.last_mut() else { return false };
        open.tried += 1;
        open.has_others && (open.expects_to_lose || open.tried > 1)
    }

    /// Which of `count` remaining moves to take. `name` gives the position after each, or `None` if
    /// its result is known.
    #[cold]
    pub(crate) fn choose(
        &self,
        count: usize,
        name: &mut dyn FnMut(usize) -> Option<Fingerprint>,
    ) -> usize {
        let (mut least, mut ties, mut tied) = (u16::MAX, [0; FEW], 0);
        for place in 0..count.min(WINDOW) {
            let Some(name) = name(place) else { return place };
            let crowd = self.crowd.count(name.into());
            if crowd < least {
                (least, tied) = (crowd, 0);
            }
            if crowd == least && tied < FEW {
                (ties[tied], tied) = (place, tied + 1);
            }
        }
        let Some(open) = self.path.last() else { return 0 };
        let lot = Key::digest((self.seed, open.tag.map(|tag| tag.0), open.tried)) as usize;
        ties[lot % tied.max(1)]
    }
}
