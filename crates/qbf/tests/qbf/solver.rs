use std::{thread, time::Duration};

use fastrand::Rng;
use proptest::prelude::*;
use qbf::{Lit, Qbf, QbfSolver, Quantifier, RandomQbf, arbitrary};
use solver_engine::{Budget, Cancel, Error};

use crate::{expand, search};

/// Checks the verdict, and that a full assignment is given when it should be and wins.
fn check(formula: &Qbf, truth: fn(&Qbf) -> bool) -> bool {
    let verdict = QbfSolver::new(formula).solve().unwrap();
    assert_eq!(verdict.is_true, truth(formula), "{formula}");
    let block = formula.blocks().next().filter(|(owner, _)| owner.player() == verdict.winner());
    let assigned = verdict.assignment.as_ref().map(|lits| lits.iter().map(|l| l.var()).collect());
    assert_eq!(assigned, block.map(|(_, vars)| vars), "{formula}");
    let rest = formula.substitute(&verdict.assignment.unwrap_or_default()).unwrap();
    assert_eq!(truth(&rest), verdict.is_true, "the assignment loses in {formula}");
    verdict.is_true
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn the_solver_agrees_with_expansion(formula in arbitrary::formula(0..=9, 0..=24)) {
        let is_true = check(&formula, expand);
        prop_assert_eq!(QbfSolver::new(&formula.negation()?).solve()?.is_true, !is_true);
    }
}

#[test]
fn the_solver_agrees_with_the_game_on_larger_formulas() {
    let mut rng = Rng::with_seed(1);
    let mut trues = 0;
    for seed in 0..500 {
        let variables = rng.usize(12..28);
        let shape = RandomQbf::new(variables, rng.usize(variables..8 * variables));
        let shape = shape.blocks(rng.usize(1..8)).width(rng.usize(3..7)).existentials(3);
        trues += usize::from(check(&shape.generate(seed).unwrap(), search));
    }
    assert!((100..400).contains(&trues), "{trues} are true");
}

#[test]
fn the_assignment_is_the_outermost_block_and_nothing_else() {
    let assignment = |body: &str| {
        let formula: Qbf = format!("p cnf 0 0\n{body}").parse().unwrap();
        let lits = QbfSolver::new(&formula).solve().unwrap().assignment;
        lits.map(|lits| lits.into_iter().map(Lit::number).collect::<Vec<_>>())
    };
    let two_parts = "e 1 2 0 a 3 0 e 4 5 0 3 -4 0 -3 4 0 -1 5 0 -1 -5 0 1 2 0";
    assert_eq!(assignment(two_parts), Some(vec![-1, 2]));
    assert!(matches!(assignment("e 1 2 3 0 2 0").as_deref(), Some([_, 2, _])), "unused variables");
    assert_eq!(assignment("e 1 2 0 a 3 0").map(|lits| lits.len()), Some(2), "no clauses");
    assert_eq!(assignment("a 1 2 0 e 3 0 1 3 0 -2 -3 0"), Some(vec![-1, 2]));
    assert_eq!(assignment("e 1 0 a 2 0 2 0"), None);
    assert_eq!(assignment(""), None);
}

#[test]
fn budgets_stop_the_solver() {
    let solve = |formula: &Qbf, budget| QbfSolver::new(formula).budget(budget).solve();
    let one_long_call = RandomQbf::new(1500, 6400).blocks(1).generate(1).unwrap();
    let timeout = Budget::new().timeout(Duration::from_millis(100));
    assert_eq!(solve(&one_long_call, timeout), Err(Error::Timeout));

    let cancel = Cancel::new();
    thread::scope(|scope| {
        let solving = scope.spawn(|| solve(&one_long_call, Budget::new().cancelled_by(&cancel)));
        cancel.cancel();
        assert_eq!(solving.join().unwrap(), Err(Error::Cancelled));
    });

    let many_calls = RandomQbf::new(100, 400).blocks(2).outermost(Quantifier::Forall).width(6);
    let result = solve(&many_calls.generate(1).unwrap(), Budget::new().max_nodes(2));
    assert_eq!(result, Err(Error::NodeLimit));
}

#[test]
fn a_budget_stops_all_threads_with_its_own_error() {
    let formula = RandomQbf::new(300, 1500).blocks(6).width(6).existentials(4).generate(1).unwrap();
    let mut solver = QbfSolver::new(&formula).threads(3).budget(Budget::new().max_nodes(60));
    assert_eq!(solver.solve(), Err(Error::NodeLimit));
}

#[test]
fn one_thread_repeats_exactly_and_a_second_call_is_free() {
    let formula = RandomQbf::new(90, 300).blocks(4).width(5).existentials(3).generate(1).unwrap();
    let mut solver = QbfSolver::new(&formula);
    let [first, second] = [solver.solve().unwrap(), solver.solve().unwrap()];
    assert!(first == second && solver.stats() == first.stats);
    let again = QbfSolver::new(&formula).solve().unwrap();
    assert_eq!((again.stats.nodes, again.assignment), (first.stats.nodes, first.assignment));
}

#[test]
fn the_assignment_of_a_circuit_has_only_its_own_variables() {
    let answer = |formula: &Qbf| {
        let verdict = QbfSolver::new(formula).solve().unwrap();
        let lits = verdict.assignment.iter().flatten();
        (Vec::from_iter(lits.map(|&lit| formula.spell(lit))).join(" "), verdict)
    };
    let formula: Qbf = "exists(a,b)\noutput(g)\ng = and(a,h)\nh = xor(a,b)".parse().unwrap();
    let (words, verdict) = answer(&formula);
    assert_eq!(words, "a -b");
    assert!(formula.write_answer(Some(&verdict)).lines().skip(1).eq(["V 1 0", "V -2 0"]));
    assert_eq!(answer(&formula.substitute(&[Lit::new(1).unwrap()]).unwrap()).0, "-b");

    let nested = "forall(a)\noutput(g)\ng = forall(y; h)\nh = or(a, y)".parse().unwrap();
    assert_eq!(answer(&nested).0, "-a");
    assert_eq!(answer(&"output(g)\ng = and()".parse().unwrap()).1.assignment, None);
}

/// Thirteen pigeons in twelve holes: one SAT call of many minutes.
fn pigeonhole() -> Qbf {
    let sits = |pigeon: i32, hole: i32| 12 * pigeon + hole;
    let somewhere = (0..13).map(|pigeon| (1..=12).map(move |hole| sits(pigeon, hole)));
    let pairs = (0..13).flat_map(|a| (0..a).map(move |b| (a, b)));
    let alone = pairs.flat_map(|(a, b)| (1..=12).map(move |hole| [-sits(a, hole), -sits(b, hole)]));
    Qbf::builder().clauses(somewhere).clauses(alone).build().unwrap()
}

#[test]
fn a_long_call_counts_as_many_nodes() {
    // Turns grow, so if a call were one node, these would take hours.
    let formula = pigeonhole();
    let mut solver = QbfSolver::new(&formula).budget(Budget::new().max_nodes(50));
    assert_eq!(solver.solve(), Err(Error::NodeLimit));
}

#[test]
fn long_preprocessing_counts_as_nodes() {
    // Each variable is pure, so no SAT call is needed.
    let formula = Qbf::builder().clauses((1..100_000).map(|x| x..x + 10)).build().unwrap();
    let mut solver = QbfSolver::new(&formula).budget(Budget::new().max_nodes(0));
    assert_eq!(solver.solve(), Err(Error::NodeLimit));
}

#[test]
fn learnt_clauses_keep_to_the_memory_limit() {
    let result = QbfSolver::new(&pigeonhole()).memory(0).solve();
    assert!(matches!(result, Err(Error::MemoryLimit(_))), "{result:?}");
}
