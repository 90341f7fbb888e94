//! Gledel and Oijid's reduction.

use avoider_enforcer::AvoiderEnforcer;
use proptest::prelude::*;
use qbf::{Lit, Qbf, Quantifier, RandomQbf, arbitrary};
use reductions::{Error, Meaning, QbfToAvoiderEnforcer, Reduction, Replay, lemmas};
use solver_engine::{Budget, Game, Player, Solver, Strategy, TooLarge};

use crate::opponents::{Series, no_search, series, winner};

/// ∀1 ∃2 ∀3 … over `clauses`.
pub(crate) fn alternating(variables: i32, clauses: &[&[i32]]) -> Qbf {
    let quantifier = |var: i32| [Quantifier::Exists, Quantifier::Forall][var as usize % 2];
    let prefix = (1..=variables).fold(Qbf::builder(), |qbf, var| qbf.bind(quantifier(var), [var]));
    prefix.clauses(clauses.iter().map(|clause| clause.iter().copied())).build().unwrap()
}

fn numbers(game: &AvoiderEnforcer) -> Vec<Vec<usize>> {
    game.sets().map(|set| set.iter().map(|cell| cell.index() + 1).collect()).collect()
}

#[test]
fn the_sets_of_one_round_are_the_constructions() {
    let reduction = QbfToAvoiderEnforcer::new(&alternating(2, &[&[1, -2], &[-1, 2]])).unwrap();
    #[rustfmt::skip]
    let expected: [&[usize]; _] = [
        &[2, 3, 4, 7], &[2, 3, 5, 7], &[4, 5, 7], &[6, 7, 9], &[6, 7, 10], &[8, 9], &[8, 10], &[9, 10],
        &[4, 7, 10], &[5, 7, 9],
    ];
    assert_eq!(numbers(reduction.target()), expected);
    let text = reduction.target().to_string();
    assert!(text.starts_with("first: avoider\ncells: A1 E2 A3 x1 ~x1 E6 A7 E8 x2 ~x2\n"), "{text}");
    assert_eq!(reduction.cell_of(Lit::new(-2).unwrap()), reduction.target().cell_named("~x2"));
    assert_eq!(winner(reduction.target()), AvoiderEnforcer::AVOIDER);
}

#[test]
fn the_sets_of_two_rounds_are_the_constructions() {
    let reduction = QbfToAvoiderEnforcer::new(&alternating(4, &[&[2, -3], &[-2, 3], &[]])).unwrap();
    #[rustfmt::skip]
    let expected: [&[usize]; _] = [
        &[2, 3, 4, 7], &[2, 3, 5, 7], &[4, 5, 7], &[6, 7, 9, 11], &[6, 7, 10, 11],
        &[8, 9, 11, 13], &[8, 10, 11, 13], &[9, 10, 11, 13],
        &[12, 13, 14, 17], &[12, 13, 15, 17], &[14, 15, 17], &[16, 17, 19], &[16, 17, 20],
        &[18, 19], &[18, 20], &[19, 20],
        &[9, 11, 15, 17], &[10, 11, 14, 17], &[],
    ];
    assert_eq!(numbers(reduction.target()), expected);
}

#[test]
fn any_prefix_is_padded_to_whole_rounds() {
    let formula = Qbf::builder().exists([7]).forall([3]).clause([9, 7, -3]).build().unwrap();
    let game = QbfToAvoiderEnforcer::new(&formula).unwrap().target().clone();
    let slots: Vec<_> = game.cells().skip(3).step_by(5).map(|cell| game.name(cell)).collect();
    assert_eq!(slots, ["pad1", "x9", "pad3", "x7", "x3", "pad6"]);
    let nothing = QbfToAvoiderEnforcer::six_uniform(&alternating(0, &[])).unwrap();
    assert_eq!(nothing.target().cells().len(), 0);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_formula_keeps_its_winner_along_intended_play(formula in arbitrary::formula(0..=3, 0..=5)) {
        let reduction = QbfToAvoiderEnforcer::new(&formula)?;
        prop_assert_eq!(lemmas::same_winner_throughout(&reduction, &Budget::new())?, None);
    }

    #[test]
    fn six_uniform_games_keep_the_winner(formula in arbitrary::alternating(2, 0..=3)) {
        let reduction = QbfToAvoiderEnforcer::six_uniform(&formula)?;
        prop_assert!(reduction.target().sets().all(|set| set.len() == 6));
        prop_assert!(reduction.target().cells().len() <= 10 * reduction.rounds() + 12);
        prop_assume!(reduction.rounds() <= 3);
        prop_assert_eq!(lemmas::same_winner(&reduction, &Budget::new())?, None);
    }

    /// Links for long clauses and fillers included.
    #[test]
    fn intended_play_is_won_without_search(formula in arbitrary::formula(0..=12, 0..=10)) {
        for reduction in [QbfToAvoiderEnforcer::new(&formula)?, QbfToAvoiderEnforcer::six_uniform(&formula)?] {
            prop_assert_eq!(series(&reduction, winner(&formula), no_search(), 4, u32::MAX).won, 4);
        }
    }

    #[test]
    fn departures_are_beaten_by_search(formula in arbitrary::alternating(4, 0..=5)) {
        let reduction = QbfToAvoiderEnforcer::new(&formula)?;
        let Series { won, departures } = series(&reduction, winner(&formula), Budget::new(), 8, 3);
        prop_assert!(won == 8 && departures > 0);
        // The losing side must go on with legal moves.
        series(&reduction, winner(&formula).opponent(), Budget::new(), 2, 6);
    }
}

/// Checks seeded formulas of 2, 4 and 6 variables, and returns how many were true.
fn check_alternating_formulas(seeds: u64) -> usize {
    let mut true_ones = 0;
    for (variables, clauses, width) in [(2, 2, 2), (4, 6, 3), (6, 8, 3)] {
        for seed in 0..seeds {
            let shape = RandomQbf::new(variables, clauses).blocks(variables).width(width);
            let formula = shape.outermost(Quantifier::Forall).generate(seed).unwrap();
            let reduction = QbfToAvoiderEnforcer::new(&formula).unwrap();
            assert_eq!(reduction.rounds() * 2, variables);
            assert_eq!(lemmas::same_winner(&reduction, &Budget::new()), Ok(None));
            true_ones += usize::from(winner(&formula) == Qbf::EXISTS);
        }
    }
    true_ones
}

#[test]
fn alternating_formulas_keep_their_winner() {
    assert!((6..=24).contains(&check_alternating_formulas(10)));
}

#[test]
#[ignore = "the long form of the test above"]
fn many_alternating_formulas_keep_their_winner() {
    println!("{} of 3000 formulas were true", check_alternating_formulas(1000));
}

#[test]
fn moves_are_explained_and_scaffolding_is_forced() {
    let reduction = QbfToAvoiderEnforcer::new(&alternating(2, &[&[1, 2]])).unwrap();
    let cell = |name| reduction.target().cell_named(name).unwrap();
    let (mut replay, mut story) = (Replay::new(&reduction), Vec::new());
    for choice in ["~x1", "~x2"] {
        while let Some(step) = replay.forced() {
            assert_eq!(replay.describe(step), None);
            replay.play(step).unwrap();
        }
        story.extend(replay.describe(cell(choice)));
        replay.play(cell(choice)).unwrap();
    }
    assert_eq!(story, ["x1 is set to false", "x2 is set to true"]);
    assert_eq!(reduction.source().ending(replay.source()).unwrap().winner(), Some(Qbf::EXISTS));
    assert_eq!(Replay::new(&reduction).meaning(cell("x2")), Ok(Meaning::Departure));
}

#[test]
fn the_fallback_keeps_to_its_budget() {
    let reduction = QbfToAvoiderEnforcer::new(&alternating(2, &[&[1, 2]])).unwrap();
    let (game, departure) = (reduction.target(), reduction.target().cell_named("A7").unwrap());
    let mut strategy = reduction.transfer(Solver::new(reduction.source()), no_search());
    strategy.observe(&game.start(), departure);
    let position = game.apply(&game.start(), departure);
    assert_eq!(position.mover(), Player::Second);
    assert_eq!(strategy.choose(&position), Err(solver_engine::Error::NodeLimit));
}

#[test]
fn a_formula_too_large_is_refused_with_its_size() {
    let formula = Qbf::builder().exists(1..=100_001).build().unwrap();
    let refusal = QbfToAvoiderEnforcer::new(&formula).err();
    assert!(matches!(
        refusal,
        Some(Error::TooLarge(TooLarge { what: "cells", count: 1_000_010, limit: 1_000_000, .. }))
    ));
}
