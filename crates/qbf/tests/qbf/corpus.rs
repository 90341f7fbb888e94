//! Runs on public files and against DepQBF. They are skipped unless `PSPACE_CORPUS` is set or they
//! are asked for; `docs/qbf.md` has the commands.

use std::{
    env, fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use fastrand::Rng;
use qbf::{Qbf, QbfSolver, RandomQbf};

/// The files of `qbf/expected.tsv` in the corpus, each with its verdict if that is known.
fn corpus() -> Vec<(PathBuf, Option<bool>)> {
    let Some(root) = env::var_os("PSPACE_CORPUS") else { return Vec::new() };
    let folder = PathBuf::from(root).join("qbf");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    rows.map(|row| (folder.join(row[0]), row[3].parse().ok())).collect()
}

#[test]
fn public_files_are_read_and_easy_ones_decided() {
    for (path, expected) in corpus() {
        let formula: Qbf = fs::read_to_string(&path).unwrap().parse().unwrap();
        if formula.clauses().len() <= 500 {
            let is_true = QbfSolver::new(&formula).solve().unwrap().is_true;
            assert!(expected.is_none_or(|expected| expected == is_true), "{}", path.display());
        }
    }
}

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

#[test]
#[ignore = "needs depqbf, and takes minutes"]
fn ten_thousand_random_formulas_agree_with_depqbf() {
    let (mut rng, mut trues) = (Rng::with_seed(1), 0);
    for seed in 0..10_000 {
        let (variables, existentials) = (rng.usize(20..=60), rng.usize(2..=3));
        // Near the threshold: the existential literals of a clause count for most.
        let clauses = variables * rng.usize(8..20) * (2 * existentials - 3) / 10;
        let formula = RandomQbf::new(variables, clauses).blocks(rng.usize(2..=8));
        let formula = formula.width(existentials + 2).existentials(existentials);
        let formula = formula.generate(seed).unwrap();
        let verdict = QbfSolver::new(&formula).solve().unwrap();
        assert_eq!(verdict.is_true, depqbf(&formula), "{formula}");
        if let Some(assignment) = verdict.assignment {
            let rest = formula.substitute(&assignment).unwrap();
            assert_eq!(verdict.is_true, depqbf(&rest), "the assignment loses in {formula}");
        }
        trues += usize::from(verdict.is_true);
    }
    println!("{trues} of 10000 are true");
    assert!((3500..6500).contains(&trues));
}
