//! The composition.

use proptest::prelude::*;
use qbf::{Qbf, arbitrary};
use reductions::{Fallback, Meaning, QbfToPaintbucket, Reduction, Replay, lemmas};
use solver_engine::{Budget, Game, Solver, Strategy, Table};

use crate::{
    opponents::{no_search, series, winner},
    qbf_to_avoider_enforcer::alternating,
};

/// ∀x∃y over every `step`th set of the nine clauses that are no tautology.
fn check_two_variables(step: usize) -> usize {
    let clauses: [&[i32]; 9] =
        [&[], &[1], &[-1], &[2], &[-2], &[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];
    let is_true = |subset: &u32| {
        let chosen =
            (0..9).filter(|clause| subset >> clause & 1 == 1).map(|clause| clauses[clause]);
        let formula = alternating(2, &Vec::from_iter(chosen));
        let reduction = QbfToPaintbucket::new(&formula).unwrap();
        assert_eq!(lemmas::same_winner(&reduction, &Budget::new()), Ok(None));
        winner(&formula) == Qbf::EXISTS
    };
    (0..512).step_by(step).filter(is_true).count()
}

#[test]
fn some_formulas_of_two_variables_keep_their_winner() {
    assert!(check_two_variables(14) > 0);
}

#[test]
#[ignore = "the long form of the test above"]
fn all_formulas_of_two_variables_keep_their_winner() {
    println!("{} of 512 formulas are true", check_two_variables(1));
}

#[test]
fn the_smallest_example_has_154_vertices() {
    let reduction = QbfToPaintbucket::new(&alternating(2, &[&[1, -2], &[-1, 2]])).unwrap();
    assert_eq!(reduction.target().board().to_graph().vertex_count(), 154);
    assert_eq!(lemmas::same_winner_throughout(&reduction, &Budget::new()), Ok(None));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn the_formulas_winner_wins_the_graph(formula in arbitrary::alternating(4, 0..=4)) {
        let reduction = QbfToPaintbucket::new(&formula)?;
        prop_assert_eq!(series(&reduction, winner(&formula), no_search(), 2, u32::MAX).won, 2);
        prop_assert_eq!(series(&reduction, winner(&formula), Budget::new(), 4, 8).won, 4);
    }
}

/// u7 is intended play on the graph, but out of order in the middle game. The budget is far too
/// small for a search of the graph.
#[test]
fn the_fallback_plays_the_middle_game() {
    let reduction = QbfToPaintbucket::new(&alternating(4, &[&[2, -3], &[-2, 3]])).unwrap();
    let (graph, budget) = (reduction.target(), Budget::new().max_nodes(1000));
    let u7 = graph.board().vertex_named("u7").unwrap();
    assert_eq!(Replay::new(&reduction).meaning(u7), Ok(Meaning::Departure));
    let position = graph.apply(&graph.start(), u7);
    assert!(Solver::new(graph).budget(budget.clone()).choose(&position).is_err());

    let mut strategy = reduction.transfer(Solver::new(reduction.source()), budget);
    strategy.observe(&graph.start(), u7);
    assert!(graph.board().name(strategy.choose(&position).unwrap()).starts_with('v'));
}

/// The search of the middle game finds its earlier work in the table that it is given.
#[test]
fn the_fallback_uses_the_callers_table() {
    let reduction = QbfToPaintbucket::new(&alternating(4, &[&[2, -3], &[-2, 3]])).unwrap();
    let graph = reduction.target();
    let u7 = graph.board().vertex_named("u7").unwrap();
    let is_enough = |nodes, mib| {
        let table = Table::with_mib(mib).unwrap();
        let fallback = Fallback::new(Budget::new().max_nodes(nodes)).table(&table);
        let mut strategy = reduction.transfer(Solver::new(reduction.source()), fallback);
        strategy.observe(&graph.start(), u7);
        strategy.choose(&graph.apply(&graph.start(), u7)).is_ok()
    };
    let least = (1..1000).find(|&nodes| is_enough(nodes, 1)).unwrap();
    assert!(!is_enough(least, 0), "{least} nodes are enough without a table");
}

#[test]
fn moves_on_the_graph_are_told_in_the_formulas_words() {
    let reduction = QbfToPaintbucket::new(&alternating(2, &[&[1, 2]])).unwrap();
    let vertex = |name| reduction.target().board().vertex_named(name).unwrap();
    let mut replay = Replay::new(&reduction);
    for step in ["u1", "v2", "u3"].map(vertex) {
        assert_eq!((replay.forced(), replay.describe(step)), (Some(step), None));
        replay.play(step).unwrap();
    }
    assert_eq!(replay.describe(vertex("v5")).unwrap(), "x1 is set to false");
    assert!(replay.describe(vertex("w1")).unwrap().starts_with("a shenanigan"));
}
