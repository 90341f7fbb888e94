//! Small formulas are settled by the first stage that sees them, so each stage is also tested alone.

use fastrand::Rng;
use solver_engine::{Outcome, Solver};

use super::{
    abstraction::Style,
    cdcl::{Sat, SatLit},
    clock::{Clock, Halt},
    portfolio::{Run, clausal},
    preprocess::Preprocessor,
    projection::CircuitSearch,
    *,
};
use crate::{Lit, QbfBuilder, RandomQbf, Var};

fn winner(formula: &Qbf) -> Quantifier {
    let is_true = Solver::new(formula).solve().unwrap().outcome == Outcome::Win(Qbf::EXISTS);
    if is_true { Quantifier::Exists } else { Quantifier::Forall }
}

fn bind_each(prefix: Vec<(Quantifier, Var)>) -> QbfBuilder {
    prefix.into_iter().fold(Qbf::builder(), |builder, (q, var)| builder.bind(q, [var]))
}

fn random_clauses(rng: &mut Rng) -> Qbf {
    let variables = rng.usize(8..20);
    let shape = RandomQbf::new(variables, rng.usize(variables..7 * variables));
    let shape = shape.blocks(rng.usize(1..8)).width(rng.usize(3..7)).existentials(rng.usize(2..4));
    shape.generate(rng.u64(..)).unwrap()
}

/// Random `and` and `xor` gates, some one-sided, short of a clause or bound too early, and a few
/// constraints on them.
fn random_circuit(rng: &mut Rng) -> Qbf {
    let mut prefix = Vec::from_iter(
        (1..=8)
            .map(|number| ([Quantifier::Exists, Quantifier::Forall][rng.usize(..2)], Var(number))),
    );
    let lits = |rng: &mut Rng, below: u32, count: usize| {
        Vec::from_iter((0..count).map(|_| Var(rng.u32(1..below)).lit(rng.bool())))
    };
    let mut clauses: Vec<Vec<Lit>> = Vec::new();
    for number in 9..18 {
        let (gate, count) = (Var(number).lit(rng.bool()), rng.usize(1..4));
        let mut own = match lits(rng, number, count) {
            inputs if count == 2 && rng.bool() => {
                let [a, b] = [inputs[0], inputs[1]];
                [[a, b, !gate], [!a, !b, !gate], [!a, b, gate], [a, !b, gate]].map(Vec::from).into()
            }
            inputs => {
                let converses = inputs.iter().map(|&input| vec![!gate, !input]);
                Vec::from_iter(converses.chain([[&inputs[..], &[gate]].concat()]))
            }
        };
        match rng.u8(..12) {
            0 => drop(own.swap_remove(rng.usize(..own.len()))),
            1 => own.retain(|clause| clause.contains(&gate)),
            _ => {}
        }
        clauses.extend(own);
        let place = if rng.u8(..12) == 0 { rng.usize(..prefix.len()) } else { prefix.len() };
        prefix.insert(place, (Quantifier::Exists, gate.var()));
    }
    clauses.extend([2, 3, 3].map(|count| lits(rng, 18, count)));
    bind_each(prefix).clauses(clauses).build().unwrap()
}

/// Up to five sets of clauses, each on existential variables of its own and on shared universal ones.
fn random_parts(rng: &mut Rng) -> Qbf {
    let (universals, parts) = (Vec::from_iter((1..=4).map(Var)), rng.u32(2..=5));
    let mut prefix = Vec::from_iter(universals.iter().map(|&var| (Quantifier::Forall, var)));
    let mut clauses = Vec::new();
    for part in 0..parts {
        let own = [5, 6, 7].map(|number| Var(3 * part + number));
        prefix.extend(own.map(|var| (Quantifier::Exists, var)));
        for _ in 0..rng.usize(4..11) {
            let (first, shared) = (rng.usize(..3), universals[rng.usize(..4)]);
            clauses.push([own[first], own[(first + 1) % 3], shared].map(|var| var.lit(rng.bool())));
        }
    }
    rng.shuffle(&mut prefix);
    rng.shuffle(&mut clauses);
    bind_each(prefix).clauses(clauses).build().unwrap()
}

/// Holds `method` against the formula game: its verdict, that its assignment wins, and that the
/// whole strategy does for the players of `certifiable`.
fn check(certifiable: &[Quantifier], method: impl Fn(&Qbf, Option<Quantifier>, &Limits) -> Answer) {
    let (mut rng, mut trues) = (Rng::with_seed(1), 0);
    for generate in [random_clauses, random_circuit, random_circuit, random_parts].repeat(250) {
        let (formula, limits) = (generate(&mut rng), Limits::new(&Budget::new(), usize::MAX));
        let (expected, answer) = (winner(&formula), method(&formula, None, &limits));
        let assignment = Verdict::new(&formula, &answer, Stats::default()).assignment;
        let rest = formula.substitute(&assignment.unwrap_or_default()).unwrap();
        assert_eq!([answer.winner, winner(&rest)], [expected; 2], "{formula}");
        if certifiable.contains(&expected) {
            let functions = Functions::new(&formula, &method(&formula, Some(expected), &limits));
            let proved = functions.unwrap().check(&formula, &Budget::new());
            assert_eq!(proved, Ok(expected.player()), "{formula}");
        }
        trues += usize::from(expected == Quantifier::Exists);
    }
    assert!((300..700).contains(&trues), "{trues} are true");
}

const BOTH: &[Quantifier] = &[Quantifier::Exists, Quantifier::Forall];
const EXISTS: &[Quantifier] = &[Quantifier::Exists];

/// Runs a search in short turns.
fn finish(mut run: Run, clock: &Clock) -> Answer {
    let turn = |_| match (clock.begin_turn(500), run()).1 {
        Err(Halt::Paused) => None,
        result => Some(result.unwrap()),
    };
    (0..).find_map(turn).unwrap()
}

fn check_clausal(certifiable: &[Quantifier], style: Style, prepare: fn(&mut Preprocessor)) {
    check(certifiable, |formula, certified, limits| {
        let clock = limits.clock();
        let mut preprocessor = Preprocessor::new(formula, certified, &clock).unwrap();
        prepare(&mut preprocessor);
        finish(clausal(&preprocessor, style, certified, &clock).unwrap(), &clock)
    });
}

#[test]
fn clausal_abstraction_is_right_without_preprocessing() {
    check_clausal(EXISTS, Style::Lazy, |_| {});
    check_clausal(BOTH, Style::Plain, |_| {});
    check_clausal(BOTH, Style::Eager, |_| {});
}

#[test]
fn simplification_is_right() {
    check_clausal(BOTH, Style::Plain, |preprocessor| preprocessor.simplify().unwrap());
}

#[test]
fn covered_clauses_are_redundant() {
    check_clausal(BOTH, Style::Plain, |preprocessor| preprocessor.remove_covered().unwrap());
}

#[test]
fn expansion_is_right() {
    check_clausal(EXISTS, Style::Eager, |preprocessor| preprocessor.expand().unwrap());
}

#[test]
fn gate_detection_and_projection_are_right() {
    check(BOTH, |formula, certified, limits| {
        let clock = limits.clock();
        let mut search = CircuitSearch::new(formula, certified, &clock).unwrap();
        finish(Box::new(move || search.run()), &clock)
    });
}

#[test]
fn short_turns_and_threads_are_right() {
    for threads in [1, 2, 3] {
        check(BOTH, |formula, certified, limits| {
            limits.is_over.store(false, std::sync::atomic::Ordering::Relaxed);
            portfolio::solve(formula, certified, threads, 500, limits).unwrap()
        });
    }
}

#[test]
fn the_costs_of_independent_parts_add_up() {
    // Each y must be the opposite of its x, and a search of the whole would try every set of x.
    // There are more parts than searches.
    let [xs, ys] = [1..=40, 41..=80].map(|numbers| numbers.map(Var));
    let pairs = xs.clone().zip(ys.clone());
    let clauses = pairs.flat_map(|(x, y)| [true, false].map(|sign| [x.lit(sign), y.lit(sign)]));
    let builder = Qbf::builder().bind(Quantifier::Forall, xs).bind(Quantifier::Exists, ys);
    let formula = builder.clauses(clauses).build().unwrap();
    let limits = Limits::new(&Budget::new().max_nodes(1000), usize::MAX);
    let (clock, certified) = (limits.clock(), Some(Quantifier::Exists));
    let preprocessor = Preprocessor::new(&formula, certified, &clock).unwrap();
    let answer = finish(clausal(&preprocessor, Style::Plain, certified, &clock).unwrap(), &clock);
    let proved = Functions::new(&formula, &answer).unwrap().check(&formula, &Budget::new());
    assert_eq!(proved, Ok(Qbf::EXISTS));
}

/// The winner, if the search on circuits finds it in a hundred calls.
fn quickly(formula: &Qbf) -> Quantifier {
    let limits = Limits::new(&Budget::new().max_nodes(100), usize::MAX);
    CircuitSearch::new(formula, None, &limits.clock()).unwrap().run().unwrap().winner
}

#[test]
fn a_needle_in_a_circuit_takes_few_calls() {
    // False only where forty parities all come out right.
    let mut text = String::from("forall(x0)\noutput(-a40)\na0 = and(x0)\np0 = and(x0)\n");
    for (i, j) in (1..=40).zip(0..) {
        text += &format!("forall(x{i})\np{i} = xor(p{j}, x{i})\nd{i} = xor(p{i}, x{j})\n");
        text += &format!("a{i} = and(a{j}, d{i})\n");
    }
    assert_eq!(quickly(&text.parse().unwrap()), Quantifier::Forall);
}

#[test]
fn a_move_follows_the_signals_that_it_is_compared_with() {
    let all = |each: fn(usize) -> String, between| Vec::from_iter((0..40).map(each)).join(between);
    let [xs, ys] = [all(|i| format!("x{i}"), " "), all(|i| format!("y{i}"), " ")];
    let copies = all(|i| format!("(y{i} <-> x{i} & x{})", (i + 1) % 40), " & ");
    let text = format!("forall z {xs} exists {ys}: z | {copies}");
    assert_eq!(quickly(&text.parse().unwrap()), Quantifier::Exists);
}

#[test]
fn the_sat_solver_agrees_with_enumeration_as_clauses_and_assumptions_change() {
    const VARIABLES: usize = 9;
    let (mut rng, limits) = (Rng::with_seed(1), Limits::new(&Budget::new(), usize::MAX));
    let holds = |row: usize, lit: &SatLit| (row >> lit.place() & 1 == 1) == lit.value();
    for _ in 0..200 {
        let (mut sat, mut assumed) = (Sat::default(), Vec::new());
        let vars = [(); VARIABLES].map(|()| sat.fresh());
        let lit = |rng: &mut Rng| vars[rng.usize(..VARIABLES)].signed(rng.bool());
        let mut models = Vec::from_iter(0..1 << VARIABLES);
        for _ in 0..45 {
            let clause = Vec::from_iter((0..rng.usize(2..5)).map(|_| lit(&mut rng)));
            models.retain(|&row| clause.iter().any(|lit| holds(row, lit)));
            sat.add(clause);
            assumed.truncate(rng.usize(..4));
            assumed.extend((0..rng.usize(..3)).map(|_| lit(&mut rng)));
            if sat.solve(&assumed, &limits.clock()).unwrap() {
                let row = vars.iter().map(|&var| usize::from(sat.value(var)) << var.place()).sum();
                assert!(models.contains(&row) && assumed.iter().all(|lit| holds(row, lit)));
            } else {
                let core = || assumed.iter().filter(|&&lit| sat.failed(lit));
                assert!(!models.iter().any(|&row| core().all(|lit| holds(row, lit))));
            }
        }
    }
}

#[test]
fn the_sat_solver_finds_a_planted_model_after_forgetting_clauses() {
    let (mut rng, limits) = (Rng::with_seed(1), Limits::new(&Budget::new(), usize::MAX));
    for _ in 0..10 {
        let mut sat = Sat::default();
        let planted = [(); 180].map(|()| sat.fresh().signed(rng.bool()));
        let mut clauses = Vec::new();
        for _ in 0..900 {
            // With one or two true literals in each clause, no sign gives the model away.
            let signs = [true, false, rng.bool()];
            clauses.push(signs.map(|sign| planted[rng.usize(..planted.len())].signed(sign)));
        }
        clauses.iter().for_each(|&clause| sat.add(clause));
        assert!(sat.solve(&[], &limits.clock()).unwrap());
        assert!(clauses.iter().all(|clause| clause.iter().any(|&lit| sat.value(lit))));
    }
    assert!(limits.tracker.stats().nodes > 10, "no call was long");
}
