//! What is known about Flag Coloring.

use solver_engine::{Game, Guide, Guided, ImpartialGuide, Key, KeySpace, MoveList, Player};

use super::classes::Normal;
use crate::{FlagColoring, Position, Vertex};

impl FlagColoring {
    /// Colours mean nothing here, so the side with more groups is taken as the mover's.
    fn classes(&self, position: &Position) -> Option<Normal> {
        let groups = self.0.groups_in(position);
        let black = groups.leaders.iter().filter(|&&group| position.black[group as usize]).count();
        self.0.classes_of(
            position,
            &groups,
            Player::BOTH[usize::from(2 * black < groups.leaders.len())],
        )
    }
}

/// Merges isomorphic positions, and plays one of each class of twins.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FlagColoringGuide;

impl Guide<FlagColoring> for FlagColoringGuide {
    const KEYS: KeySpace = KeySpace::universal("flag-coloring");

    fn key(&self, game: &FlagColoring, position: &Position, key: &mut Key) {
        game.0.write_key(position, game.classes(position), key);
    }

    /// Groups with many neighbours come first: they leave the smallest games.
    fn moves(&self, game: &FlagColoring, position: &Position, out: &mut MoveList<Vertex>) {
        let Some((classes, vertices)) = game.classes(position) else {
            return game.moves(position, out);
        };
        let mut order = Vec::from_iter(0..vertices.len());
        order.sort_by_key(|&class| std::cmp::Reverse(classes.shape().0.row(class).len()));
        out.extend(order.into_iter().map(|class| vertices[class]));
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(*self)
    }
}

impl ImpartialGuide<FlagColoring> for FlagColoringGuide {}

impl Guided for FlagColoring {
    type Guide = FlagColoringGuide;

    fn guide(&self) -> FlagColoringGuide {
        FlagColoringGuide
    }
}
