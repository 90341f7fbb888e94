use qbf::Qbf;
use reductions::{EvenGame, QbfToFlagColoring, Reduction, lemmas};
use solver_engine::{Budget, Game, Oracle, Solver};

use crate::{formula, random_formula};

/// Every formula of up to two variables and two clauses, with tautologies and empty clauses.
fn small_formulas() -> Vec<Qbf> {
    let mut formulas = Vec::new();
    for prefix in ["", "e", "a", "ee", "ea", "ae", "aa"] {
        let literals = &[1, -1, 2, -2][..2 * prefix.len()];
        let clause = |bits: usize| {
            Vec::from_iter(
                (0..literals.len()).filter(|at| bits >> at & 1 == 1).map(|at| literals[at]),
            )
        };
        let clauses = Vec::from_iter((0..1 << literals.len()).map(clause));
        formulas.push(formula(prefix, &[]));
        for first in &clauses {
            formulas.push(formula(prefix, &[first]));
            formulas.extend(clauses.iter().map(|second| formula(prefix, &[first, second])));
        }
    }
    formulas
}

fn random_formulas(count: usize, variables: usize, clauses: usize) -> Vec<Qbf> {
    let mut rng = fastrand::Rng::with_seed(17);
    let one = |_| {
        let (n, m) = (rng.usize(2..=variables), rng.usize(2..=clauses));
        random_formula(&mut rng, n, m)
    };
    (0..count).map(one).collect()
}

/// Compares plain minimax on each formula with the general solver on its board, which it reads as
/// text. Returns how many are true.
fn count_true(formulas: &[Qbf]) -> usize {
    let is_true = |formula: &&Qbf| {
        let text = QbfToFlagColoring::new(formula).unwrap().target().to_string();
        let board: paintbucket_core::FlagColoring = text.parse().unwrap();
        let truth = Oracle::new(*formula).outcome(&formula.start()).unwrap();
        assert_eq!(Solver::new(&board).solve().unwrap().outcome, truth, "{formula}");
        truth.winner() == Some(Qbf::EXISTS)
    };
    formulas.iter().filter(is_true).count()
}

#[test]
fn lemma_1() {
    for formula in small_formulas().iter().chain(&random_formulas(100, 6, 6)) {
        assert_eq!(lemmas::flag_coloring_lemma_1(formula, &Budget::new()), Ok(None));
    }
}

#[test]
fn lemma_2() {
    let check = |cycles, leaves| lemmas::flag_coloring_lemma_2(cycles, leaves, &Budget::new());
    for cycles in 1..=5 {
        (0..=12).for_each(|leaves| assert_eq!(check(cycles, leaves), Ok(None)));
    }
    // With no cycle the graph is a star, which one flip wins.
    assert_eq!(check(0, 2).unwrap().unwrap().fault(), "with 2 leaves the winner is first");
    assert!(check(usize::MAX, 1).is_err());
}

#[test]
fn lemma_3() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..150 {
        let (tokens, sets) = (rng.usize(1..=5), rng.usize(0..=6));
        let set = |_| Vec::from_iter((0..rng.usize(1..=3)).map(|_| rng.usize(..tokens)));
        let game = EvenGame::new(tokens, (0..sets).map(set)).unwrap();
        assert_eq!(lemmas::flag_coloring_lemma_3(&game, &Budget::new()), Ok(None));
    }
}

#[test]
fn each_check_keeps_to_its_budget() {
    let (formula, budget) = (formula("ae", &[&[1, 2], &[-1, -2]]), Budget::new().max_nodes(5));
    let reduction = QbfToFlagColoring::new(&formula).unwrap();
    assert!(lemmas::flag_coloring_lemma_1(&formula, &budget).is_err());
    assert!(lemmas::flag_coloring_lemma_2(5, 12, &budget).is_err());
    assert!(lemmas::flag_coloring_lemma_3(reduction.first().target(), &budget).is_err());
    assert!(lemmas::flag_coloring_theorem(&formula, &budget).is_err());
    assert_eq!(lemmas::flag_coloring_theorem(&formula, &Budget::new()), Ok(None));
}

#[test]
fn the_winner_is_the_truth_on_a_sample() {
    let mut formulas = random_formulas(40, 4, 4);
    formulas.extend(small_formulas().into_iter().step_by(11));
    let count = count_true(&formulas);
    assert!((20..formulas.len() - 20).contains(&count), "{count} are true");
}

#[test]
#[ignore = "solves 1,637 boards"]
fn the_winner_is_the_truth_in_full() {
    for formulas in [small_formulas(), random_formulas(500, 6, 7)] {
        let (count, all) = (count_true(&formulas), formulas.len());
        println!("{count} of {all} are true");
        assert!((100..all - 100).contains(&count));
    }
}
