//! How a form lies in memory: a few words about it, and then its options.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Form;
use crate::{Player, name::Name, stops::Stops};

/// Two counts of options, two sections of two words each, and the ups and the star of a name.
const HEADER: usize = 8;
const UNNAMED: u32 = u32::MAX;

/// The words from the start of a form. They are atomic only so that one thread may write a form while
/// others read older ones. A form's number reaches another thread through a lock, after its words.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(pub &'a [AtomicU32]);

impl<'a> Record<'a> {
    pub(crate) fn words(
        stops: Stops,
        name: Option<Name>,
        [left, right]: [&[Form]; 2],
    ) -> impl Iterator<Item = u32> {
        let halves = stops.0.map(|section| [section as u32, (section >> 32) as u32]);
        let name = name.map_or([0, UNNAMED], |name| [name.ups as u32, name.star]);
        let header = [[left.len() as u32, right.len() as u32], halves[0], halves[1], name];
        header.into_iter().flatten().chain(left.iter().chain(right).map(|form| form.0))
    }

    pub(super) fn size([left, right]: [&[Form]; 2]) -> usize {
        HEADER + left.len() + right.len()
    }

    #[inline(always)]
    fn word(self, index: usize) -> u32 {
        self.0[..HEADER][index].load(Relaxed)
    }

    #[inline(always)]
    pub(crate) fn stops(self) -> Stops {
        let section = |at| i64::from(self.word(at)) | i64::from(self.word(at + 1)) << 32;
        Stops([section(2), section(4)])
    }

    #[inline(always)]
    pub(crate) fn name(self) -> Option<Name> {
        let (ups, star) = (self.word(6) as i32, self.word(7));
        (star != UNNAMED).then(|| Name { number: self.stops().stop(Player::First), ups, star })
    }

    /// In the order of their numbers. A number has none.
    #[inline(always)]
    pub(crate) fn options(self, player: Player) -> impl ExactSizeIterator<Item = Form> + use<'a> {
        let start = HEADER + player.index() * self.word(0) as usize;
        let words = &self.0[start..][..self.word(player.index()) as usize];
        words.iter().map(|word| Form(word.load(Relaxed)))
    }
}
