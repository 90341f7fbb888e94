//! A position as a list of bit masks, simplified as far as it goes without branching.

use std::hash::Hash;

use multiversion::multiversion;
use num_traits::PrimInt;
use smallvec::{SmallVec, smallvec};
use solver_engine::{Outcome, Player, Status};

use super::{AVOIDER, ENFORCER, domination, is_light, other_end, pairing, weight};

/// A set of cells.
pub(super) trait Word: PrimInt + Hash + Send + Sync {
    const KEY_SPACE: &str;

    #[inline(always)]
    fn bit(cell: usize) -> Self {
        Self::one() << cell
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.count_ones() as usize
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_zero()
    }

    #[inline(always)]
    fn contains(self, other: Self) -> bool {
        !other.meets(!self)
    }

    /// One more than the highest cell.
    #[inline(always)]
    fn width(self) -> usize {
        size_of::<Self>() * 8 - self.leading_zeros() as usize
    }

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = (!self.is_zero()).then(|| self.trailing_zeros() as usize)?;
            self = self & (self - Self::one());
            Some(cell)
        })
    }

    #[inline(always)]
    fn union(sets: &[Self]) -> Self {
        sets.iter().fold(Self::zero(), |union, &set| union | set)
    }
}

impl Word for u64 {
    const KEY_SPACE: &str = "avoider-enforcer/64";
}

impl Word for u128 {
    const KEY_SPACE: &str = "avoider-enforcer/128";
}

pub(super) type Sets<W> = SmallVec<[W; 40]>;
pub(super) type PerCell<T> = SmallVec<[T; 64]>;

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
                // Both leave it for the enforcer's last move, so the avoider is last in the rest.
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
                    domination::Finding::Twins(hers, his) => {
                        sets.retain(|set| !set.meets(his));
                        sets = claimed_by_avoider(&sets, hers);
                    }
                    domination::Finding::Undominated(candidates) => {
                        return Self::renumbered(sets, last, cells, candidates);
                    }
                }
            }
        };
        let status = Status::Over(Outcome::Win(winner));
        Self { sets: Sets::new(), last, status, candidates: W::zero() }
    }

    /// Numbers the cells by weight, and among equals by the weight of the company that they keep.
    #[inline(always)]
    fn renumbered(mut sets: Sets<W>, last: Player, cells: W, candidates: W) -> Self {
        let mut ranks: PerCell<(u64, u64)> = smallvec![(0, 0); cells.width()];
        let ranks = &mut ranks[..];
        for set in &sets {
            let share = weight(set.len());
            set.cells().for_each(|cell| ranks[cell].0 += share);
        }
        for set in &sets {
            let company = set.cells().map(|cell| ranks[cell].0).sum::<u64>() >> set.len().min(63);
            set.cells().for_each(|cell| ranks[cell].1 = ranks[cell].1.wrapping_add(company));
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
