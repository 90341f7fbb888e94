//! What the program in `tools` needs of the search. It may change in any release.

use solver_engine::{
    Game, Key, MoveList,
    network::{FEATURES, Unit},
};

use super::{Layout, Masks, State, features::features, order};
use crate::{Atropos, guide::shuffle::Shuffle};

/// The sites of one board, and a move order.
pub struct Order(Layout);

impl std::fmt::Debug for Order {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Order").finish_non_exhaustive()
    }
}

/// A position on those sites.
#[derive(Clone, Copy, Debug)]
pub struct Position(State);

impl Order {
    /// The order of `network` on the board of `game`, and a free first move there. `None` if the
    /// board has more than 64 nodes that can be coloured.
    pub fn new(game: &Atropos, network: &[Unit]) -> Option<(Self, Position)> {
        let cells = game.start().cells;
        let mut layout = Layout::of_live_sites(game, &cells)?;
        layout.network = network.to_vec().into();
        let start = State::new(&layout, &Masks::new(&layout, game, &cells, None), 0, Atropos::HERO);
        Some((Self(layout), Position(start)))
    }

    /// The positions after the moves worth playing, the best first, each with 64 bits of its key.
    pub fn children(&self, Position(state): &Position) -> Vec<(Position, u64)> {
        let mut children = MoveList::new();
        order::children(&self.0, Shuffle::default(), state, &mut children);
        let key = |child: &State| Key::digest((child.masks, child.heap)) as u64;
        children.iter().map(|child| (Position(*child), key(child))).collect()
    }

    /// What the network sees of the move from `parent` to `child`, unless it only reduces the heap.
    pub fn features(&self, parent: &Position, child: &Position) -> Option<[u8; FEATURES]> {
        let mut site = None;
        order::for_each_child(&self.0, &parent.0, |p, next| {
            _ = (next == child.0).then(|| site.get_or_insert(p))
        });
        Some(features(&self.0, &child.0, site?).map(|count| count as u8))
    }
}

impl Position {
    /// The number of live sites.
    pub fn size(&self) -> u32 {
        self.0.masks.live.count_ones()
    }

    /// Whether the player to move is known to win.
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }
}
