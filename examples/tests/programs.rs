//! The example programs print what they should. They are written against the released API, so a
//! change that makes one of them need editing breaks users too.

use std::process::Command;

#[test]
fn each_program_answers() {
    for (program, expected) in [
        (env!("CARGO_BIN_EXE_solve_petgraph"), "after 001: black\n"),
        (env!("CARGO_BIN_EXE_own_game"), "proved: second wins\n"),
        (env!("CARGO_BIN_EXE_transfer_strategy"), "hero wins after "),
        (env!("CARGO_BIN_EXE_test_a_lemma"), "no counterexample\n"),
    ] {
        let output = Command::new(program).output().unwrap();
        assert!(
            output.status.success() && output.stdout.starts_with(expected.as_bytes()),
            "{output:?}"
        );
    }
}
