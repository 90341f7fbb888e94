//! Theorems 1 and 2: the hero wins the board exactly if the formula is true.

use std::time::Instant;

use atropos::{Atropos, Symmetry};
use proptest::prelude::*;
use qbf::{Qbf, Quantifier, arbitrary::formula};
use reductions::{Reduction, lemmas};
use solver_engine::{Budget, Game, Oracle, Outcome, Player, Solver, verify};

use crate::{example, reach, reduce, winner, won_by};

fn oracle<G: Game>(game: &G) -> Player {
    Oracle::new(game).outcome(&game.start()).unwrap().winner().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn the_hero_wins_exactly_if_the_formula_is_true(formula in formula(0..=4, 0..=4), k in 2..8_u32) {
        prop_assert_eq!(lemmas::atropos_theorem_2(&formula, reach(k), &Budget::new()), Ok(None));
    }

    #[test]
    fn the_winners_agree_after_every_assignment(formula in formula(0..=3, 0..=3)) {
        prop_assert_eq!(lemmas::same_winner_throughout(&reduce(&formula, 2), &Budget::new()), Ok(None));
    }

    #[test]
    fn no_play_ever_jumps(formula in formula(0..=3, 0..=3), k in 1..5_u32) {
        prop_assert_eq!(lemmas::atropos_never_jumps(&formula, reach(k), &Budget::new()), Ok(None));
    }
}

/// Every list of up to two of the 16 sets of literals, under each prefix of two variables, and the
/// same with fewer variables.
fn formulas_of_two_variables() -> Vec<Qbf> {
    let mut formulas = Vec::new();
    for variables in 0..=2 {
        let literals = &[1, -1, 2, -2][..2 * variables];
        let sets = 1 << literals.len();
        let clause = |set: usize| (0..).zip(literals).filter(move |(i, _)| set >> i & 1 == 1);
        let pairs = (0..sets).flat_map(|a| (0..sets).map(move |b| vec![a, b]));
        let lists =
            Vec::from_iter([vec![]].into_iter().chain((0..sets).map(|a| vec![a])).chain(pairs));
        for (prefix, list) in (0..1 << variables).flat_map(|p| lists.iter().map(move |l| (p, l))) {
            let quantifier =
                |var: i32| [Quantifier::Exists, Quantifier::Forall][prefix >> (var - 1) & 1];
            let builder = (1..=variables as i32)
                .fold(Qbf::builder(), |qbf, var| qbf.bind(quantifier(var), [var]));
            let clauses = list.iter().map(|&set| clause(set).map(|(_, &lit)| lit));
            formulas.push(builder.clauses(clauses).build().unwrap());
        }
    }
    formulas
}

#[test]
fn theorem_1_holds_for_every_formula_of_up_to_two_variables_and_two_clauses() {
    let formulas = formulas_of_two_variables();
    assert_eq!(formulas.len(), 1137);
    for formula in formulas {
        assert_eq!(lemmas::atropos_theorem_1(&formula, &Budget::new()), Ok(None));
    }
}

#[test]
#[ignore = "visits every position of 1,137 boards"]
fn adjacent_small_boards_never_jump_and_hold_under_plain_minimax() {
    for formula in formulas_of_two_variables() {
        assert_eq!(lemmas::atropos_never_jumps(&formula, reach(1), &Budget::new()), Ok(None));
        assert_eq!(oracle(reduce(&formula, 1).target()), oracle(&formula), "{formula}");
    }
}

#[test]
fn the_cases_that_the_paper_skips_hold_under_plain_minimax() {
    type Numbers = &'static [i32];
    let cases: [(Numbers, &[Numbers], bool); 9] = [
        (&[], &[], true),
        (&[], &[&[]], false),
        (&[1], &[], true),
        (&[], &[&[1], &[]], false),
        (&[], &[&[-1]], true),
        (&[1], &[&[1]], false),
        (&[1], &[&[1, -1]], true),
        (&[], &[&[1, 1], &[-1, -1]], false),
        (&[1, 2], &[&[3, 1], &[3, 1]], true),
    ];
    for (universal, clauses, is_true) in cases {
        let builder = Qbf::builder().forall(universal.iter().copied());
        let formula = builder.clauses(clauses.iter().map(|c| c.iter().copied())).build().unwrap();
        for k in 1..=3 {
            assert_eq!(oracle(reduce(&formula, k).target()) == Atropos::HERO, is_true, "{formula}");
        }
    }
}

#[test]
fn the_lemmas_keep_to_their_budget() {
    for lemma in [lemmas::atropos_theorem_2, lemmas::atropos_never_jumps] {
        let error = lemma(&example(), reach(2), &Budget::new().max_nodes(3)).unwrap_err();
        assert_eq!(error, solver_engine::Error::NodeLimit.into());
    }
    assert!(lemmas::atropos_theorem_1(&example(), &Budget::new().max_nodes(3)).is_err());
}

/// Up to 5 variables and 6 clauses, any prefix; true for even seeds and false for odd ones.
fn small(seed: u64) -> (Qbf, Player) {
    let (mut rng, side) = (fastrand::Rng::with_seed(seed), Player::BOTH[seed as usize % 2]);
    let (variables, clauses) = (rng.i32(1..=5), rng.usize(1..=6));
    loop {
        let mut builder = Qbf::builder();
        for var in 1..=variables {
            builder = builder.bind([Quantifier::Exists, Quantifier::Forall][rng.usize(..2)], [var]);
        }
        for _ in 0..clauses {
            let width = rng.usize(1..=4);
            builder = builder
                .clause((0..width).map(|_| rng.i32(1..=variables) * [1, -1][rng.usize(..2)]));
        }
        let formula = builder.build().unwrap();
        if oracle(&formula) == side {
            return (formula, side);
        }
    }
}

fn check_seeded_formulas(count: u64, reaches: &[u32]) {
    for (formula, side) in (0..count).map(small) {
        for &k in reaches {
            let reduction = reduce(&formula, k);
            // Reading checks the boundary and looks for rainbows.
            let read: Atropos = reduction.target().to_string().parse().unwrap();
            assert!(read == *reduction.target(), "k = {k}\n{formula}");
            assert_eq!(winner(&read), side, "k = {k}\n{formula}");
        }
    }
}

#[test]
fn a_few_seeded_boards_are_read_back_and_solved() {
    check_seeded_formulas(12, &[1, 2, 3, 4, 7]);
}

#[test]
#[ignore = "solves 2,000 boards"]
fn five_hundred_seeded_boards_are_read_back_and_solved() {
    check_seeded_formulas(500, &[2, 3, 4, 7]);
}

#[test]
#[ignore = "solves 500 boards"]
fn adjacent_seeded_boards_are_read_back_and_solved() {
    check_seeded_formulas(500, &[1]);
}

fn solve_in_every_orientation(formula: &Qbf, k: u32) {
    let (side, clock) = (winner(formula), Instant::now());
    let reduction = reduce(formula, k);
    let board = reduction.target().board();
    let (rows, empty) = (board.rows(), board.empty_nodes().len());
    println!("{side:?}: {rows} rows, {empty} empty nodes, reduced in {:.0?}", clock.elapsed());
    for symmetry in Symmetry::ALL {
        let (game, clock) = (reduction.target().transformed(symmetry), Instant::now());
        let solution = Solver::new(&game).solve().unwrap();
        assert_eq!(solution.outcome, Outcome::Win(side));
        println!("  {} nodes in {:.0?}", solution.stats.nodes, clock.elapsed());
    }
}

#[test]
#[ignore = "prints timings"]
fn ten_variables_and_twenty_clauses_are_solved_in_every_orientation() {
    for side in Player::BOTH {
        solve_in_every_orientation(&won_by(side, 10, 20), 2);
    }
}

#[test]
#[ignore = "prints timings"]
fn adjacent_middle_sized_boards_are_solved_in_every_orientation() {
    for side in Player::BOTH {
        solve_in_every_orientation(&won_by(side, 10, 20), 1);
    }
}

/// Every variable is universal and every clause a tautology, so no assignment can be skipped.
#[test]
#[ignore = "prints timings"]
fn a_board_that_needs_all_1024_assignments_is_solved_in_every_orientation() {
    let clauses = (0..20).map(|i| [i % 10 + 1, -(i % 10 + 1), (i * 3 + 5) % 10 + 1]);
    solve_in_every_orientation(&Qbf::builder().forall(1..=10).clauses(clauses).build().unwrap(), 2);
}

#[test]
fn the_boards_of_three_variables_have_small_certificates() {
    for (k, side) in [1, 2].into_iter().flat_map(|k| Player::BOTH.map(|side| (k, side))) {
        let (reduction, clock) = (reduce(&won_by(side, 3, 6), k), Instant::now());
        let certificate = Solver::new(reduction.target()).certificate().unwrap();
        let (written, clock) = (clock.elapsed(), Instant::now());
        assert_eq!(verify(reduction.target(), certificate.as_str()), Ok(Outcome::Win(side)));
        let (positions, bytes) = (certificate.positions(), certificate.as_str().len());
        let verified = clock.elapsed();
        println!(
            "k = {k}, {side:?}: {positions} positions, {bytes} bytes, {written:.0?} + {verified:.0?}"
        );
        assert!(positions < 20_000);
    }
}
