//! Guides for misère play.

use std::ops::Deref;

use crate::{
    Effort, Game, Guide, Guided, Interrupt, Key, KeySpace, Misere, MoveList, Outcome, Plain,
    Previews, Search,
};

/// Guides [`Misere`] play with the part of a guide that [keeps the game tree](Guide::keeping_tree).
/// If there is none, it knows nothing.
#[derive(Clone, Debug)]
pub struct MisereGuide<H>(Option<H>);

impl<H> MisereGuide<H> {
    /// From a guide for the normal game.
    pub fn new<G: Game>(guide: &H) -> Self
    where
        H: Guide<G>,
    {
        Self(guide.keeping_tree())
    }
}

impl<G: Game, P: Deref<Target = G> + Sync, H: Guide<G>> Guide<Misere<P>> for MisereGuide<H> {
    const KEYS: KeySpace = H::KEYS.within("misère");

    #[inline(always)]
    fn key(&self, game: &Misere<P>, state: &G::State, key: &mut Key) {
        match &self.0 {
            Some(guide) => guide.key(&game.0, state, key),
            None => key.decline(),
        }
    }

    #[inline(always)]
    fn moves(&self, game: &Misere<P>, state: &G::State, out: &mut MoveList<G::Move>) {
        match &self.0 {
            Some(guide) => guide.moves(&game.0, state, out),
            None => Plain.moves(game, state, out),
        }
    }

    #[inline(always)]
    fn preview(&self, game: &Misere<P>, state: &G::State, out: &mut Previews<'_, G::Move>) {
        if let Some(guide) = &self.0 {
            guide.preview(&game.0, state, out);
        }
    }

    #[inline(always)]
    fn effort(&self, game: &Misere<P>, state: &G::State) -> Effort {
        self.0.as_ref().map_or(Effort::Normal, |guide| guide.effort(&game.0, state))
    }

    #[inline(always)]
    fn hand_over(
        &self,
        game: &Misere<P>,
        state: &G::State,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        let Some(guide) = &self.0 else { return Ok(None) };
        search.reversed(|search| guide.hand_over(&game.0, state, search))
    }

    fn plies_left(&self, game: &Misere<P>, state: &G::State) -> Option<u32> {
        self.0.as_ref()?.plies_left(&game.0, state)
    }

    fn keeping_tree(&self) -> Option<Self> {
        Some(Self(self.0.as_ref().and_then(H::keeping_tree)))
    }
}

impl<G: Guided, P: Deref<Target = G> + Sync> Guided for Misere<P> {
    type Guide = MisereGuide<G::Guide>;

    fn guide(&self) -> Self::Guide {
        MisereGuide::new(&self.0.guide())
    }
}
