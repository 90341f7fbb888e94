//! What is built, what it says about itself, and what is refused.

use std::collections::HashSet;

use atropos::{Node, Reach};
use proptest::prelude::*;
use qbf::{Lit, Qbf, arbitrary::formula};
use reductions::{Error, Gadget, QbfToAtropos, Reduction, Wire};
use solver_engine::TooLarge;

use crate::{Game, example, reach, reduce};

fn gadgets(reduction: &QbfToAtropos) -> HashSet<Gadget> {
    let nodes = reduction.target().board().empty_nodes();
    nodes.iter().map(|&node| reduction.gadget_at(node).unwrap()).collect()
}

proptest! {
    /// A board that failed its self-check would be an error.
    #[test]
    fn every_formula_gets_a_board_of_the_promised_size(formula in formula(0..=7, 0..=10), k in 1..5_u32) {
        let (n, m) = (formula.prefix().len(), formula.clauses().len());
        let rows = reduce(&formula, k).target().board().rows() as usize;
        let scale = if k == 1 { 3 } else { k as usize };
        prop_assert!(rows <= scale * (28 * n + 14 * m + 40));
    }

    #[test]
    fn assignments_become_paths_and_come_back(formula in formula(0..=5, 0..=3), bits: u8, cut in 0..7_usize, k in 1..3_u32) {
        let reduction = reduce(&formula, k);
        let value = |(place, &(_, var)): (usize, &(_, qbf::Var))| var.lit(bits >> place & 1 == 1);
        let assignment: Vec<_> = formula.prefix().iter().enumerate().map(value).take(cut).collect();
        let (game, moves) = (reduction.target(), reduction.path_of(&assignment).unwrap());
        let end = moves.iter().fold(game.start(), |at, &mv| game.play(&at, mv).unwrap());
        prop_assert_eq!(reduction.assignment(&end), assignment);
    }
}

/// Which gadgets stand side by side depends on the pattern of literals alone, so this meets every
/// neighbourhood of a cell. k = 1 and k = 2 are the tightest fits.
#[test]
#[ignore = "builds 532,610 boards"]
fn every_formula_of_three_variables_and_three_clauses_passes_the_self_check() {
    let clause =
        |bits: u32| (0..6).filter(move |i| bits >> i & 1 == 1).map(|i| [1, 2, 3, -1, -2, -3][i]);
    for clauses in 0..=3 {
        for bits in 0..1_u32 << (6 * clauses) {
            let clauses = (0..clauses).map(|index| clause(bits >> (6 * index)));
            let formula =
                Qbf::builder().forall([1, 2]).exists([3]).clauses(clauses).build().unwrap();
            reduce(&formula, 1);
            reduce(&formula, 2);
        }
    }
}

#[test]
fn every_empty_node_belongs_to_a_gadget() {
    let formula = Qbf::builder().exists([1, 2]).clause([2, 1]).clause([2, 1]).clause([0; 0]);
    let formula = formula.build().unwrap();
    let [x1, x2] = [1, 2].map(|number| Lit::new(number).unwrap());
    let mut expected = HashSet::from([
        Gadget::Start,
        Gadget::Path(Wire::Trunk),
        Gadget::ClauseSwitch(2),
        Gadget::ClauseSwitch(0),
        Gadget::LiteralSwitch(0, x2),
        Gadget::LiteralSwitch(1, x2),
        Gadget::Crossover(0, x2),
        Gadget::DeadEnd,
        Gadget::Hole,
    ]);
    expected.extend((0..3).map(|clause| Gadget::Path(Wire::Clause(clause))));
    for lit in [x1, x2] {
        expected.extend([Gadget::Switch(lit.var()), Gadget::Merge(lit.var())]);
        expected.extend([Gadget::MultiMerge(0, lit), Gadget::Path(Wire::Query(lit))]);
        expected.extend([lit, !lit].map(Gadget::Check));
        expected.extend([lit, !lit].map(|lit| Gadget::Path(Wire::Assignment(lit))));
    }
    for reduction in [1, 3].map(|k| reduce(&formula, k)) {
        assert_eq!(gadgets(&reduction), expected);
        assert_eq!(reduction.gadget_at(Node::new(0, 0)), None);
    }
}

#[test]
fn paths_that_lead_nowhere_are_not_drawn() {
    let is_crossover = |gadget: &Gadget| matches!(gadget, Gadget::Crossover(..));
    assert!(!gadgets(&reduce(&example(), 2)).iter().any(is_crossover));
}

#[test]
fn an_assignment_out_of_order_is_refused() {
    let error = reduce(&example(), 2).path_of(&[Lit::new(-2).unwrap()]).unwrap_err();
    assert_eq!(error.to_string(), "-2 is not a legal move here");
}

#[test]
fn an_unlimited_reach_is_refused() {
    let message = QbfToAtropos::new(&example(), Reach::UNLIMITED).unwrap_err().to_string();
    assert!(message.contains("every finite reach") && message.ends_with("k = inf"), "{message}");
}

/// Every clause's row crosses nearly every column, and the rows alone are within their limit.
#[test]
#[ignore = "lays out millions of steps"]
fn too_many_empty_nodes_are_refused_before_the_board_is_painted() {
    let builder = Qbf::builder().exists(1..=130).clauses([[-130]; 295]);
    let formula = builder.clause((1..=130).flat_map(|var| [var, -var])).build().unwrap();
    let Err(error) = QbfToAtropos::new(&formula, reach(1)) else { panic!("it was painted") };
    assert!(matches!(error, Error::TooLarge(TooLarge { what: "empty nodes", .. })), "{error}");
}

#[test]
fn a_board_too_large_is_refused_with_its_size() {
    let steps = (reduce(&example(), 2).target().board().rows() as usize - 1) / 2;
    let error = QbfToAtropos::new(&example(), reach(u32::MAX)).unwrap_err();
    let size = steps * u32::MAX as usize + 1;
    assert!(
        matches!(error, Error::TooLarge(TooLarge { what: "rows", count, limit: 30_000, .. }) if count == size)
    );

    let clauses = (1..=100_000).map(|var| [var, -(var % 1000 + 1)]);
    let large = Qbf::builder().clauses(clauses).build().unwrap();
    let error = QbfToAtropos::new(&large, reach(2)).unwrap_err();
    assert!(
        matches!(error, Error::TooLarge(TooLarge { count: 1_000_000.., limit: 16_000, .. })),
        "{error}"
    );
}
