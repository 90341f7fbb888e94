//! The game on families that fit in machine words.

use std::hash::Hash;

use solver_engine::{Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Search, Status};

use super::family::Family;
use crate::word::Word;

/// The game that starts from a [`Family`], with only its undominated moves. It is its own guide.
pub(super) struct Dense<W: Word>(Family<W>);

impl<W: Word> Dense<W> {
    pub(super) fn solve(family: Family<W>, search: &mut Search<'_>) -> Result<Outcome, Interrupt> {
        let game = Self(family);
        search.solve(&game, &game, &game.0)
    }
}

impl<W: Word> Game for Dense<W> {
    type State = Family<W>;
    type Move = u8;

    fn start(&self) -> Family<W> {
        self.0.clone()
    }

    fn status(&self, family: &Family<W>) -> Status {
        family.status()
    }

    fn moves(&self, family: &Family<W>, out: &mut MoveList<u8>) {
        out.extend(family.candidates().map(|cell| cell as u8));
    }

    fn apply(&self, family: &Family<W>, cell: u8) -> Family<W> {
        family.after(cell.into())
    }
}

impl<W: Word> Guide<Self> for Dense<W> {
    const KEYS: KeySpace = KeySpace::universal(W::KEY_SPACE);

    fn key(&self, _: &Self, family: &Family<W>, key: &mut Key) {
        (family.sets(), family.last()).hash(key);
    }

    fn moves(&self, game: &Self, state: &Family<W>, out: &mut MoveList<u8>) {
        Game::moves(game, state, out);
    }

    fn hand_over(
        &self,
        _: &Self,
        family: &Family<W>,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        family.narrowed().map(|narrow| Dense::solve(narrow, search)).transpose()
    }
}
