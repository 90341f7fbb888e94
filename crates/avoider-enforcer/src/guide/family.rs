//! A position as a list of bit masks, simplified as far as it goes without branching.

use multiversion::multiversion;
use smallvec::smallvec;
use solver_engine::{Outcome, Player, Status};

use super::{
    domination, pairing,
    potential::{AVOIDER, ENFORCER, is_light, other_end, weight},
};
use crate::word::{PerCell, Sets, Word};

/// The minimal sets and the last player. Cells are numbered from the lightest, so that their order
/// is the move order and most isomorphic positions come out equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Family<W: Word> {
    sets: Sets<W>,
    last: Player,
    status: Status,
    /// The cells that no other dominates.
    candidates: W,
}

impl<W: Word> Family<W> {
    pub(super) fn new(sets: impl Iterator<Item = W>, last: Player) -> Self {
        let mut sets: Vec<W> = sets.collect();
        sets.sort_unstable_by_key(|&set| (set.len(), set));
        let mut minimal = Sets::<W>::new();
        for set in sets {
            if !minimal.iter().any(|&smaller| set.contains(smaller)) {
                minimal.push(set);
            }
        }
        Self::simplified(minimal, last)
    }

    pub(super) fn sets(&self) -> &[W] {
        &self.sets
    }

    pub(super) fn last(&self) -> Player {
        self.last
    }

    pub(super) fn status(&self) -> Status {
        self.status
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = usize> {
        self.candidates.cells()
    }

    pub(super) fn after(&self, cell: usize) -> Self {
        after(self, W::bit(cell))
    }

    /// The same family in 64-bit words, if it is in wider ones and fits.
    pub(super) fn narrowed(&self) -> Option<Family<u64>> {
        let candidates = self.candidates.to_u64().filter(|_| size_of::<W>() > 8)?;
        let sets = self.sets.iter().map(W::to_u64).collect::<Option<_>>()?;
        Some(Family { sets, last: self.last, status: self.status, candidates })
    }

    /// Applies every rule that needs no branching to `sets`, of which none contains another.
    #[inline(always)]
    fn simplified(mut sets: Sets<W>, mut last: Player) -> Self {
        let winner = loop {
            let cells = W::union(&sets);
            let (mut smallest, mut largest, mut potential) = (usize::MAX, 0, 0);
            for size in sets.iter().map(|set| set.len()) {
                (smallest, largest) = (smallest.min(size), largest.max(size));
                potential += weight(size);
            }
            let her_moves = (cells.len() + usize::from(last == AVOIDER)) / 2;
            if is_light(potential, last) {
                break AVOIDER;
            } else if smallest == 0 || smallest == 1 && last == AVOIDER {
                break ENFORCER;
            } else if let Some(singleton) = sets.iter().position(|set| set.len() == 1) {
                // Both players leave its cell for the enforcer's last move, so in the rest of the
                // game the avoider is last.
                sets.swap_remove(singleton);
                last = AVOIDER;
            } else if largest > her_moves {
                sets.retain(|set| set.len() <= her_moves);
            } else if smallest == 2 && pairing::enforcer_wins(&sets, last) {
                break ENFORCER;
            } else if pairing::avoider_wins(&sets, last) {
                break AVOIDER;
            } else {
                match domination::analyse(&sets, cells) {
                    domination::Domination::Twins(hers, his) => {
                        sets.retain(|set| !set.meets(his));
                        sets = claimed_by_avoider(&sets, hers);
                    }
                    domination::Domination::Undominated(candidates) => {
                        return Self::renumbered(sets, last, cells, candidates);
                    }
                }
            }
        };
        let status = Status::Over(Outcome::Win(winner));
        Self { sets: Sets::new(), last, status, candidates: W::zero() }
    }

    /// Numbers the cells by weight, and among equals by the weights of the cells that share their sets.
    #[inline(always)]
    fn renumbered(mut sets: Sets<W>, last: Player, cells: W, candidates: W) -> Self {
        let mut ranks: PerCell<(u64, u64)> = smallvec![(0, 0); cells.width()];
        let ranks = &mut ranks[..];
        for set in &sets {
            let share = weight(set.len());
            set.cells().for_each(|cell| ranks[cell].0 += share);
        }
        for set in &sets {
            let neighbourhood =
                set.cells().map(|cell| ranks[cell].0).sum::<u64>() >> set.len().min(63);
            set.cells().for_each(|cell| ranks[cell].1 = ranks[cell].1.wrapping_add(neighbourhood));
        }
        let mut order: PerCell<usize> = cells.cells().collect();
        order.sort_unstable_by_key(|&cell| (ranks[cell], cell));
        let mut bits: PerCell<W> = smallvec![W::zero(); cells.width()];
        let bits = &mut bits[..];
        order.iter().enumerate().for_each(|(new, &old)| bits[old] = W::bit(new));
        let renumber = |set: W| set.cells().fold(W::zero(), |new, cell| new | bits[cell]);
        sets.iter_mut().for_each(|set| *set = renumber(*set));
        sets.sort_unstable();
        let status = Status::Turn(other_end(last, order.len()));
        Self { sets, last, status, candidates: renumber(candidates) }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn after<W: Word>(family: &Family<W>, cell: W) -> Family<W> {
    let sets = if family.status == Status::Turn(AVOIDER) {
        claimed_by_avoider(&family.sets, cell)
    } else {
        family.sets.iter().copied().filter(|set| !set.meets(cell)).collect()
    };
    Family::simplified(sets, family.last)
}

/// The minimal sets once `cell` is taken out. Only a set that shrinks can make another needless.
#[inline(always)]
fn claimed_by_avoider<W: Word>(sets: &[W], cell: W) -> Sets<W> {
    let mut next: Sets<W> =
        sets.iter().filter(|set| set.meets(cell)).map(|&set| set ^ cell).collect();
    let shrunk = next.len();
    for &set in sets.iter().filter(|set| !set.meets(cell)) {
        if !next[..shrunk].iter().fold(false, |any, &smaller| any | set.contains(smaller)) {
            next.push(set);
        }
    }
    next
}
