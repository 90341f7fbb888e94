//! Lemmas 4.2 and 4.3: shenanigans on G_K lose.

use paintbucket_core::Paintbucket;
use solver_engine::{Budget, Game, Notation, Outcome, Player};

use super::solvers::without_lemma_3_1;
use crate::{Counterexample, Error, Gk, Reduction, Role};

/// Lemma 4.2: with White to move, every move that is not of type v loses. The search does not use
/// Lemma 3.1, and the graph may have any K.
///
/// # Errors
///
/// If `budget` runs out.
pub fn lemma_4_2(gk: &Gk, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    shenanigans_lose(gk, Paintbucket::WHITE, budget)
}

/// Lemma 4.3: with Black to move, every move that is not of type u loses, provided that there is a
/// set. The search does not use Lemma 3.1, and the graph may have any K.
///
/// # Errors
///
/// If `budget` runs out.
pub fn lemma_4_3(gk: &Gk, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    match gk.source().sets().len() {
        0 => Ok(None),
        _ => shenanigans_lose(gk, Paintbucket::BLACK, budget),
    }
}

fn shenanigans_lose(
    gk: &Gk,
    mover: Player,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let game = gk.target().clone().with_first(mover);
    let (mut solver, start) = (without_lemma_3_1(&game, budget), game.start());
    for vertex in game.legal_moves(&start) {
        if !matches!(gk.role(vertex), Some(Role::U(_) | Role::V(_)))
            && solver.outcome(&game.apply(&start, vertex))? == Outcome::Win(mover)
        {
            let (player, name) = (game.player_name(mover), game.write_move(&start, vertex));
            let fault = format_args!("with K = {}, {player} wins by the shenanigan {name}", gk.k());
            return Ok(Some(Counterexample::new(gk.source(), fault)));
        }
    }
    Ok(None)
}
