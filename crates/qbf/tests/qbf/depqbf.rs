//! Holds the solver against DepQBF.

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

use fastrand::Rng;
use qbf::{Circuit, IncrementalSolver, Qbf, QbfSolver, Quantifier, RandomQbf};
use solver_engine::Budget;

fn depqbf(formula: &Qbf) -> bool {
    let mut child =
        Command::new("depqbf").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(formula.to_string().as_bytes()).unwrap();
    match child.wait().unwrap().code() {
        Some(10) => true,
        Some(20) => false,
        code => panic!("depqbf ended with {code:?} on {formula}"),
    }
}

/// Clauses near the threshold between true and false.
fn random_clauses(rng: &mut Rng) -> Qbf {
    let variables = rng.usize(20..=60);
    let shape = RandomQbf::new(variables, variables * rng.usize(16..=26) / 10);
    shape.blocks(rng.usize(2..=8)).width(4).generate(rng.u64(..)).unwrap()
}

fn random_circuit(rng: &mut Rng) -> Qbf {
    let mut circuit = Circuit::new();
    let vars = Vec::from_iter((0..rng.usize(8..=14)).map(|i| circuit.variable(&format!("x{i}"))));
    let mut wires = vars.clone();
    for _ in 0..rng.usize(20..=50) {
        let [a, b, c] = [3, wires.len(), wires.len()].map(|among_last| {
            let wire = wires[wires.len() - 1 - rng.usize(..among_last)];
            if rng.bool() { wire } else { !wire }
        });
        wires.push(match rng.u8(..3) {
            0 => circuit.and([a, b]),
            1 => circuit.xor(a, b),
            _ => circuit.ite(a, b, c),
        });
    }
    let output = vars.chunks(2).fold(wires[wires.len() - 1], |body, block| {
        let quantifier = [Quantifier::Exists, Quantifier::Forall][rng.usize(..2)];
        circuit.bind(quantifier, block.iter().copied(), body)
    });
    circuit.build(output).unwrap()
}

/// The truth of a formula, once DepQBF has confirmed verdict and assignment. The incremental solver
/// and the functions must agree too.
fn confirmed_truth(formula: Qbf) -> bool {
    let mut solver = QbfSolver::new(&formula);
    let verdict = solver.solve().unwrap();
    assert_eq!(IncrementalSolver::from(&formula).solve(&[]).unwrap().is_true, verdict.is_true);
    assert_eq!(solver.functions().unwrap().check(&formula, &Budget::new()), Ok(verdict.winner()));
    assert_eq!(verdict.is_true, depqbf(&formula), "{formula}");
    if let Some(assignment) = verdict.assignment {
        let rest = formula.substitute(&assignment).unwrap();
        assert_eq!(verdict.is_true, depqbf(&rest), "the assignment loses in {formula}");
    }
    verdict.is_true
}

#[test]
#[ignore = "needs depqbf, and takes minutes"]
fn ten_thousand_random_formulas_and_circuits_agree_with_depqbf() {
    let halves = [random_clauses, random_circuit].map(|generate| {
        let mut rng = Rng::with_seed(1);
        thread::spawn(move || (0..5000).filter(|_| confirmed_truth(generate(&mut rng))).count())
    });
    let trues = halves.map(|half| half.join().unwrap());
    println!("of 5000 formulas and 5000 circuits, {trues:?} are true");
    assert!(trues.iter().all(|count| (1500..3500).contains(count)));
}
