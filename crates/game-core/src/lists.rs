//! Many short lists in one allocation.

use std::ops::Index;

/// A list of lists, stored end to end, such as a graph's neighbour lists or a formula's clauses. It
/// grows only at its end, and must hold fewer than 2³² items.
///
/// # Examples
///
/// ```
/// let mut sets = game_core::Lists::default();
/// sets.push([0, 2]);
/// sets.push([2]);
/// assert_eq!(sets[1], [2]);
/// assert_eq!(sets.inverted(3, |&item| item)[2], [0, 1]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lists<T> {
    /// Where each list starts, and then where the unfinished one does.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Lists<T> {
    /// No lists yet, with room for this many `lists` and `items`.
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    /// The number of finished lists.
    #[allow(clippy::len_without_is_empty, reason = "it could mean no lists or no items")]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of all lists, those of the unfinished one included.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The finished lists, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    /// Adds a whole list.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.end_list();
    }

    /// Adds an item to the unfinished list.
    pub fn push_item(&mut self, item: T) {
        self.items.push(item);
    }

    /// Finishes the unfinished list, and returns it.
    pub fn end_list(&mut self) -> &mut [T] {
        let start = self.starts[self.len()] as usize;
        self.starts.push(self.items.len() as u32);
        &mut self.items[start..]
    }

    /// For each number below `keys`, the indices of the lists that hold an item with that `key`.
    pub fn inverted(&self, keys: usize, key: impl Fn(&T) -> usize) -> Lists<u32> {
        let (lists, key) = (self.iter().zip(0..), &key);
        Lists::grouped(keys, lists.flat_map(|(list, i)| list.iter().map(move |x| (key(x), i))))
    }
}

impl Lists<u32> {
    /// For each number below `keys`, the items that `pairs` gives it, in order.
    pub fn grouped(keys: usize, pairs: impl Iterator<Item = (usize, u32)> + Clone) -> Self {
        // A counting sort. Filling list `k` advances `starts[k + 1]` from its start to its end.
        let mut starts = vec![0; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key + 2] += 1);
        (1..=keys).for_each(|key| starts[key + 1] += starts[key]);
        let mut items = vec![0; starts.pop().unwrap_or(0) as usize];
        pairs.for_each(|(key, item)| {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        });
        Self { starts, items }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}
