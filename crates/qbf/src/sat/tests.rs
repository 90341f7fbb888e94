//! Small formulas are settled by the first stage that sees them, so each stage is also tested alone.

use fastrand::Rng;
use solver_engine::{Budget, Outcome, Solver};

use super::*;
use crate::RandomQbf;

/// Holds `method` against the formula game: its verdict, and that its assignment wins.
fn check(method: impl Fn(&Qbf, &Meter) -> Result<Answer, Error>) {
    let winner = |formula: &Qbf| Solver::new(formula).solve().unwrap().outcome;
    let mut rng = Rng::with_seed(1);
    for seed in 0..200 {
        let variables = rng.usize(8..20);
        let formula = RandomQbf::new(variables, rng.usize(variables..7 * variables))
            .blocks(rng.usize(1..8))
            .width(rng.usize(3..7))
            .existentials(rng.usize(2..4));
        let (formula, meter) = (formula.generate(seed).unwrap(), Budget::new().start());
        let verdict = Verdict::new(&formula, method(&formula, &meter).unwrap(), meter.stats());
        let expected = Outcome::Win(verdict.winner());
        let rest = formula.substitute(&verdict.assignment.unwrap_or_default()).unwrap();
        assert_eq!([winner(&formula), winner(&rest)], [expected; 2], "{formula}");
    }
}

/// Runs a search in short turns.
fn finish(preprocessor: &Preprocessor, style: Style, meter: &Meter) -> Result<Answer, Error> {
    let (problem, clock) = (preprocessor.problem(), Clock::new(meter));
    let mut search = Search::new(&problem, style, &clock)?;
    let answer = (1..).find_map(|turn| search.run(8 * turn).unwrap()).unwrap();
    Ok(preprocessor.repairs().restore(answer))
}

#[test]
fn each_search_is_right_without_preprocessing() {
    for style in [Style::Lazy, Style::Eager] {
        check(|formula, meter| finish(&Preprocessor::new(formula, meter)?, style, meter));
    }
}

#[test]
fn expansion_is_right() {
    check(|formula, meter| {
        let mut preprocessor = Preprocessor::new(formula, meter)?;
        preprocessor.expand()?;
        finish(&preprocessor, Style::Eager, meter)
    });
}

#[test]
fn short_turns_are_right() {
    check(|formula, meter| solve(formula, 1, meter));
}
