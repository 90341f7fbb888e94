//! The three lemmas of our proof that Flag Coloring is PSPACE-hard, and the theorem. Boards are
//! solved by the general Flag Coloring solver, which knows only isomorphism and twins.

use std::collections::HashSet;

use paintbucket_core::{Colour, FlagColoring, Graph};
use qbf::Qbf;
use solver_engine::{Budget, Game, Notation, Oracle, Outcome, Player, Solver, TooLarge};

use crate::{
    Counterexample, Error, EvenGame, EvenGameToFlagColoring, QbfToEvenGame, QbfToFlagColoring,
    Reduction, check::same_winner, checker::outcome_within,
};

/// Lemma 1: in every position of the even game of `formula`, the legal moves are the tokens of the
/// next level. After the last level, they are the answer to the challenge if its clause is satisfied,
/// and then none. Each position counts as a node of `budget`.
///
/// # Errors
///
/// If `budget` runs out, or [`QbfToEvenGame::new`] fails.
pub fn flag_coloring_lemma_1(
    formula: &Qbf,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    goes_level_by_level(&QbfToEvenGame::new(formula)?, budget)
}

fn goes_level_by_level(
    reduction: &QbfToEvenGame,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let (formula, game, levels) = (reduction.source(), reduction.target(), reduction.levels());
    let challenges = levels.last().cloned().unwrap_or_default();
    let (mut open, tracker) = (vec![(game.start(), Vec::new())], budget.start());
    while let Some((position, line)) = open.pop() {
        tracker.spend(1)?;
        let is_true = |&lit| reduction.token_of(lit).is_some_and(|token| line.contains(&token));
        let answers = formula.clauses().zip(challenges.clone()).filter_map(|(clause, token)| {
            let is_due = line.last() == Some(&token) && clause.iter().any(is_true);
            is_due.then_some(token + challenges.len())
        });
        let level = levels.get(line.len()).cloned().unwrap_or_default();
        let (legal, expected) = (game.legal_moves(&position), Vec::from_iter(level.chain(answers)));
        if legal != expected {
            let (legal, expected) = (names(game, &legal), names(game, &expected));
            let fault = format!("the legal tokens are {legal}, not {expected}");
            return Ok(Some(Counterexample::new(formula, fault).after(reduction, &line)));
        }
        open.extend(legal.iter().map(|&t| (game.apply(&position, t), [&line[..], &[t]].concat())));
    }
    Ok(None)
}

fn names(game: &EvenGame, tokens: &[usize]) -> String {
    let names = Vec::from_iter(tokens.iter().map(|&token| game.tokens()[token].as_str()));
    format!("{{{}}}", names.join(" "))
}

/// Lemma 2: on a centre with `leaves` leaves and `cycles` four-cycles through it, the player to move
/// loses exactly when `leaves` is even. The lemma needs at least one cycle.
///
/// # Errors
///
/// If `budget` runs out, or the graph would be past a limit.
pub fn flag_coloring_lemma_2(
    cycles: usize,
    leaves: usize,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    parity_of_leaves_decides(&centre_with(cycles, 4, leaves)?, leaves, budget)
}

fn centre_with(cycles: usize, length: usize, leaves: usize) -> Result<FlagColoring, Error> {
    let vertices = cycles.saturating_mul(length - 1).saturating_add(leaves).saturating_add(1);
    TooLarge::check("vertices", vertices, Graph::MAX_VERTICES)?;
    let mut builder = Graph::builder();
    let centre = builder.add_vertex("centre", Colour::White)?;
    for leaf in 1..=leaves {
        let leaf = builder.add_vertex(&format!("leaf{leaf}"), Colour::Black)?;
        builder.add_edge(centre, leaf)?;
    }
    for cycle in 1..=cycles {
        let mut last = centre;
        for step in 1..length {
            let name = format!("cycle{cycle}_{step}");
            let next = builder.add_vertex(&name, Colour::black_if(step % 2 == 1))?;
            builder.add_edge(std::mem::replace(&mut last, next), next)?;
        }
        builder.add_edge(last, centre)?;
    }
    Ok(FlagColoring::new(builder.build()?))
}

fn parity_of_leaves_decides(
    game: &FlagColoring,
    leaves: usize,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let outcome = Solver::new(game).budget(budget.clone()).outcome(&game.start())?;
    let expected = if leaves.is_multiple_of(2) { Player::Second } else { Player::First };
    let fault = format!("with {leaves} leaves the winner is {}", game.outcome_name(outcome));
    Ok((outcome != Outcome::Win(expected)).then(|| Counterexample::new(game, fault)))
}

/// Lemma 3: in every position of `game`, its board has the same winner, and every flip but that of a
/// legal token loses. `budget` is for the whole call.
///
/// # Errors
///
/// If `budget` runs out, the game has more than [`Oracle::MAX_POSITIONS`], or
/// [`EvenGameToFlagColoring::new`] fails.
pub fn flag_coloring_lemma_3(
    game: &EvenGame,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    only_legal_tokens_win(&EvenGameToFlagColoring::new(game)?, budget)
}

fn only_legal_tokens_win(
    reduction: &EvenGameToFlagColoring,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    let (game, board, tracker) = (reduction.source(), reduction.target(), budget.start());
    let (mut tokens_solver, mut board_solver) = (Solver::plain(game), Solver::new(board));
    let mut solve_tokens =
        |position: &_| outcome_within(&mut tokens_solver, position, budget, &tracker);
    let mut solve_board =
        |position: &_| outcome_within(&mut board_solver, position, budget, &tracker);
    let (mut open, mut seen) = (vec![(game.start(), board.start(), Vec::new())], HashSet::new());
    while let Some((taken, position, line)) = open.pop() {
        TooLarge::check("positions to check", seen.len(), Oracle::<EvenGame>::MAX_POSITIONS)
            .map_err(solver_engine::Error::from)?;
        let found = |fault, line: &[_]| Counterexample::new(game, fault).after(reduction, line);
        if solve_tokens(&taken)? != solve_board(&position)? {
            return Ok(Some(found("the board has the other winner", &line)));
        }
        let legal = game.legal_moves(&taken);
        for mv in board.legal_moves(&position) {
            let (next, line) = (board.apply(&position, mv), [&line[..], &[mv]].concat());
            if let Some(token) = reduction.token_at(mv.vertex()).filter(|t| legal.contains(t)) {
                let taken = game.apply(&taken, token);
                open.extend(seen.insert(taken.clone()).then_some((taken, next, line)));
            } else if solve_board(&next)? == Outcome::Win(position.mover()) {
                return Ok(Some(found("a flip that takes no legal token wins", &line)));
            }
        }
    }
    Ok(None)
}

/// The theorem: the first player wins the board built from `formula` exactly if the formula is true.
///
/// # Errors
///
/// If `budget` runs out, or [`QbfToFlagColoring::new`] fails.
pub fn flag_coloring_theorem(
    formula: &Qbf,
    budget: &Budget,
) -> Result<Option<Counterexample>, Error> {
    same_winner(&QbfToFlagColoring::new(formula)?, budget)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The even game of ∃x1 (x1), in which `own_x1` and `s1_0` are equal, with only one of them.
    fn with_equal_sets_merged() -> QbfToEvenGame {
        let formula = Qbf::builder().exists([1]).clause([1]).build().unwrap();
        let mut reduction = QbfToEvenGame::new(&formula).unwrap();
        reduction.target.sets.retain(|(name, _)| name != "s1_0");
        reduction
    }

    #[test]
    fn lemma_1_finds_sets_that_were_merged() {
        let found = goes_level_by_level(&with_equal_sets_merged(), &Budget::new()).unwrap();
        assert_eq!(found.unwrap().fault(), "the legal tokens are {~x1}, not {x1 ~x1}");
    }

    #[test]
    fn lemma_1_finds_a_false_clause_that_can_be_answered() {
        let formula = Qbf::builder().exists([1]).clause([1]).build().unwrap();
        let mut reduction = QbfToEvenGame::new(&formula).unwrap();
        reduction.target.sets.retain(|(name, _)| !name.starts_with("s1"));
        let found = goes_level_by_level(&reduction, &Budget::new()).unwrap().unwrap();
        assert_eq!(found.fault(), "the legal tokens are {ok1}, not {}");
        assert!(found.play()[0].contains("x1 is set to false"), "{found}");
    }

    #[test]
    fn lemma_2_finds_cycles_of_the_wrong_length() {
        let is_found = |leaves| {
            let game = centre_with(1, 6, leaves).unwrap();
            parity_of_leaves_decides(&game, leaves, &Budget::new()).unwrap().is_some()
        };
        assert!((0..4).any(is_found));
    }

    #[test]
    fn lemma_3_finds_a_missing_dud_or_hexagon() {
        let faults = |dud: fn(usize) -> bool, hexagons: &[char]| {
            let sizes = (1..=3).flat_map(|tokens| (0..=4).map(move |sets| (tokens, sets)));
            let is_found = |&(tokens, sets): &(usize, usize)| {
                let game = EvenGame::new(tokens, (0..sets).map(|set| [0, set % tokens])).unwrap();
                let board = EvenGameToFlagColoring::with_parts(&game, dud(sets), hexagons).unwrap();
                only_legal_tokens_win(&board, &Budget::new()).unwrap().is_some()
            };
            sizes.filter(is_found).count()
        };
        assert_eq!(faults(|sets| sets % 2 == 0, &['g', 'h']), 0);
        assert!(faults(|_| false, &['g', 'h']) > 0);
        assert!(faults(|sets| sets % 2 == 0, &['g']) > 0);
    }

    #[test]
    fn lemma_3_finds_a_stray_move_that_wins_a_won_game() {
        let game = EvenGame::new(1, [[0], [0]]).unwrap();
        let reduction = EvenGameToFlagColoring::with_parts(&game, false, &['g', 'h']).unwrap();
        let found = only_legal_tokens_win(&reduction, &Budget::new()).unwrap().unwrap();
        assert_eq!(found.fault(), "a flip that takes no legal token wins");
        assert!(found.play()[0].starts_with("1. first plays hub"), "{found}");
    }

    #[test]
    fn the_theorem_finds_sets_that_were_merged() {
        let reduction = with_equal_sets_merged().then(EvenGameToFlagColoring::new).unwrap();
        let found = same_winner(&reduction, &Budget::new()).unwrap().unwrap();
        assert_eq!(found.fault(), "the source's result is exists, but the target's is second");
    }
}
