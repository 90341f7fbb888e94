//! Many short lists in one allocation.

/// A list of lists, stored end to end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lists<T> {
    items: Vec<T>,
    /// List `i` runs from `bounds[i]` to `bounds[i + 1]`.
    bounds: Vec<usize>,
}

impl<T: Copy> Lists<T> {
    pub(crate) fn new() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }

    /// For each of `keys` keys, the items that `pairs` gives it, in order.
    pub(crate) fn grouped(keys: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self
    where
        T: Default,
    {
        let mut bounds = vec![0; keys + 1];
        pairs.clone().for_each(|(key, _)| bounds[key + 1] += 1);
        (0..keys).for_each(|key| bounds[key + 1] += bounds[key]);
        let (mut items, mut next) = (vec![T::default(); bounds[keys]], bounds.clone());
        for (key, item) in pairs {
            items[next[key]] = item;
            next[key] += 1;
        }
        Self { items, bounds }
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.bounds.push(self.items.len());
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The number of items in all lists together.
    pub(crate) fn total(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn get(&self, index: usize) -> &[T] {
        &self.items[self.bounds[index]..self.bounds[index + 1]]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}
