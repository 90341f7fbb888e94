//! The part of a guide that is right for a question other than "who wins?".

use std::{hash::Hasher, ops::RangeInclusive};

use crate::{Effort, Game, Guide, Interrupt, Key, KeySpace, MoveList, Outcome, Player, Search};

/// Adding the moves that a guide leaves out takes quadratic time, so longer lists keep their order.
const MAX_MOVES_TO_MERGE: usize = 512;

/// Takes keys, pruning and hand-overs only from a guide that says that they keep the value. Of any
/// other guide it takes the move order, the lemmas and the bounds.
pub(crate) struct Restricted<'a, H> {
    guide: &'a H,
    kind: Kind,
    kept: Option<H>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Winners,
    Scores,
    Distances,
    Estimates,
    Resistance,
}

impl<'a, H> Restricted<'a, H> {
    pub(crate) fn to_scores<G: Game>(guide: &'a H) -> Self
    where
        H: Guide<G>,
    {
        Self { guide, kind: Kind::Scores, kept: guide.keeping_scores() }
    }

    pub(crate) fn to_distances<G: Game>(guide: &'a H) -> Self
    where
        H: Guide<G>,
    {
        Self { guide, kind: Kind::Distances, kept: guide.keeping_tree() }
    }

    /// The whole guide, but for its hand-overs.
    pub(crate) fn to_winners(guide: &'a H) -> Self {
        Self { guide, kind: Kind::Winners, kept: None }
    }

    /// An estimate needs no more than the winner kept, unless only a true distance shows progress.
    pub(crate) fn to_estimates<G: Game>(guide: &'a H) -> Self
    where
        H: Guide<G>,
    {
        if G::ACYCLIC {
            Self::to_winners(guide)
        } else {
            Self { kind: Kind::Estimates, ..Self::to_distances(guide) }
        }
    }

    /// For estimates in a lost position, where the lemmas would call every move as bad as the next.
    pub(crate) fn to_resistance<G: Game>(guide: &'a H) -> Self
    where
        H: Guide<G>,
    {
        Self { kind: Kind::Resistance, ..Self::to_distances(guide) }
    }

    /// Another game would not have this one's evaluation.
    #[inline(always)]
    fn hands_over(&self) -> bool {
        matches!(self.kind, Kind::Scores | Kind::Distances)
    }

    #[inline(always)]
    fn trusted(&self) -> Option<&H> {
        if self.kind == Kind::Winners { Some(self.guide) } else { self.kept.as_ref() }
    }
}

impl<G: Game, H: Guide<G>> Guide<G> for Restricted<'_, H> {
    const KEYS: KeySpace = H::KEYS;

    #[inline(always)]
    fn key(&self, game: &G, state: &G::State, key: &mut Key) {
        key.write_u8(self.kind as u8);
        match self.trusted() {
            Some(guide) => guide.key(game, state, key),
            None => key.decline(),
        }
    }

    #[inline(always)]
    fn decide(&self, game: &G, state: &G::State) -> Option<Outcome> {
        if self.kind == Kind::Resistance { None } else { self.guide.decide(game, state) }
    }

    #[inline(always)]
    fn cannot_win(&self, game: &G, state: &G::State, player: Player) -> bool {
        self.guide.cannot_win(game, state, player)
    }

    #[inline(always)]
    fn score_bounds(&self, game: &G, state: &G::State, threshold: i32) -> RangeInclusive<i32> {
        self.guide.score_bounds(game, state, threshold)
    }

    #[inline(always)]
    fn moves(&self, game: &G, state: &G::State, out: &mut MoveList<G::Move>) {
        self.trusted().unwrap_or(self.guide).moves(game, state, out);
        if self.trusted().is_some() {
            return;
        }
        let (listed, start) = (out.len(), out.start);
        if listed > MAX_MOVES_TO_MERGE {
            out.truncate(0);
            return game.moves(state, out);
        }
        // The legal moves go above the guide's on the stack, and lose those that it has.
        out.start += listed;
        game.moves(state, out);
        out.start = start;
        let mut kept = listed;
        for place in listed..out.len() {
            out[kept] = out[place];
            kept += usize::from(!out[..listed].contains(&out[kept]));
        }
        out.truncate(kept);
    }

    #[inline(always)]
    fn effort(&self, game: &G, state: &G::State) -> Effort {
        // A guide calls a position trivial when it means to hand it over.
        match &self.kept {
            Some(guide) if self.hands_over() => guide.effort(game, state),
            _ => Effort::Normal,
        }
    }

    #[inline(always)]
    fn hand_over(
        &self,
        game: &G,
        state: &G::State,
        search: &mut Search<'_>,
    ) -> Result<Option<Outcome>, Interrupt> {
        match &self.kept {
            Some(guide) if self.hands_over() => guide.hand_over(game, state, search),
            _ => Ok(None),
        }
    }
}
