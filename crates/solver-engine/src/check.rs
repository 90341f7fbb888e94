//! Tests a guide against plain search.

use std::collections::HashMap;

use crate::{
    Error, Game, Guide, Key, Misere, MisereGuide, Oracle, Outcome, Player, Previews, Solver,
    Status, search::Goal, transposition_table::Probe,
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
    /// [`Guide::score_bounds`] leaves out this true score.
    ScoreBounds(i32),
    /// [`Guide::plies_left`] is not one more than after each move.
    Length,
    /// The guide of [`Guide::keeping_scores`] does not keep this true score.
    Score(i32),
    /// The guide of [`Guide::keeping_tree`] gives a wrong distance, or a wrong winner of misère play.
    Tree,
}

/// Checks `guide` at every position reachable in `game`, against the [`Oracle`], and returns a fault
/// (the latest in its line of play, since earlier ones may only follow from it), or `None` if the guide is right throughout. Scores, distances
/// and misère play are checked too, if the guide says that it keeps them.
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
    let mut solver = Solver::with_guide(game, guide);
    match check_outcomes(&mut solver, &oracle)? {
        None => check_values(&mut solver, oracle),
        fault => Ok(fault),
    }
}

/// Compares scores, distances and misère winners, as far as the guide says anything of them.
fn check_values<G: Game, H: Guide<G>>(
    solver: &mut Solver<'_, G, H>,
    mut oracle: Oracle<'_, G>,
) -> Result<Option<GuideFault<G::State>>, Error> {
    let (game, guide) = (solver.game(), solver.guide());
    let (keeps_scores, keeps_tree) =
        (guide.keeping_scores().is_some(), guide.keeping_tree().is_some());
    let misere = Misere(game);
    let mut misere_oracle = Oracle::new(&misere);
    let mut misere_solver = Solver::with_guide(&misere, MisereGuide::new::<G>(guide));
    let positions =
        Vec::from_iter(oracle.positions().map(|(state, outcome)| (state.clone(), outcome)));
    for (state, outcome) in positions {
        let Status::Turn(_) = game.status(&state) else { continue };
        let score = oracle.score(&state)?;
        let holds =
            |threshold| solver.guide().score_bounds(game, &state, threshold).contains(&score);
        let fault = if ![0, score, score.saturating_add(1)].into_iter().all(holds) {
            Fault::ScoreBounds(score)
        } else if !has_its_length(game, solver.guide(), &state) {
            Fault::Length
        } else if keeps_scores && solver.score(&state)? != score {
            Fault::Score(score)
        } else if keeps_tree
            && (misere_solver.outcome(&state)? != misere_oracle.outcome(&state)?
                || solver.shortest(&state)?.plies != oracle.plies(&state)?)
        {
            Fault::Tree
        } else {
            continue;
        };
        return Ok(Some(GuideFault { state, outcome, fault }));
    }
    Ok(None)
}

fn has_its_length<G: Game>(game: &G, guide: &impl Guide<G>, state: &G::State) -> bool {
    let Some(plies) = guide.plies_left(game, state) else { return true };
    let moves = game.legal_moves(state);
    let is_one_less = |&mv: &G::Move| {
        let after = game.apply(state, mv);
        let left =
            if game.ending(&after).is_some() { Some(0) } else { guide.plies_left(game, &after) };
        left.is_none_or(|left| left + 1 == plies)
    };
    moves.is_empty() == (plies == 0) && moves.iter().all(is_one_less)
}

fn check_outcomes<G: Game, H: Guide<G>>(
    solver: &mut Solver<'_, G, H>,
    oracle: &Oracle<'_, G>,
) -> Result<Option<GuideFault<G::State>>, Error> {
    let (game, mut keys) = (solver.game(), HashMap::new());
    let truth: HashMap<_, _> = oracle.positions().collect();
    solver.call(|call| {
        for (state, outcome) in oracle.positions() {
            let Status::Turn(mover) = game.status(state) else { continue };
            let (guide, score) = (call.guide, outcome.score(mover));
            let mut key = Key::salted(0);
            guide.key(game, state, &mut key);
            let first_with = |key| *keys.entry(key).or_insert((state, score));
            let (twin, twin_score) = key.written().map_or((state, score), first_with);
            let (legal, kept) =
                (game.legal_moves(state), call.moves_for(Goal::Outcome, state).into_vec());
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
            } else if score >= 0 && !legal.is_empty() && !kept.iter().any(keeps_outcome) {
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
