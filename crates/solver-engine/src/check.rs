//! Tests a guide against plain search.

use std::collections::HashMap;

use crate::{
    Error, Game, Guide, Key, Oracle, Outcome, Player, Previews, Solver, Status,
    transposition_table::Probe,
};

/// A position at which a guide is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuideFault<S> {
    /// The position.
    pub state: S,
    /// Its true outcome.
    pub outcome: Outcome,
    /// What the guide got wrong.
    pub fault: Fault<S>,
}

/// The ways in which a guide can be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault<S> {
    /// [`Guide::decide`] or [`Guide::cannot_win`] says otherwise.
    Decision,
    /// [`Guide::moves`] or [`Guide::preview`] gives a move that the rules do not.
    IllegalMove,
    /// [`Guide::moves`] leaves out every best move.
    PrunedBestMoves,
    /// [`Guide::key`] is the same for this other position, whose result differs.
    KeySharedWith(S),
    /// [`Guide::preview`] leaves a move out, or gives one the wrong next player or a key that also
    /// stands for a position whose result differs.
    Preview,
    /// The guided search gives another outcome, so [`Guide::hand_over`] is wrong.
    Search,
}

/// Checks `guide` at every position reachable in `game`, against the [`Oracle`], and returns a fault
/// with none after it in play, or `None` if the guide is right throughout.
///
/// One instance cannot show that a [universal](crate::KeySpace::universal) key space is sound, nor
/// that a guide keeps Grundy values.
///
/// # Errors
///
/// [`Error::TooLarge`] if the game has too many positions for the oracle.
pub fn check_guide<G: Game, H: Guide<G>>(
    game: &G,
    guide: H,
) -> Result<Option<GuideFault<G::State>>, Error> {
    let mut oracle = Oracle::new(game);
    oracle.outcome(&game.start())?;
    let truth: HashMap<_, _> = oracle.positions().collect();
    let mut keys = HashMap::new();
    Solver::with_guide(game, guide).call(|call| {
        for (state, outcome) in oracle.positions() {
            let Status::Turn(mover) = game.status(state) else { continue };
            let (guide, score) = (call.guide, outcome.score(mover));
            let mut key = Key::salted(0);
            guide.key(game, state, &mut key);
            let first_with = |key| *keys.entry(key).or_insert((state, score));
            let (twin, twin_score) = key.written().map_or((state, score), first_with);
            let (legal, kept) = (game.legal_moves(state), call.promising_moves(state));
            let is_denied = |player| guide.cannot_win(game, state, player);
            let keeps_outcome = |&mv| truth.get(&game.apply(state, mv)) == Some(&outcome);
            let mut previews = Previews::new(call.context.entries, Key::salted(0));
            guide.preview(game, state, &mut previews);
            let previewed = || previews.list.iter().filter_map(|p| Some((p.mv, p.child?)));
            let mut is_foreseen = |(mv, (next, probe)): (_, (_, Probe<'_>))| {
                let Some((&child, outcome)) = truth.get_key_value(&game.apply(state, mv)) else {
                    return false;
                };
                let score = outcome.score(next);
                game.status(child) != Status::Turn(next.opponent())
                    && keys.entry(probe.key).or_insert((child, score)).1 == score
            };
            let is_previewed =
                |&mv| previews.list.is_empty() || previews.list.iter().any(|other| other.mv == mv);

            let fault = if guide.decide(game, state).is_some_and(|decided| decided != outcome)
                || Player::BOTH.into_iter().any(|p| outcome == Outcome::Win(p) && is_denied(p))
            {
                Fault::Decision
            } else if !(previews.list.iter().map(|preview| preview.mv))
                .chain(kept.clone())
                .all(|mv| legal.contains(&mv))
            {
                Fault::IllegalMove
            } else if score >= 0 && !kept.iter().any(keeps_outcome) {
                Fault::PrunedBestMoves
            } else if twin_score != score {
                Fault::KeySharedWith(twin.clone())
            } else if !previewed().all(&mut is_foreseen) || !kept.iter().all(is_previewed) {
                Fault::Preview
            } else if call.outcome(state)?.0 != outcome {
                Fault::Search
            } else {
                continue;
            };
            return Ok(Some(GuideFault { state: state.clone(), outcome, fault }));
        }
        Ok(None)
    })
}
