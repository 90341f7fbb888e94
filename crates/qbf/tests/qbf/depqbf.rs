//! Holds the solver against DepQBF.

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

use fastrand::Rng;
use qbf::{Qbf, QbfSolver, RandomQbf};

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

/// The truth of a formula near the threshold, once DepQBF has confirmed verdict and assignment.
fn confirmed_truth(seed: u64) -> bool {
    let mut rng = Rng::with_seed(!seed);
    let variables = rng.usize(20..=60);
    let shape = RandomQbf::new(variables, variables * rng.usize(16..=26) / 10);
    let formula = shape.blocks(rng.usize(2..=8)).width(4).generate(seed).unwrap();
    let verdict = QbfSolver::new(&formula).solve().unwrap();
    assert_eq!(verdict.is_true, depqbf(&formula), "{formula}");
    if let Some(assignment) = verdict.assignment {
        let rest = formula.substitute(&assignment).unwrap();
        assert_eq!(verdict.is_true, depqbf(&rest), "the assignment loses in {formula}");
    }
    verdict.is_true
}

#[test]
#[ignore = "needs depqbf, and takes minutes"]
fn ten_thousand_random_formulas_agree_with_depqbf() {
    let halves = [0..5000, 5000..10_000]
        .map(|seeds| thread::spawn(|| seeds.filter(|&seed| confirmed_truth(seed)).count()));
    let trues: usize = halves.into_iter().map(|half| half.join().unwrap()).sum();
    println!("{trues} of 10000 are true");
    assert!((4000..6000).contains(&trues));
}
