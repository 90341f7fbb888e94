//! Many short lists in one allocation.

use std::ops::Index;

/// A list of lists that grows at its end. It holds fewer than 2³² items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rows<T> {
    items: Vec<T>,
    /// Where each row starts, and then where the unfinished row does.
    starts: Vec<u32>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { items: Vec::new(), starts: vec![0] }
    }
}

impl<T> Rows<T> {
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of all rows, those of the unfinished row included.
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|row| &self[row])
    }

    pub(crate) fn push_item(&mut self, item: T) {
        self.items.push(item);
    }

    pub(crate) fn end_row(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.end_row();
    }

    /// For each of `keys` keys, the numbers of the rows that hold an item with that key.
    pub(crate) fn inverted(&self, keys: usize, key: impl Fn(&T) -> usize) -> Rows<u32> {
        let mut starts = vec![0; keys + 1];
        self.items.iter().for_each(|item| starts[key(item)] += 1);
        (0..keys).for_each(|key| starts[key + 1] += starts[key]);
        let mut items = vec![0; self.items.len()];
        for (number, row) in self.iter().enumerate().rev() {
            for key in row.iter().map(&key) {
                starts[key] -= 1;
                items[starts[key] as usize] = number as u32;
            }
        }
        Rows { items, starts }
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.items[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}
