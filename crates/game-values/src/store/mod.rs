//! Canonical forms, each stored once, so that two games are equal exactly if their numbers are.
//! Threads add to the store under locks, and read it with none.

mod map;
mod memory;
mod record;

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use solver_engine::{Error::MemoryLimit, TooLarge};

use crate::{Dyadic, Player, Result, name::Name, stops::Stops};
pub(crate) use map::{Map, hash};
pub(crate) use memory::Share;
pub(crate) use record::Record;

const FIRST_WORD: usize = 1 << 10;
/// A form's number has this many bits.
const BITS: usize = 31;

/// The place of a form's first word. It is greater than those of its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(pub u32);

pub(crate) struct Store {
    /// Chunk `k` has the words from 2ᵏ to 2ᵏ⁺¹, so none ever moves. The system gives it pages only as
    /// they are written.
    chunks: [OnceLock<Box<[AtomicU32]>>; BITS],
    next_word: Mutex<usize>,
    /// Every form, under a hash of its stops and options.
    index: Map<u32>,
    pub by_name: Map<Name>,
    /// The sum of two forms, of which the older is first.
    pub sums: Map<(Form, Form)>,
    pub memory: Share,
}

impl Store {
    pub(crate) fn new(limit_mib: usize) -> Self {
        let (memory, next_word) = (Share::new(limit_mib), Mutex::new(FIRST_WORD));
        let (index, by_name, sums) = (Map::new(&memory), Map::new(&memory), Map::new(&memory));
        Self { chunks: Default::default(), next_word, index, by_name, sums, memory }
    }

    pub(crate) fn len(&self) -> usize {
        self.index.len()
    }

    #[inline(always)]
    pub(crate) fn record(&self, form: Form) -> Record<'_> {
        let chunk = (form.0 | 1).ilog2();
        let words = self.chunks[chunk as usize].get().map_or(&[][..], |words| words);
        Record(&words[(form.0 ^ 1 << chunk) as usize..])
    }

    pub(crate) fn stops_of(&self, options: [&[Form]; 2]) -> Stops {
        Stops::of_options(|player| {
            options[player.index()].iter().map(|&it| self.record(it).stops())
        })
    }

    pub(crate) fn number(&self, number: Dyadic) -> Result<Form> {
        self.intern(Stops::of_number(number), [&[], &[]])
    }

    fn is(&self, form: Form, stops: Stops, options: [&[Form]; 2]) -> bool {
        let record = self.record(form);
        let agrees = |player| record.options(player).eq(options[player as usize].iter().copied());
        record.stops() == stops && Player::BOTH.into_iter().all(agrees)
    }

    /// The stored form with these options, which are sorted.
    pub(crate) fn find(&self, stops: Stops, options: [&[Form]; 2]) -> Option<Form> {
        self.index.find(&(hash((stops, options)) as u32), |form| self.is(form, stops, options))
    }

    /// The same, stored first if need be. It must be canonical.
    pub(crate) fn intern(&self, stops: Stops, options: [&[Form]; 2]) -> Result<Form> {
        let make = || {
            let form = self.allocate(Record::size(options))?;
            let name = self.name_of(stops, options);
            let words = Record::words(stops, name, options);
            words.zip(self.record(form).0).for_each(|(word, slot)| slot.store(word, Relaxed));
            name.map_or(Ok(form), |name| self.by_name.insert(name, form))
        };
        let is_wanted = |form| self.is(form, stops, options);
        self.index.find_or_insert(hash((stops, options)) as u32, is_wanted, make)
    }

    fn name_of(&self, stops: Stops, options: [&[Form]; 2]) -> Option<Name> {
        if stops.is_number() {
            return Some(Name::of_number(stops.stop(Player::First)));
        }
        let names = |side: &[Form]| -> Option<Vec<Name>> {
            side.iter().map(|&option| self.record(option).name()).collect()
        };
        Name::of_options([&names(options[0])?, &names(options[1])?])
    }

    fn allocate(&self, words: usize) -> Result<Form> {
        self.memory.take(words * size_of::<u32>())?;
        let mut next = self.next_word.lock().unwrap_or_else(PoisonError::into_inner);
        // A form lies within one chunk.
        while (*next + words).ilog2() > next.ilog2() {
            let start = 2 << next.ilog2();
            TooLarge::check("words of values", start, (1 << BITS) - 1).map_err(MemoryLimit)?;
            *next = start;
        }
        let chunk = &self.chunks[next.ilog2() as usize];
        if chunk.get().is_none() {
            let words = bytemuck::try_zeroed_slice_box(1 << next.ilog2());
            _ = chunk.set(words.map_err(|()| self.memory.refusal())?);
        }
        *next += words;
        Ok(Form((*next - words) as u32))
    }
}
