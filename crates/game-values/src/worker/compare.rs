//! Comparison: G ≤ H unless H ≤ Gᴸ for some left option, or Hᴿ ≤ G for some right option.

use std::{collections::HashMap, hash::BuildHasherDefault, sync::atomic::AtomicU32};

use super::Worker;
use crate::{
    Key, Player, Result,
    stops::Stops,
    store::{Form, Record, Share, Store},
};

/// Stands for the game that is being simplified, which is not stored.
pub(super) const DRAFT: Form = Form(0);

const FIRST_SLOTS: usize = 256;
/// The caches of all threads take at most one part in this many of the memory.
const PARTS_OF_MEMORY: usize = 8;

type Pair = (Form, Form);

pub(super) struct Comparer {
    draft: Vec<AtomicU32>,
    cache: Cache,
    /// The open comparisons, each with the number of options that it has tried.
    stack: Vec<(Pair, usize)>,
}

/// Comparisons already made.
struct Cache {
    /// Two forms and the answer in each, or 0. A new one takes the place of an old one.
    slots: Vec<u64>,
    max_slots: usize,
    stores: usize,
    share: Share,
    /// Those with the draft, which are forgotten with it.
    with_draft: HashMap<Pair, bool, BuildHasherDefault<Key>>,
}

impl Cache {
    #[inline(always)]
    fn place(&self, entry: u64) -> usize {
        ((entry >> 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    fn entry((low, high): Pair, answer: bool) -> u64 {
        u64::from(low.0) << 32 | u64::from(high.0) << 1 | u64::from(answer)
    }

    #[inline(always)]
    fn get(&self, pair: Pair) -> Option<bool> {
        if pair.0 == DRAFT || pair.1 == DRAFT {
            return self.with_draft.get(&pair).copied();
        }
        let wanted = Self::entry(pair, true);
        let found = self.slots[self.place(wanted)];
        (found | 1 == wanted).then_some(found == wanted)
    }

    #[inline]
    fn put(&mut self, pair: Pair, answer: bool) {
        if pair.0 == DRAFT || pair.1 == DRAFT {
            self.with_draft.insert(pair, answer);
            return;
        }
        self.stores += 1;
        if self.stores == self.slots.len() / 2 {
            self.grow();
        }
        let place = self.place(Self::entry(pair, answer));
        self.slots[place] = Self::entry(pair, answer);
    }

    /// A slot's entry belongs either there or at the same place in the new half.
    #[cold]
    fn grow(&mut self) {
        let fits = 2 * self.slots.len() <= self.max_slots;
        if fits && self.share.take(size_of_val(&self.slots[..])).is_ok() {
            self.slots.extend_from_within(..);
        }
    }
}

impl Comparer {
    pub(super) fn new(memory: &Share, threads: usize) -> Self {
        let bytes = memory.limit_mib.saturating_mul(1 << 20) / PARTS_OF_MEMORY / threads;
        let cache = Cache {
            slots: vec![0; FIRST_SLOTS],
            max_slots: (bytes / size_of::<u64>()).min(1 << 24),
            stores: 0,
            share: memory.another(),
            with_draft: HashMap::default(),
        };
        Self { draft: Vec::new(), cache, stack: Vec::new() }
    }

    /// Makes [`DRAFT`] the game with these options, which is no number.
    pub(super) fn set_draft(&mut self, stops: Stops, options: [&[Form]; 2]) {
        self.draft.clear();
        self.draft.extend(Record::words(stops, None, options).map(AtomicU32::new));
        self.cache.with_draft.clear();
        self.cache.with_draft.shrink_to(FIRST_SLOTS);
    }

    #[inline(always)]
    fn record<'a>(&'a self, store: &'a Store, form: Form) -> Record<'a> {
        if form == DRAFT { Record(&self.draft) } else { store.record(form) }
    }

    /// The answer, if it needs no look at any option.
    #[inline(always)]
    fn known(&self, store: &Store, pair @ (low, high): Pair) -> Option<bool> {
        if low == high {
            return Some(true);
        }
        let (low, high) = (self.record(store, low), self.record(store, high));
        match (low.stops().is_at_most(high.stops()), low.name(), high.name()) {
            (Some(answer), ..) => Some(answer),
            (_, Some(low), Some(high)) => Some(low.is_below(high)),
            _ => self.cache.get(pair),
        }
    }

    /// Goes on with the options of `pair`, after those `tried`. Gives the answer, or else a
    /// comparison that must be made first.
    #[inline(always)]
    fn resume(&self, store: &Store, (low, high): Pair, tried: &mut usize) -> Result<bool, Pair> {
        let left = self.record(store, low).options(Player::First).map(|option| (high, option));
        let right = self.record(store, high).options(Player::Second).map(|option| (option, low));
        for refutation in left.chain(right).skip(*tried) {
            *tried += 1;
            if self.known(store, refutation).ok_or(refutation)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Worker<'_> {
    /// Whether `player` likes `better` at least as well as `other`.
    #[inline]
    pub(crate) fn prefers(&mut self, player: Player, better: Form, other: Form) -> Result<bool> {
        let pair = if player == Player::First { (other, better) } else { (better, other) };
        self.comparer.known(self.store, pair).map_or_else(|| self.is_at_most(pair), Ok)
    }

    fn is_at_most(&mut self, mut pair: Pair) -> Result<bool> {
        let (comparer, mut tried) = (&mut self.comparer, 0);
        comparer.stack.clear();
        loop {
            match comparer.resume(self.store, pair, &mut tried) {
                Err(inner) => {
                    self.meter.step()?;
                    comparer.stack.push((pair, tried));
                    (pair, tried) = (inner, 0);
                }
                Ok(mut answer) => loop {
                    comparer.cache.put(pair, answer);
                    let Some(outer) = comparer.stack.pop() else { return Ok(answer) };
                    (pair, tried) = outer;
                    if !answer {
                        break;
                    }
                    // A comparison that holds refutes the one that asked for it.
                    answer = false;
                },
            }
        }
    }
}
