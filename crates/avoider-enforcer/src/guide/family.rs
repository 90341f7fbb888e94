//! A position as a list of bit masks, simplified as far as that is cheap.

use solver_engine::{Outcome, Player, Status};

use super::{
    handicap,
    numbering::Weights,
    pairing,
    potential::{AVOIDER, ENFORCER, is_light, lane_weight, other_end, short_weight, widened},
    sets::{Sets, each},
};
use crate::word::Word;

/// The minimal sets and the last player. The cells are numbered from 0, the lightest first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Family<W: Word> {
    pub sets: Sets<W>,
    pub cells: W,
    pub last: Player,
    pub status: Status,
    /// Whether `status` names the player who is not to move, and may take a [`handicap`] first.
    pub offers_handicap: bool,
}

impl<W: Word> Family<W> {
    pub(super) fn new(sets: impl Iterator<Item = W>, last: Player) -> Self {
        let (mut sets, mut minimal) = (Vec::from_iter(sets), Vec::new());
        sets.sort_unstable_by_key(|&set| (set.len(), set));
        for set in sets {
            if set.is_zero() {
                return Self::won_by(ENFORCER);
            } else if !minimal.iter().any(|&smaller| set.contains(smaller)) {
                minimal.push(set);
            }
        }
        Self::simplified(Sets::new(&minimal), last)
    }

    #[inline(always)]
    fn won_by(winner: Player) -> Self {
        let (sets, status) = (Sets::new(&[]), Status::Over(Outcome::Win(winner)));
        Self { sets, cells: W::zero(), last: winner, status, offers_handicap: false }
    }

    /// Whether the family would fit in narrower words.
    #[inline(always)]
    pub(super) fn is_narrow(&self) -> bool {
        W::Half::BITS < W::BITS && self.cells.width() <= W::Half::BITS
    }

    #[inline(always)]
    pub(super) fn narrowed(&self) -> Family<W::Half> {
        let Self { ref sets, cells, last, status, offers_handicap } = *self;
        let blocks = sets.blocks.iter().map(|block| each(|l| block[l].low_half())).collect();
        let sets = Sets { blocks, len: sets.len };
        Family { sets, cells: cells.low_half(), last, status, offers_handicap }
    }

    /// Applies the cheap rules that need no branching to `sets`, of which none contains another.
    #[inline(always)]
    pub(super) fn simplified(mut sets: Sets<W>, mut last: Player) -> Self {
        loop {
            let potential = sets.reduce(0, lane_weight, u32::wrapping_add);
            if is_light(widened(potential), last) {
                return Self::won_by(AVOIDER);
            }
            // Each size has a bit of its own in the weights.
            let (cells, sizes) = (sets.union(|set| set), sets.reduce(0, lane_weight, |a, b| a | b));
            let her_moves = (cells.len() + usize::from(last == AVOIDER)) / 2;
            if sizes.meets(short_weight(1)) {
                let singletons = sets.union(|set| set.only_if(set.without_lowest().is_zero()));
                if last == AVOIDER || singletons.len() > 1 {
                    return Self::won_by(ENFORCER);
                }
                // Both players leave its cell for the enforcer's last move, so in the rest of the
                // game the avoider is last.
                sets.claim_for_enforcer(singletons);
                last = AVOIDER;
            } else if sizes.meets(short_weight(her_moves) - 1) {
                sets.update(|set| set.only_if(set.len() <= her_moves));
            } else if sizes.meets(short_weight(2)) && pairing::enforcer_wins(&sets, last) {
                return Self::won_by(ENFORCER);
            } else if pairing::avoider_wins(&sets, last) {
                return Self::won_by(AVOIDER);
            } else {
                return Self::open(sets, cells, last, potential);
            }
        }
    }

    #[inline(always)]
    fn open(sets: Sets<W>, cells: W, last: Player, potential: u32) -> Self {
        let (weights, count) = (Weights::new(&sets, cells, potential), cells.len());
        let (mover, lighter) =
            (other_end(last, count), potential.saturating_sub(weights.lightest()));
        let offers_handicap = match mover {
            AVOIDER => handicap::enforcer_can_afford(lighter, count, last),
            _ => handicap::avoider_can_afford(potential, count, last),
        };
        let status = Status::Turn(if offers_handicap { mover.opponent() } else { mover });
        let sets = weights.renumber(sets, cells);
        Self { sets, cells: !W::zero() >> (W::BITS - count), last, status, offers_handicap }
    }
}
