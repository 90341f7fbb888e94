use std::fmt::Write;

use fastrand::Rng;
use proptest::{collection::btree_set, prop_assert_eq, proptest};
use qbf::{Qbf, Var};
use solver_engine::{Game, Notation, Solver, verify};

use crate::{assert_refused, search};

const VARIABLES: usize = 4;

/// A random circuit that shares gates and rebinds variables, and its truth by truth tables.
fn random_circuit(rng: &mut Rng) -> (String, bool) {
    let table = |f: &dyn Fn(usize) -> bool| (0..1 << VARIABLES).map(f).collect::<Vec<_>>();
    let quantified = |word, var: usize, body: &[bool]| {
        table(&|row| {
            let (a, b) = (body[row], body[row ^ 1 << var]);
            if word == "exists" { a || b } else { a && b }
        })
    };
    let name = |node: usize| if node % 2 == 1 { node.to_string() } else { format!("n{node}") };
    let mut tables: Vec<_> = (0..VARIABLES).map(|var| table(&|row| row >> var & 1 == 1)).collect();
    let wire = |rng: &mut Rng, tables: &[Vec<bool>], among_last: usize| {
        let (node, flip) = (tables.len() - 1 - rng.usize(..among_last), rng.bool());
        (["", "-"][flip as usize].to_owned() + &name(node), table(&|row| tables[node][row] != flip))
    };
    let mut gates = Vec::new();
    for gate in VARIABLES..VARIABLES + 6 {
        let [(a, x), (b, y), (c, z)] = [2, gate, gate].map(|last| wire(rng, &tables, last));
        let (text, values) = match rng.usize(..6) {
            0 => (format!("and({a}, {b})"), table(&|row| x[row] && y[row])),
            1 => (format!("or({a}, {b}, {c})"), table(&|row| x[row] || y[row] || z[row])),
            2 => (format!("xor({a}, {b})"), table(&|row| x[row] != y[row])),
            3 => (format!("ite({a}, {b}, {c})"), table(&|r| if x[r] { y[r] } else { z[r] })),
            kind => {
                let (word, var) = (["exists", "forall"][kind - 4], rng.usize(..VARIABLES));
                (format!("{word}({}; {a})", name(var)), quantified(word, var, &x))
            }
        };
        gates.push(format!("{} = {text}\n", name(gate)));
        tables.push(values);
    }
    rng.shuffle(&mut gates);
    let (output, mut values) = wire(rng, &tables, 1);
    let mut text = format!("output({output})\n{}", gates.concat());
    for var in 0..VARIABLES {
        let word = ["exists", "forall"][rng.usize(..2)];
        text = format!("{word}({})\n{text}", name(var));
        values = quantified(word, var, &values);
    }
    (text, values[0])
}

#[test]
fn random_circuits_keep_their_truth() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let (text, truth) = random_circuit(&mut rng);
        let formula: Qbf = text.parse().unwrap();
        assert_eq!(search(&formula), truth, "{text}");
        assert_eq!(formula.to_string().parse(), Ok(formula));
    }
}

#[test]
fn odd_circuits_have_their_standard_meaning() {
    let truth = |text: &str| search(&text.parse().unwrap());
    assert!(truth("output(g)\ng = and()") && !truth("output(g)\ng = or( )"));
    assert!(!truth("exists(x)\noutput(g)\ng = and(x, -x)"), "a contradictory gate");
    assert!(truth("output(g)\ng = and()\ng = and()"), "a gate written twice");
    assert!(!truth("forall(x)\nfree(y)\noutput(g)\ng = xor(x, y)"), "free is outermost");
    assert!(truth("\u{feff}#r SAT\r\n\r\nEXISTS (é)\r\nOutput( c )\r\nc\t=OR(- é)#caf\u{fffd}"));
}

#[test]
fn moves_are_spelled_with_the_names_of_the_file() {
    let formula: Qbf = "exists(x, 1)\noutput(g)\ng = and(-x, 1)".parse().unwrap();
    let (start, x) = (formula.start(), Var::new(2).unwrap());
    assert_eq!((formula.name(x), formula.write_move(&start, !x).as_str()), (Some("x"), "-x"));
    assert_eq!(formula.read_move(&start, "-x"), Ok(!x));
}

#[test]
fn deep_nesting_takes_no_call_stack() {
    const DEPTH: usize = 200_000;
    let mut text = format!("exists(1)\noutput({DEPTH})\n");
    (2..=DEPTH).rev().for_each(|gate| writeln!(text, "{gate} = and(-{})", gate - 1).unwrap());
    let formula: Qbf = text.parse().unwrap();
    assert!(formula.prefix().len() == DEPTH && search(&formula));
}

#[test]
fn a_circuit_that_would_explode_is_refused() {
    let mut text = String::from("exists(g0)\noutput(g60)\n");
    for i in 0..60 {
        writeln!(text, "h{i} = xor(x{i}, g{i})\ng{} = forall(x{i}; h{i})", i + 1).unwrap();
    }
    assert!(str::parse::<qbf::Reading>(&text).unwrap_err().cause().contains("limit"));
}

#[test]
fn faults_name_their_line() {
    let refused = |gates: &str, line, words| {
        assert_refused(&format!("exists(x)\noutput(g)\n{gates}"), line, words);
    };
    refused("g = and(h)\nh = xor(x, g)", 4, "`h` depends on itself");
    refused("g = and(x)\ndead = or(dead)", 4, "cycle");
    refused("g = and(x)\nh = or(y)", 4, "`y` is undefined");
    refused("g = and(x)\ng = or(x)", 4, "defined differently on line 3");
    refused("forall(x)", 3, "bound twice");
    refused("g = forall(y, y; x)", 3, "bound twice");
    refused("x = and()", 3, "both a gate and a variable");
    refused("h = exists(y; x)\ng = and(h, y)", 4, "outside the gate that binds it");
    refused("g = and(x, x", 3, "cut off");
    refused("g = and(x x)", 3, "expected one name");
    refused("g = and(x#1)", 3, "`x#1` is ambiguous");
    refused("g = and(caf\u{fffd})", 3, "UTF-8");
    refused("g = xor(x)", 3, "two inputs");
    refused("g = nand(x)", 3, "`nand`");
    refused("output(x)", 3, "already an output");
    assert_refused("My circuit\nexists(x)\noutput(x)", 1, "title");
}

proptest! {
    #[test]
    fn every_move_reads_back_whatever_the_names(
        names in btree_set("([!~¬−+xX01aé]|true|false){1,3}", 1..6),
    ) {
        let names = Vec::from_iter(names).join(", ");
        let formula: Qbf = format!("exists({names})\noutput(g)\ng = or({names})").parse()?;
        prop_assert_eq!(&formula.to_string().parse::<Qbf>()?, &formula);
        let mut position = formula.start();
        while let moves @ [first, ..] = &formula.legal_moves(&position)[..] {
            for &lit in moves {
                let word = formula.write_move(&position, lit);
                prop_assert_eq!(formula.read_move(&position, &word), Ok(lit));
            }
            position = formula.apply(&position, *first);
        }
    }
}

#[test]
fn a_certificate_holds_where_a_name_starts_with_a_sign() {
    let formula: Qbf = "exists(!a)\noutput(g)\ng = and(!a)".parse().unwrap();
    let certificate = Solver::new(&formula).certificate().unwrap().to_string();
    assert_eq!(verify(&formula, &certificate).unwrap().winner(), Some(Qbf::EXISTS));
}
