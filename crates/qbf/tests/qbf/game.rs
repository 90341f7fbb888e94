use proptest::prelude::*;
use qbf::{Error, Lit, Qbf, RandomQbf, Var, arbitrary};
use solver_engine::{Budget, Game, Guided, Notation, Oracle, Outcome, Solver, check_guide};

use crate::{expand, search};

proptest! {
    #[test]
    fn the_rules_agree_with_expansion(formula in arbitrary::formula(0..=9, 0..=14)) {
        let outcome = Oracle::new(&formula).outcome(&formula.start())?;
        prop_assert_eq!(outcome == Outcome::Win(Qbf::EXISTS), expand(&formula));
    }

    #[test]
    fn the_guide_is_right_everywhere(formula in arbitrary::formula(0..=10, 0..=20)) {
        prop_assert_eq!(check_guide(&formula, formula.guide())?, None);
    }

    #[test]
    fn negation_flips_the_verdict(formula in arbitrary::formula(0..=8, 0..=10)) {
        prop_assert_eq!(search(&formula.negation()?), !expand(&formula));
    }

    #[test]
    fn a_position_starts_a_game_with_its_winner(formula in arbitrary::formula(0..=7, 0..=8), bits: u8) {
        let mut position = formula.start();
        for (place, (_, var)) in formula.prefix().iter().enumerate() {
            position = formula.play(&position, var.lit(bits >> place & 1 == 1))?;
            let rest = formula.starting_at(&position)?;
            prop_assert_eq!(rest.prefix(), &formula.prefix()[place + 1..]);
            let outcome = Oracle::new(&formula).outcome(&position)?;
            prop_assert_eq!(expand(&rest), outcome == Outcome::Win(Qbf::EXISTS));
        }
    }

    #[test]
    fn a_move_is_a_substitution(formula in arbitrary::alternating(6, 0..=8)) {
        for (lit, outcome) in Solver::new(&formula).all_moves(&formula.start())? {
            let rest = formula.substitute(&[lit])?;
            prop_assert_eq!(outcome == Outcome::Win(Qbf::EXISTS), expand(&rest));
        }
    }
}

#[test]
fn the_guide_is_right_on_balanced_formulas() {
    for seed in 0..60 {
        let formula = RandomQbf::new(14, 20).width(4).blocks(2 + seed % 7);
        let formula = formula.generate(seed as u64).unwrap();
        assert_eq!(check_guide(&formula, formula.guide()), Ok(None), "{formula}");
    }
}

#[test]
fn thirty_variables_take_few_nodes() {
    for seed in 0..100 {
        let formula = RandomQbf::new(30, 60).width(3 + seed % 3).generate(seed as u64).unwrap();
        let mut solver = Solver::new(&formula).budget(Budget::new().max_nodes(20_000));
        assert_eq!(solver.best_line(&formula.start()).unwrap().len(), 30);
    }
}

#[test]
fn a_long_game_is_solved() {
    // Each existential variable must copy the universal one before it.
    let formula = (1..=50_000).fold(Qbf::builder(), |builder, round| {
        let (x, y) = (2 * round - 1, 2 * round);
        builder.forall([x]).exists([y]).clause([x, -y]).clause([-x, y])
    });
    assert!(search(&formula.build().unwrap()));
}

#[test]
fn moves_are_read_as_people_type_them() {
    let formula = Qbf::builder().exists([3, 4]).build().unwrap();
    let read = |text| formula.read_move(&formula.start(), text).ok().map(Lit::number);
    assert_eq!(["3", " +3", "x3", "True"].map(read), [Some(3); 4]);
    assert_eq!(["-3", "!x3", "¬3", "false"].map(read), [Some(-3); 4]);
    assert_eq!(["4", "", "-", "--3"].map(read), [None; 4]);
}

#[test]
fn a_diagram_shows_what_is_left() {
    let formula: Qbf = "p cnf 3 2\na 1 0\ne 2 3 0\n1 -2 3 0\n-1 2 0".parse().unwrap();
    let position = formula.play(&formula.start(), Lit::new(-1).unwrap()).unwrap();
    assert_eq!(formula.diagram(&position), "∃2 ∃3\n(-2 ∨ 3)\n");
}

#[test]
fn the_builder_reports_its_first_fault() {
    let x = Var::new(1).unwrap();
    assert_eq!(Qbf::builder().exists([x]).forall([1, 0]).build(), Err(Error::BoundTwice(x)));
    assert_eq!(Qbf::builder().clause([1, 0]).build(), Err(Error::OutOfRange(0)));
    assert_eq!(Qbf::builder().exists([-1]).build(), Err(Error::OutOfRange(-1)));
    assert!(matches!(RandomQbf::new(3, 3).blocks(4).generate(0), Err(Error::Shape(_))));
    assert!(matches!(RandomQbf::new(3, usize::MAX).generate(0), Err(Error::TooLarge(_))));
}

#[test]
fn a_line_that_would_take_gigabytes_is_an_error() {
    let formula = RandomQbf::new(100_000, 300_000).blocks(1).existentials(3).generate(1).unwrap();
    let result = Solver::new(&formula).budget(Budget::new().max_nodes(50_000)).solve();
    assert!(matches!(result, Err(solver_engine::Error::MemoryLimit(_))), "{result:?}");
}
