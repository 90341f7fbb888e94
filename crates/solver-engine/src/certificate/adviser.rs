//! What the writer of a proof may ask of the search. The checker trusts none of it.

use std::collections::HashSet;

use ahash::RandomState;

use super::{Family, numbering::Numbering};
use crate::{
    Error, Fingerprint, Game, Guide, Interrupt, MoveList, Outcome, Previews, Search,
    search::Context,
};

/// Helps [`ProofWriter::strategy`](super::ProofWriter::strategy) to keep a proof small.
#[derive(Debug)]
pub struct Adviser<'a> {
    /// A search with the table and budget of the solve, so it has met most positions already.
    pub search: Search<'a>,
    /// The keys of the positions after the moves that have been advised.
    reached: HashSet<Fingerprint, RandomState>,
    numbering: Numbering,
}

impl<'a> Adviser<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        let reached = HashSet::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
        Self {
            search: Search::new(context, u64::MAX, None, None),
            reached,
            numbering: Numbering::default(),
        }
    }

    /// A winning move in a game that is [handed over](Search::solve) to. Where the guide has
    /// [previews](Guide::preview), it prefers one that leads where an earlier one did, and then one
    /// that the table knows to win.
    ///
    /// # Errors
    ///
    /// If the search is interrupted, or no move wins.
    pub fn winning_move<G: Game, H: Guide<G>>(
        &mut self,
        game: &G,
        guide: &H,
        state: &G::State,
    ) -> Result<G::Move, Interrupt> {
        let mover = game.status(state).mover().ok_or(Error::GameOver)?;
        let Context { entries, solver, .. } = self.search.context;
        let mut previews = Previews::new(entries, H::KEYS.empty_key(solver));
        previews.list.reserve(16);
        preview(game, guide, state, &mut previews);
        let children = previews.list.iter().filter_map(|it| Some((it.mv, it.child?)));
        if let Some((mv, _)) = children.clone().find(|(_, (_, at))| self.reached.contains(&at.key))
        {
            return Ok(mv);
        }

        let child = |mv| children.clone().find(|&(other, _)| other == mv).map(|(_, child)| child);
        let is_known_to_win =
            |&mv: &_| child(mv).is_some_and(|(next, at)| at.read(next != mover).lower > 0);
        let mut moves = MoveList::new();
        guide.moves(game, state, &mut moves);
        let mut found = moves.iter().copied().find(is_known_to_win);
        let mut untried = moves.iter();
        while let (None, Some(&mv)) = (found, untried.next()) {
            let outcome = self.search.solve(game, guide, &game.apply(state, mv))?;
            found = (outcome == Outcome::Win(mover)).then_some(mv);
        }
        let mv = found.ok_or(Error::InconsistentGuide)?;
        self.reached.extend(child(mv).map(|(_, at)| at.key));
        Ok(mv)
    }

    /// An order of the points for [`Family::relabelled`], which makes nearly all isomorphic families
    /// equal.
    pub fn canonical_order(&mut self, family: &Family) -> &[u8] {
        self.numbering.order(family)
    }
}

/// Compiled for the same processors as the search, since previews are made in vector lanes.
#[cfg_attr(
    not(debug_assertions),
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))
)]
fn preview<G: Game, H: Guide<G>>(
    game: &G,
    guide: &H,
    state: &G::State,
    out: &mut Previews<'_, G::Move>,
) {
    guide.preview(game, state, out);
}
