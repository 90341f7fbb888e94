//! The messages between processes.
//!
//! A message is little-endian words of 64 bits: the sender, its threads and the number of its tags
//! in two halves, the tags two to a word, results of two words each, and a checksum. The checksum
//! covers the name of the search, so a message that is damaged or has strayed is dropped whole.

use super::crowd::Tag;
use crate::{Key, transposition_table::Entry};

#[derive(Debug, Default, PartialEq)]
pub(super) struct News {
    pub sender: u64,
    /// 0 if the sender is not searching.
    pub threads: u32,
    /// The positions that its threads are in.
    pub tags: Vec<Tag>,
    pub results: Vec<Entry>,
}

fn checksum(search: u128, words: &[u64]) -> u64 {
    let mut key = Key::salted(search as u64);
    key.write_word((search >> 64) as u64);
    words.iter().for_each(|&word| key.write_word(word));
    key.fingerprint().0
}

impl News {
    pub(super) fn encode(&self, search: u128) -> Vec<u8> {
        let halves = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
        let mut words = vec![self.sender, halves(self.threads, self.tags.len() as u32)];
        words.extend(self.tags.chunks(2).map(|two| halves(two[0].0, two[two.len() - 1].0)));
        words.extend(self.results.iter().flat_map(|entry| entry.words()));
        words.push(checksum(search, &words));
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    pub(super) fn decode(search: u128, bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.as_chunks() else { return None };
        let words = Vec::from_iter(words.iter().copied().map(u64::from_le_bytes));
        let (_, words) =
            words.split_last().filter(|&(&sum, rest)| sum == checksum(search, rest))?;
        let (&[sender, counts], rest) = words.split_first_chunk()?;
        let count = (counts >> 32) as usize;
        let (tags, results) = rest.split_at_checked(count.div_ceil(2))?;
        let tags = tags.iter().flat_map(|&two| [Tag(two as u32), Tag((two >> 32) as u32)]);
        Some(Self {
            sender,
            threads: counts as u32,
            tags: tags.take(count).collect(),
            results: results.as_chunks().0.iter().copied().map(Entry::from_words).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn news_reads_back_unless_it_is_damaged_or_of_another_search(
            (sender, threads, tags, results) in any::<(u64, u32, Vec<u32>, Vec<[u64; 2]>)>(),
            (search, place, change) in any::<(u128, prop::sample::Index, std::num::NonZeroU8)>(),
        ) {
            let tags = tags.into_iter().map(Tag).collect();
            let results = results.into_iter().map(Entry::from_words).collect();
            let news = News { sender, threads, tags, results };
            let mut bytes = news.encode(search);
            prop_assert_eq!(News::decode(search, &bytes), Some(news));
            prop_assert_eq!(News::decode(search ^ 1 << place.index(128), &bytes), None);
            prop_assert_eq!(News::decode(search, &bytes[..place.index(bytes.len())]), None);
            *place.get_mut(&mut bytes) ^= change.get();
            prop_assert_eq!(News::decode(search, &bytes), None);
        }
    }
}
