//! Small formulas are settled by the first stage that sees them, so each stage is also tested alone.

use fastrand::Rng;
use solver_engine::{Budget, BudgetTracker, Outcome, Solver};

use super::*;
use crate::{Quantifier, RandomQbf, Var};

fn winner(formula: &Qbf) -> Outcome {
    Solver::new(formula).solve().unwrap().outcome
}

/// Holds `method` against the formula game: its verdict, and that its assignment wins.
fn check(method: impl Fn(&Qbf, &BudgetTracker) -> Result<Answer, Error>) {
    let mut rng = Rng::with_seed(1);
    for seed in 0..200 {
        let variables = rng.usize(8..20);
        let formula = RandomQbf::new(variables, rng.usize(variables..7 * variables))
            .blocks(rng.usize(1..8))
            .width(rng.usize(3..7))
            .existentials(rng.usize(2..4));
        let (formula, tracker) = (formula.generate(seed).unwrap(), Budget::new().start());
        let verdict = Verdict::new(&formula, method(&formula, &tracker).unwrap(), tracker.stats());
        let expected = Outcome::Win(verdict.winner());
        let rest = formula.substitute(&verdict.assignment.unwrap_or_default()).unwrap();
        assert_eq!([winner(&formula), winner(&rest)], [expected; 2], "{formula}");
    }
}

/// Runs a search in short turns.
fn finish(
    preprocessor: &Preprocessor,
    style: Style,
    tracker: &BudgetTracker,
) -> Result<Answer, Error> {
    let (problem, clock) = (preprocessor.outcome(), Clock::new(tracker, usize::MAX));
    let mut search = Member::new(&problem, style, &clock)?;
    Ok((1..).find_map(|turn| search.run(8 * turn).unwrap()).unwrap())
}

#[test]
fn each_search_is_right_without_preprocessing() {
    for style in [Style::Lazy, Style::Eager] {
        check(|formula, tracker| finish(&Preprocessor::new(formula, tracker)?, style, tracker));
    }
}

#[test]
fn expansion_is_right() {
    check(|formula, tracker| {
        let mut preprocessor = Preprocessor::new(formula, tracker)?;
        preprocessor.expand()?;
        finish(&preprocessor, Style::Eager, tracker)
    });
}

#[test]
fn short_turns_are_right() {
    check(|formula, tracker| solve(formula, 1, &Clock::new(tracker, usize::MAX)));
}

/// Random gates, now and then with a clause missing, and a few constraints on them.
fn random_circuit(rng: &mut Rng) -> Qbf {
    let mut builder = Qbf::builder();
    for var in (1..=6).map(Var) {
        builder = builder.bind([Quantifier::Exists, Quantifier::Forall][rng.usize(..2)], [var]);
    }
    let lits = |rng: &mut Rng, below: u32, fewest: usize| {
        Vec::from_iter((0..rng.usize(fewest..4)).map(|_| Var(rng.u32(1..below)).lit(rng.bool())))
    };
    for number in 7..14 {
        let (gate, inputs) = (Var(number).lit(rng.bool()), lits(rng, number, 0));
        let converses = inputs.iter().filter(|_| rng.u8(..40) > 0).map(|&input| [!gate, !input]);
        builder = builder.exists([gate.var()]).clauses(converses);
        builder = builder.clause(inputs.into_iter().chain([gate]));
    }
    builder.clauses([lits(rng, 14, 1), lits(rng, 14, 2)]).build().unwrap()
}

#[test]
fn the_dual_has_the_opposite_winner_after_every_first_move() {
    let (mut rng, mut duals) = (Rng::with_seed(1), 0);
    for _ in 0..1000 {
        let formula = random_circuit(&mut rng);
        let Some(dual) = dual::dual(&formula) else { continue };
        duals += 1;
        for moves in [&[][..], &[Var(1).lit(true)], &[Var(1).lit(false)]] {
            let [ours, theirs] = [&formula, &dual].map(|f| winner(&f.substitute(moves).unwrap()));
            assert_ne!(ours, theirs, "{formula}");
        }
    }
    assert!((200..1000).contains(&duals), "{duals} have a dual");
}

#[test]
fn a_needle_in_a_circuit_takes_few_calls() {
    // False only where forty parities all come out right.
    let mut text = String::from("forall(x0)\noutput(-a40)\na0 = and(x0)\np0 = and(x0)\n");
    for (i, j) in (1..=40).zip(0..) {
        text += &format!("forall(x{i})\np{i} = xor(p{j}, x{i})\nd{i} = xor(p{i}, x{j})\n");
        text += &format!("a{i} = and(a{j}, d{i})\n");
    }
    let formula: Qbf = text.parse().unwrap();
    let verdict = Verdict::new(
        &formula,
        solve(&formula, 1, &Clock::new(&Budget::new().max_nodes(100).start(), usize::MAX)).unwrap(),
        Stats::default(),
    );
    let rest = formula.substitute(&verdict.assignment.unwrap()).unwrap();
    assert_eq!(winner(&rest), Outcome::Win(Qbf::FORALL));
}
