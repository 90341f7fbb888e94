//! Proposition 4.5: G_K has the winner, and the winning moves, of the avoider-enforcer game.

use solver_engine::{Budget, Game, Notation, Outcome, Player, Solver};

use super::solvers::without_lemma_3_1;
use crate::{Counterexample, Error, Gk, Reduction, Role};

/// Proposition 4.5: Black wins exactly when the avoider does, and if there is a set, the winning
/// moves correspond one to one. Whoever starts in `gk`, this lets Black and the avoider start if |C|
/// is even (part 1) and their opponents if it is odd (part 2). The search does not use Lemma 3.1, and
/// the graph may have any K.
///
/// # Errors
///
/// If `budget` runs out.
pub fn proposition_4_5(gk: &Gk, budget: &Budget) -> Result<Option<Counterexample>, Error> {
    let first = Player::BOTH[gk.source().cells().len() % 2];
    let (game, graph) =
        (gk.source().clone().with_first(first), gk.target().clone().with_first(first));
    let fault =
        |fault| Ok(Some(Counterexample::new(&game, format!("with K = {}, {fault}", gk.k()))));
    let mut on_cells = Solver::new(&game).budget(budget.clone());
    let mut on_graph = without_lemma_3_1(&graph, budget);

    let (before, after) = (on_cells.outcome(&game.start())?, on_graph.outcome(&graph.start())?);
    if before != after {
        let (before, after) = (game.outcome_name(before), graph.outcome_name(after));
        return fault(format!("the {before} wins the game, but {after} wins the graph"));
    }
    if game.sets().len() > 0 {
        let claims = winning(on_cells.all_moves(&game.start())?, first)
            .map(|cell| Role::claiming(first, cell));
        let moves = winning(on_graph.all_moves(&graph.start())?, first).filter_map(|v| gk.role(v));
        let (expected, found) = (names(claims), names(moves));
        if expected != found {
            return fault(format!("the winning moves should be [{expected}], but are [{found}]"));
        }
    }
    Ok(None)
}

fn winning<M>(moves: Vec<(M, Outcome)>, mover: Player) -> impl Iterator<Item = M> {
    moves.into_iter().filter(move |&(_, outcome)| outcome == Outcome::Win(mover)).map(|(mv, _)| mv)
}

fn names(roles: impl Iterator<Item = Role>) -> String {
    roles.map(|role| role.to_string()).collect::<Vec<_>>().join(" ")
}
