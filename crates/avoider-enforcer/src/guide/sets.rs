//! A list of sets in blocks of 16, so that a loop over a block compiles to vector instructions.
//!
//! A lane with no cells holds no set. So a set is dropped by clearing its lane, with no branch.

#![allow(clippy::needless_range_loop, reason = "indexed lanes are what the compiler vectorises")]

use std::array;

use smallvec::SmallVec;

use crate::word::Word;

pub(super) const LANES: usize = 16;

pub(super) type Lanes<T> = [T; LANES];

#[inline(always)]
pub(super) fn each<T: Copy>(value: impl Fn(usize) -> T) -> Lanes<T> {
    let mut lanes = [value(0); LANES];
    for lane in 0..LANES {
        lanes[lane] = value(lane);
    }
    lanes
}

/// In a loop around [`each`], keeps the compiler vectorising the lanes and not the loop.
#[inline(always)]
pub(super) fn keep_lanes() {
    std::hint::black_box(());
}

/// So many blocks stay off the heap.
const INLINE: usize = 3;

pub(super) type Blocks<T> = SmallVec<[Lanes<T>; INLINE]>;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Sets<W> {
    pub blocks: Blocks<W>,
    /// The lanes from here on are clear.
    pub len: usize,
}

impl<W: Word> Clone for Sets<W> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let blocks = match self.blocks[..] {
            // Copies of a fixed length need no call.
            [a] => Blocks::from_buf_and_len([a; INLINE], 1),
            [a, b] => Blocks::from_buf_and_len([a, b, b], 2),
            _ => Blocks::from_slice(&self.blocks),
        };
        Self { blocks, len: self.len }
    }
}

impl<W: Word> Sets<W> {
    pub(super) fn new(sets: &[W]) -> Self {
        let block = |some: &[W]| array::from_fn(|lane| *some.get(lane).unwrap_or(&W::zero()));
        Self { blocks: sets.chunks(LANES).map(block).collect(), len: sets.len() }
    }

    /// Some of them may be clear.
    #[inline(always)]
    pub(super) fn lanes(&self) -> &[W] {
        &self.blocks.as_flattened()[..self.len]
    }

    #[inline(always)]
    pub(super) fn update(&mut self, change: impl Fn(W) -> W) {
        for block in &mut self.blocks {
            for set in block {
                *set = change(*set);
            }
        }
    }

    /// Combines `part` of every lane, clear ones too, by an operation whose identity is `none`.
    #[inline(always)]
    pub(super) fn reduce<T: Copy>(
        &self,
        none: T,
        part: impl Fn(W) -> T,
        combine: impl Fn(T, T) -> T,
    ) -> T {
        let mut totals = [none; LANES];
        for block in &self.blocks {
            for lane in 0..LANES {
                totals[lane] = combine(totals[lane], part(block[lane]));
            }
        }
        let mut total = none;
        for lane in totals {
            total = combine(total, lane);
        }
        total
    }

    #[inline(always)]
    pub(super) fn union(&self, part: impl Fn(W) -> W) -> W {
        self.reduce(W::zero(), part, |a, b| a | b)
    }

    #[inline(always)]
    pub(super) fn count(&self, condition: impl Fn(W) -> bool) -> u16 {
        self.reduce(0, |set| u16::from(condition(set)), u16::wrapping_add)
    }

    /// The sets that meet `condition`, in order.
    #[inline(always)]
    pub(super) fn for_each_where(&self, condition: impl Fn(W) -> bool, mut visit: impl FnMut(W)) {
        for block in &self.blocks {
            let mut found = 0_u16;
            for lane in 0..LANES {
                found |= (1 << lane).only_if(condition(block[lane]));
            }
            found.cells().for_each(|lane| visit(block[lane]));
        }
    }

    /// The sets, which all differ, in falling order and with no clear lanes between them.
    #[inline(always)]
    pub(super) fn sorted(mut self) -> Self {
        let len = usize::from(self.count(|set| !set.is_zero()));
        if self.blocks.spilled() {
            self.blocks.as_flattened_mut().sort_unstable_by(|a, b| b.cmp(a));
            return Self { blocks: Blocks::from_slice(&self.blocks[..len.div_ceil(LANES)]), len };
        }
        // Counting the greater sets has no branch to mispredict.
        let mut sorted = [[W::zero(); LANES]; INLINE];
        for block in &self.blocks {
            let mut places = [W::zero(); LANES];
            for &other in self.lanes() {
                places = each(|l| places[l].wrapping_add(&W::one().only_if(other > block[l])));
                keep_lanes();
            }
            for lane in 0..LANES {
                sorted.as_flattened_mut()[usize::from(places[lane].sixteen(0))] = block[lane];
            }
        }
        Self { blocks: Blocks::from_buf_and_len(sorted, len.div_ceil(LANES)), len }
    }

    #[inline(always)]
    pub(super) fn claim_for_enforcer(&mut self, cell: W) {
        self.update(|set| set.only_if(!set.meets(cell)));
    }

    /// The minimal sets once each player has claimed a cell, or none. No set may be `hers` alone.
    #[inline(always)]
    pub(super) fn claimed(&self, hers: W, his: W) -> Self {
        let mut next = self.clone();
        next.claim_for_enforcer(his);
        // Only a set that shrinks can make another needless.
        self.for_each_where(
            #[inline(always)]
            |set| set.meets(hers) & !set.meets(his),
            #[inline(always)]
            |whole| next.update(|set| set.only_if(set & whole != whole ^ hers)),
        );
        next.update(|set| set & !hers);
        next
    }
}
