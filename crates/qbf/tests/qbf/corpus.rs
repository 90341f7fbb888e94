//! Runs on the public files in the folder `PSPACE_CORPUS`.

use std::{env, fs, path::PathBuf};

use qbf::{Qbf, QbfSolver};
use solver_engine::Budget;

/// The files of `qbf/expected.tsv` in the corpus, each with its verdict if that is known.
fn files() -> Vec<(PathBuf, Option<bool>)> {
    let root = env::var_os("PSPACE_CORPUS").expect("PSPACE_CORPUS names the folder of the corpus");
    let folder = PathBuf::from(root).join("qbf");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    rows.map(|row| (folder.join(row[0]), row[3].parse().ok())).collect()
}

#[test]
#[ignore = "needs PSPACE_CORPUS"]
fn public_files_are_read_and_easy_ones_certified() {
    let mut compared = 0;
    for (path, expected) in files() {
        let formula: Qbf = fs::read_to_string(&path).unwrap().parse().unwrap();
        if let Some(expected) = expected.filter(|_| formula.clauses().len() <= 500) {
            let mut solver = QbfSolver::new(&formula);
            let verdict = solver.solve().unwrap();
            assert_eq!(verdict.is_true, expected, "{}", path.display());
            let proved = solver.functions().unwrap().check(&formula, &Budget::new());
            assert_eq!(proved, Ok(verdict.winner()), "{}", path.display());
            compared += 1;
        }
    }
    assert!(compared > 0, "the corpus has no easy file with a known verdict");
}
