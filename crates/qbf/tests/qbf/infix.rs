use fastrand::Rng;
use proptest::prelude::*;
use qbf::{Circuit, Error, Qbf, arbitrary};

use crate::{assert_refused, search};

const DIFFER: &str = "∀x ∃y (x ∨ y) ∧ (¬x ∨ ¬y)";

fn normal(text: &str) -> String {
    text.parse::<Qbf>().unwrap().infix().to_string()
}

#[test]
fn every_usual_spelling_gives_the_same_clauses() {
    for text in [
        DIFFER,
        "forall x exists y: (x | y) & (!x | !y)",
        "\u{feff}# Differ\r\n\r\nForAll x.\r\n\tEXISTS y. (x OR y)\r\n AND (not x or not y) # both\r\n",
        "for all x, there exists y: [x || y] && [~x || ~y]",
        r"\forall x \exists y (x \lor y) \land (\neg x \vee \lnot y)",
        r"(∀x)(∃y)((x \/ y) /\ (-x \/ -y))",
        r"$\forall x\, \exists y\; \left(x \lor y\right) \land (x --> \neg y)$",
        "for all x there exists y such that x xor y",
        "∀x∃y x⊕y",
        "∀x ∃y ¬(¬x ∧ ¬y) ∧ (x → ¬y)",
        "!exists x forall y: !((x | y) & (!x | !y))",
    ] {
        assert_eq!(normal(text), DIFFER, "{text}");
    }
    assert_eq!(normal(r"\forall x_{1} \exists x_{2} x_1 \lor x_{2}"), "∀x_1 ∃x_2 (x_1 ∨ x_2)");
    assert_eq!(normal("a & (b | !c)"), "∃a ∃b ∃c (a) ∧ (b ∨ ¬c)");
    assert_eq!(normal("forall a b, c exists d a | b & false | d").matches('∀').count(), 3);
    assert_eq!(
        normal("exists order nota: order -> nota -> order"),
        "∃order ∃nota (¬order ∨ ¬nota ∨ order)"
    );
}

const VARIABLES: usize = 3;
/// From the one that binds least, each with its meaning.
const CONNECTIVES: [(&str, Join); 5] = [
    ("<->", |a, b| a == b),
    ("->", |a, b| !a || b),
    ("|", |a, b| a || b),
    ("xor", |a, b| a != b),
    ("&", |a, b| a && b),
];

type Join = fn(bool, bool) -> bool;
type Table = [bool; 1 << VARIABLES];

fn quantify(rng: &mut Rng, var: usize, (text, body): (String, Table)) -> (String, Table) {
    let (word, (_, join)) =
        [("exists", CONNECTIVES[2]), ("forall", CONNECTIVES[4])][rng.usize(..2)];
    let table = std::array::from_fn(|row| join(body[row], body[row ^ 1 << var]));
    (format!("{word} x{var}: {text}"), table)
}

/// A formula with no more brackets than connectives from `least` on need, and its truth table.
fn random_formula(rng: &mut Rng, depth: usize, least: usize) -> (String, Table) {
    let (var, kind) = (rng.usize(..VARIABLES), if depth == 0 { 7 } else { rng.usize(..8) });
    match kind {
        0..5 => {
            let ((word, join), below) = (CONNECTIVES[kind], depth - 1);
            let [left, right] = [kind + 1, kind].map(|least| random_formula(rng, below, least));
            let text = format!("{} {word} {}", left.0, right.0);
            let table = std::array::from_fn(|row| join(left.1[row], right.1[row]));
            (if kind < least { format!("({text})") } else { text }, table)
        }
        5 => {
            let (text, table) = random_formula(rng, depth - 1, CONNECTIVES.len());
            (format!("!{text}"), table.map(|value| !value))
        }
        6 => {
            let body = random_formula(rng, depth - 1, 0);
            let (text, table) = quantify(rng, var, body);
            (format!("({text})"), table)
        }
        _ if rng.u8(..10) == 0 => ((var == 0).to_string(), [var == 0; _]),
        _ => (format!("x{var}"), std::array::from_fn(|row| row >> var & 1 == 1)),
    }
}

#[test]
fn random_formulas_keep_their_truth() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let body = random_formula(&mut rng, 3, 0);
        let (text, table) = (0..VARIABLES).fold(body, |body, var| quantify(&mut rng, var, body));
        let formula: Qbf = text.parse().unwrap();
        assert_eq!(search(&formula), table[0], "{text}");
        assert_eq!(normal(&formula.infix().to_string()), formula.infix().to_string(), "{text}");
    }
}

proptest! {
    #[test]
    fn the_round_trip_is_exact(formula in arbitrary::formula(0..=8, 0..=10)) {
        prop_assert_eq!(formula.infix().to_string().parse::<Qbf>()?, formula);
    }
}

#[test]
fn faults_point_at_their_place() {
    let error = "∀x\n∃y (x ∨ z)".parse::<Qbf>().unwrap_err().to_string();
    assert_eq!(error, "line 2: column 9: `z` has no quantifier here\n  ∃y (x ∨ z)\n          ^");
    assert_refused("(exists x: x) & x", 1, "column 17: `x` has no quantifier");
    assert_refused("forall x: (x | !x\n\n", 1, "column 11: `(` is never closed");
    assert_refused("forall x: (x]", 1, "column 13: `]` closes nothing");
    assert_refused("forall x: x |  # more\n", 1, "column 14: expected a variable");
    assert_refused("forall x y: x v y", 1, "write `|` for or");
    assert_refused("∃x ∀y x v y", 1, "column 7: `x` has a quantifier already");
    assert_refused("exists x forall y x nand (y)", 1, "put `:` where the variables end");
    assert_refused("x ^ y", 1, "could mean two things");
    assert_refused("x | 1", 1, "`true` or `false`");
    assert_refused("forall x x: x", 1, "column 10: `x` is bound twice");
    assert_refused("forall and: true", 1, "the name of a variable, found `and`");
    assert_refused("forall x: x#1", 1, "ambiguous");
    assert_refused("\u{fffd}x: x & x\nexists y", 1, "UTF-8");
    assert_refused("My formula\nforall x: x", 1, "found `formula`");
}

#[test]
fn deep_nesting_takes_no_call_stack() {
    const DEPTH: usize = 50_000;
    let text = format!("exists x: {}x{}", "!(x & ".repeat(DEPTH), ")".repeat(DEPTH));
    assert_eq!(text.parse::<Qbf>().unwrap().prefix().len(), DEPTH);
}

#[test]
fn a_shared_gate_is_encoded_once() {
    let mut circuit = Circuit::new();
    let x = circuit.variable("x");
    let tower = (0..100).fold(x, |below, _| circuit.and([below, below]));
    let output = circuit.forall([x], tower);
    let formula = circuit.build(output).unwrap();
    assert!(formula.prefix().len() == 100 && !search(&formula));
}

#[test]
fn the_builder_reports_misuse() {
    let build = |make: fn(&mut Circuit) -> qbf::Wire| {
        let mut circuit = Circuit::new();
        let output = make(&mut circuit);
        circuit.build(output).unwrap_err().to_string()
    };
    assert!(build(|c| c.variable("x")).contains("`x` is used outside"));
    assert!(build(|c| c.variable("a b")).contains("no name"));
    let negated = build(|c| {
        let x = c.variable("x");
        c.forall([!x], x)
    });
    assert!(negated.contains("`-x` cannot be bound"));
    assert_eq!(build(|_| Circuit::new().constant(true)), Error::ForeignWire.to_string());
}
