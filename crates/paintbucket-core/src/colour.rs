//! Vertices and their two colours.

use solver_engine::Player;

/// The colour of a pixel or vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Colour {
    /// The colour of [`Paintbucket::BLACK`](crate::Paintbucket::BLACK).
    Black,
    /// The colour of [`Paintbucket::WHITE`](crate::Paintbucket::WHITE).
    White,
}

impl Colour {
    /// The other colour.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::black_if(matches!(self, Self::White))
    }

    /// Black or white, by a condition.
    pub const fn black_if(black: bool) -> Self {
        if black { Self::Black } else { Self::White }
    }

    /// The player who paints with this colour.
    pub const fn player(self) -> Player {
        Player::BOTH[self as usize]
    }

    /// The colour that a player paints with.
    pub const fn of(player: Player) -> Self {
        Self::black_if(matches!(player, Player::First))
    }
}

/// A vertex of a graph, in the order they were added, or a pixel of a grid, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vertex(pub(crate) u32);

impl Vertex {
    /// Its number, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
