//! The list that a game writes its moves into.

use std::ops::{Deref, DerefMut};

/// The moves of one position. It derefs to a slice, so it can be sorted in place.
///
/// During a search it is the top of one stack that all plies share, so it allocates nothing.
#[derive(Clone, Debug)]
pub struct MoveList<M> {
    /// The moves of all plies. For searches; games use only the slice.
    #[doc(hidden)]
    pub stack: Vec<M>,
    /// Where this position's moves begin in `stack`.
    #[doc(hidden)]
    pub start: usize,
    /// Set where no guide has ordered the moves, so that the search does.
    #[doc(hidden)]
    pub is_unordered: bool,
}

impl<M> MoveList<M> {
    /// An empty list.
    pub const fn new() -> Self {
        Self { stack: Vec::new(), start: 0, is_unordered: false }
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, mv: M) {
        self.stack.push(mv);
    }

    /// Keeps the first `len` moves.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.stack.truncate(self.start.saturating_add(len));
    }

    /// Keeps the moves that `keep` accepts, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(&M) -> bool) {
        self.stack.extract_if(self.start.., |mv| !keep(mv)).for_each(drop);
    }

    /// The moves as a vector.
    pub fn into_vec(mut self) -> Vec<M> {
        self.stack.drain(..self.start);
        self.stack
    }
}

impl<M> Default for MoveList<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Extend<M> for MoveList<M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        self.stack.extend(moves);
    }
}

impl<M> Deref for MoveList<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.stack[self.start..]
    }
}

impl<M> DerefMut for MoveList<M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        &mut self.stack[self.start..]
    }
}
