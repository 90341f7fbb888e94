//! The standard board, and random positions.

use fastrand::Rng;
use solver_engine::{Game, TooLarge};

use crate::{
    Atropos, Board, BoardBuilder,
    Colour::{Blue, Green, Red},
    Error, Node,
};

impl Board {
    /// The empty board with `size` empty nodes along a side, and so `size + 3` rows. Its sides
    /// alternate between the colours of their corners: green on top, red left and blue right.
    ///
    /// # Errors
    ///
    /// If `size` is 0, or the board would have too many empty nodes.
    pub fn standard(size: u32) -> Result<Self, Error> {
        let empty = (size as usize).saturating_mul(size.saturating_add(1) as usize) / 2;
        TooLarge::check("empty nodes", empty, Self::MAX_EMPTY)?;
        let mut builder = BoardBuilder::filled(u64::from(size) + 3, Green)?;
        let bottom = size + 2;
        for row in 1..bottom {
            let odd_height = (bottom - row) % 2 == 1;
            builder.put(Node::new(row, 0), Some(if odd_height { Green } else { Red }));
            builder.put(Node::new(row, row), Some(if odd_height { Blue } else { Green }));
            builder.put(Node::new(bottom, row), Some(if row % 2 == 1 { Red } else { Blue }));
            (1..row).for_each(|column| builder.put(Node::new(row, column), None));
        }
        builder.put(Node::new(bottom, 0), Some(Red));
        builder.put(Node::new(bottom, bottom), Some(Blue));
        builder.build()
    }
}

impl Atropos {
    /// The position after `plies` random safe moves, or after fewer if a player runs out of them.
    ///
    /// # Errors
    ///
    /// Only as [`Atropos::starting_at`], which safe moves never make fail.
    pub fn after_random_moves(&self, plies: usize, seed: u64) -> Result<Self, Error> {
        let mut rng = Rng::with_seed(seed);
        let mut position = self.start();
        for _ in 0..plies {
            let Some(mv) = rng.choice(self.safe_moves(&position)) else { break };
            position = self.apply(&position, mv);
        }
        self.starting_at(&position)
    }
}
