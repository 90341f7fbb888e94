//! The one call, on every reduction of this crate.

use std::hash::Hash;

use atropos::Reach;
use avoider_enforcer::arbitrary::{every_family, game};
use proptest::prelude::*;
use qbf::arbitrary::formula;
use reductions::{
    AvoiderEnforcerToPaintbucket, AvoiderFirst, Coverage, EvenCells, Gk, QbfToAtropos,
    QbfToAvoiderEnforcer, QbfToPaintbucket, Reduction, check_reduction, check_reduction_within,
};
use solver_engine::{Budget, Guided, Notation, Player};

#[track_caller]
fn check<R>(reduction: &R) -> Coverage
where
    R: Reduction<Source: Guided + Notation, Target: Notation, Trace: Eq + Hash>,
{
    check_reduction(reduction, &Budget::new()).unwrap().unwrap_or_else(|found| panic!("{found}"))
}

#[test]
fn g_k_never_searches_on_any_family_of_up_to_three_cells() {
    for game in (0..=3).flat_map(every_family).filter(|game| game.sets().len() <= 2) {
        let first = Player::BOTH[game.cells().len() % 2];
        assert_eq!(check(&Gk::new(&game.with_first(first)).unwrap()).left_to_search, 0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn the_steps_of_remark_2_3(game in game(0..=6, 0..=5)) {
        let first = AvoiderFirst::new(&game)?;
        check(&first);
        check(&EvenCells::new(first.target())?);
        check(&first.then(EvenCells::new)?);
    }

    #[test]
    fn avoider_enforcer_to_paintbucket(game in game(0..=2, 0..=1)) {
        check(&AvoiderEnforcerToPaintbucket::new(&game)?);
    }

    #[test]
    fn qbf_to_avoider_enforcer(formula in formula(0..=2, 0..=3)) {
        let coverage = check(&QbfToAvoiderEnforcer::new(&formula)?);
        prop_assert!(coverage.source_moves >= 2 * formula.prefix().len());
    }

    #[test]
    fn qbf_to_atropos(formula in formula(0..=3, 0..=3), k in 1..4_u32) {
        let coverage = check(&QbfToAtropos::new(&formula, Reach::new(k)?)?);
        prop_assert!(coverage.source_moves >= 2 * formula.prefix().len());
        prop_assert_eq!(coverage.left_to_search, 0);
    }
}

fn two_variables() -> [qbf::Qbf; 2] {
    let prefix = || qbf::Qbf::builder().forall([1]).exists([2]);
    [prefix().clauses([[1, 2], [-1, -2]]), prefix().clause([1])].map(|qbf| qbf.build().unwrap())
}

#[test]
fn qbf_to_sets_of_six_cells() {
    for formula in two_variables() {
        assert_eq!(check(&QbfToAvoiderEnforcer::six_uniform(&formula).unwrap()).source_moves, 6);
    }
}

/// The smallest graph has 154 vertices, and the orders in which its twins can be played are too many.
#[test]
fn qbf_to_paintbucket() {
    for formula in two_variables() {
        let reduction = QbfToPaintbucket::new(&formula).unwrap();
        let coverage = check_reduction_within(&reduction, 1, &Budget::new()).unwrap().unwrap();
        assert!(coverage.source_moves == 6 && coverage.carried_positions > 500, "{coverage}");
        assert!(coverage.to_string().contains("defences skipped"));
    }
}
