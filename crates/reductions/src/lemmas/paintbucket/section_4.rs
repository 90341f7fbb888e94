//! The graph G_K. These check a statement's conclusion for whatever K the graph was built with, so
//! they also show where the bound K ≥ |C| + 2 is needed.

use avoider_enforcer::{AvoiderEnforcer, Cell};
use paintbucket_core::Paintbucket;
use solver_engine::{Budget, Game, Notation, Outcome, Player, Solver};

use super::{isomorphism::are_isomorphic, unprejudiced};
use crate::{
    AvoiderEnforcerToPaintbucket, Error, Gk, Reduction, Role,
    lemmas::{Counterexample, same_winner},
};

/// Lemma 4.2: with White to move, every move that is not of type v loses. The search does not use
/// Lemma 3.1, and the graph may have any K.
pub fn lemma_4_2(gk: &Gk, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    shenanigans_lose(gk, Paintbucket::WHITE, budget)
}

/// Lemma 4.3: with Black to move, every move that is not of type u loses, provided that there is a
/// set. The search does not use Lemma 3.1, and the graph may have any K.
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
    let (mut solver, start) = (unprejudiced(&game, budget), game.start());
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

/// Lemma 4.4: each intended move, of either player, leaves a graph that is isomorphic, colours
/// included, to G_K of the game that the claim leaves. K stays as it was.
pub fn lemma_4_4(gk: &Gk) -> Result<Option<Counterexample>, Error> {
    let graph = gk.target().board().to_graph();
    for mover in Player::BOTH {
        let game = gk.source().clone().with_first(mover);
        for (cell, role) in game.cells().map(|cell| (cell, intended(mover, cell))) {
            let played = gk.vertex(role).map(|vertex| graph.flipped(vertex)).transpose()?;
            let expected = gk.rebuilt_for(&game.after(cell)?)?;
            let expected = expected.target().board().to_graph();
            if !played.is_some_and(|played| are_isomorphic(&played.contracted(), &expected)) {
                let fault =
                    format_args!("{role} does not simulate the claim of {}", game.name(cell));
                return Ok(Some(Counterexample::new(&game, fault)));
            }
        }
    }
    Ok(None)
}

/// Proposition 4.5: Black wins exactly when the avoider does, and if there is a set, the winning
/// moves correspond one to one. Whoever starts in `gk`, this lets Black and the avoider start if |C|
/// is even (part 1) and their opponents if it is odd (part 2). The search does not use Lemma 3.1, and
/// the graph may have any K.
pub fn proposition_4_5(gk: &Gk, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    let first = Player::BOTH[gk.source().cells().len() % 2];
    let (game, graph) =
        (gk.source().clone().with_first(first), gk.target().clone().with_first(first));
    let fault =
        |fault| Ok(Some(Counterexample::new(&game, format!("with K = {}, {fault}", gk.k()))));
    let mut on_cells = Solver::new(&game).budget(budget.clone());
    let mut on_graph = unprejudiced(&graph, budget);

    let (before, after) = (on_cells.outcome(&game.start())?, on_graph.outcome(&graph.start())?);
    if before != after {
        let (before, after) = (game.outcome_name(before), graph.outcome_name(after));
        return fault(format!("the {before} wins the game, but {after} wins the graph"));
    }
    if game.sets().len() > 0 {
        let claims =
            winning(on_cells.all_moves(&game.start())?, first).map(|cell| intended(first, cell));
        let moves = winning(on_graph.all_moves(&graph.start())?, first).filter_map(|v| gk.role(v));
        let (expected, found) = (names(claims), names(moves));
        if expected != found {
            return fault(format!("the winning moves should be [{expected}], but are [{found}]"));
        }
    }
    Ok(None)
}

/// Theorem 4.1: the whole reduction keeps the winner under the general Paintbucket solver, and for
/// I cells and J sets, after Remark 2.3, its graph has 2I + (I + 2)(J + 1) + 2 vertices.
pub fn theorem_4_1(
    game: &AvoiderEnforcer,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let reduction = AvoiderEnforcerToPaintbucket::new(game)?;
    let (cells, sets) =
        (reduction.gk().source().cells().len(), reduction.gk().source().sets().len());
    let expected = 2 * cells + (cells + 2) * (sets + 1) + 2;
    let found = reduction.target().board().to_graph().vertex_count();
    if found != expected {
        let fault = format_args!("the graph has {found} vertices, not {expected}");
        return Ok(Some(Counterexample::new(game, fault)));
    }
    same_winner(&reduction, budget)
}

fn intended(mover: Player, cell: Cell) -> Role {
    if mover == Paintbucket::BLACK { Role::U(cell) } else { Role::V(cell) }
}

fn winning<M>(moves: Vec<(M, Outcome)>, mover: Player) -> impl Iterator<Item = M> {
    moves.into_iter().filter(move |&(_, outcome)| outcome == Outcome::Win(mover)).map(|(mv, _)| mv)
}

fn names(roles: impl Iterator<Item = Role>) -> String {
    roles.map(|role| role.to_string()).collect::<Vec<_>>().join(" ")
}
