//! A board that is cheap to keep at every ply.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Index,
    sync::Arc,
};

use crate::Key;

const LEAF_BITS: u32 = 6;
const BRANCH_BITS: u32 = 3;
const LEAF: usize = 1 << LEAF_BITS;
const BRANCH: usize = 1 << BRANCH_BITS;

/// A vector of fixed length for large states. Cloning and hashing take constant time, a change
/// takes logarithmic time and memory, and comparing skips whatever two vectors still share.
///
/// Like a slice, it panics on an index that is out of range.
#[derive(Clone)]
pub struct SharedVec<T> {
    root: Node<T>,
    len: usize,
    /// The root's children each cover `1 << (shift - BRANCH_BITS)` items.
    shift: u32,
    /// The sum of the digests of all `(index, item)` pairs.
    digest: u128,
}

/// Comparing two `Arc`s of an `Eq` type looks at the pointers first.
#[derive(Clone, PartialEq, Eq)]
enum Node<T> {
    Leaf(Arc<Leaf<T>>),
    Branch(Arc<Branch<T>>),
}

type Leaf<T> = [T; LEAF];
type Branch<T> = [Node<T>; BRANCH];

impl<T: Copy + Eq + Hash + Default> FromIterator<T> for SharedVec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items: Vec<T> = items.into_iter().collect();
        let digest = items.iter().enumerate().map(Key::digest).fold(0, u128::wrapping_add);
        let leaf = |chunk: &[T]| {
            Node::Leaf(Arc::new(std::array::from_fn(|i| chunk.get(i).copied().unwrap_or_default())))
        };
        let padding = leaf(&[]);
        let mut level: Vec<_> = items.chunks(LEAF).map(leaf).collect();
        let mut shift = LEAF_BITS;
        while level.len() > 1 {
            let branch = |chunk: &[Node<T>]| {
                Node::Branch(Arc::new(std::array::from_fn(|i| {
                    chunk.get(i).unwrap_or(&padding).clone()
                })))
            };
            level = level.chunks(BRANCH).map(branch).collect();
            shift += BRANCH_BITS;
        }
        Self { root: level.pop().unwrap_or(padding), len: items.len(), shift, digest }
    }
}

impl<T: Copy + Eq + Hash> SharedVec<T> {
    /// The number of items.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The items in order.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        (0..self.len).map(|index| self[index])
    }

    /// Replaces an item, copying only the part of the vector that it shares with others.
    pub fn set(&mut self, index: usize, item: T) {
        let old = self[index];
        if old == item {
            return;
        }
        self.digest = (self.digest.wrapping_sub(Key::digest((index, old))))
            .wrapping_add(Key::digest((index, item)));
        let (mut node, mut shift) = (&mut self.root, self.shift);
        loop {
            match node {
                Node::Leaf(items) => return Arc::make_mut(items)[index % LEAF] = item,
                Node::Branch(children) => {
                    shift -= BRANCH_BITS;
                    node = &mut Arc::make_mut(children)[(index >> shift) % BRANCH];
                }
            }
        }
    }
}

impl<T> Index<usize> for SharedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        assert!(index < self.len, "index {index} is out of range for length {}", self.len);
        let (mut node, mut shift) = (&self.root, self.shift);
        loop {
            match node {
                Node::Leaf(items) => return &items[index % LEAF],
                Node::Branch(children) => {
                    shift -= BRANCH_BITS;
                    node = &children[(index >> shift) % BRANCH];
                }
            }
        }
    }
}

impl<T: Eq> PartialEq for SharedVec<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.digest, self.len) == (other.digest, other.len) && self.root == other.root
    }
}

impl<T: Eq> Eq for SharedVec<T> {}

impl<T> Hash for SharedVec<T> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.digest);
    }
}

impl<T: Copy + Eq + Hash + fmt::Debug> fmt::Debug for SharedVec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
