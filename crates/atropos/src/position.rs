//! Moves, and the state of a game.

use std::{
    fmt,
    hash::{Hash, Hasher},
    iter,
    sync::Arc,
};

use solver_engine::{SharedVec, Status};

use crate::{Colour, Node, sites::Cell};

/// Colouring one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    pub(crate) node: Node,
    pub(crate) colour: Colour,
}

impl Move {
    /// The move that gives `node` this colour.
    pub const fn new(node: Node, colour: Colour) -> Self {
        Self { node, colour }
    }

    /// The node that is coloured.
    pub const fn node(self) -> Node {
        self.node
    }

    /// Its new colour.
    pub const fn colour(self) -> Colour {
        self.colour
    }
}

/// `row,column,colour`, such as `3,1,R`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.node, self.colour.letter())
    }
}

/// A position of one [`Atropos`](crate::Atropos) game. It is cheap to clone on a board of any size.
///
/// Positions are equal if they differ only in what cannot affect play, such as the colour of a
/// node without empty neighbours. So the three colourings of a path node lead to one position.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) cells: SharedVec<Cell>,
    /// The node that the next move must be within reach of; `None` if it may be anywhere.
    pub(crate) anchor: Option<Node>,
    pub(crate) status: Status,
    /// For showing the position. The rules never read it, and equality ignores it.
    pub(crate) history: History,
}

impl Position {
    /// The moves that led here from the game's start, the latest first.
    pub fn history(&self) -> impl Iterator<Item = Move> {
        iter::successors(self.history.0.as_deref(), |(_, earlier)| earlier.0.as_deref())
            .map(|&(mv, _)| mv)
    }

    /// Whether the player to move may colour any empty node: at a free first move, at a jump, and
    /// always if the reach is unlimited.
    pub fn may_play_anywhere(&self) -> bool {
        self.anchor.is_none() && matches!(self.status, Status::Turn(_))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.anchor, self.status, &self.cells) == (other.anchor, other.status, &other.cells)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.anchor, self.status, &self.cells).hash(hasher);
    }
}

/// A list of moves that shares its tail with the positions before.
#[derive(Clone, Default)]
pub(crate) struct History(Option<Arc<(Move, History)>>);

impl History {
    pub(crate) fn then(&self, mv: Move) -> Self {
        Self(Some(Arc::new((mv, self.clone()))))
    }
}

/// Drops the list in a loop, because recursion would overflow the stack on a long one.
impl Drop for History {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = iter::successors(self.0.as_deref(), |(_, earlier)| earlier.0.as_deref());
        f.debug_list().entries(moves.map(|(mv, _)| mv.to_string())).finish()
    }
}
