use serde_json::json;

use crate::support::{Sandbox, pspace};

/// True, and only with 1 false and 2 true.
const TRUE: &str = "p cnf 4 4\ne 1 2 0\na 3 0\ne 4 0\n-1 3 0\n1 2 0\n3 -4 0\n-3 4 0\n";
/// False, and only with 1 false.
const FALSE: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n1 -2 0\n";
const CIRCUIT: &str = "exists(x)\nforall(y)\noutput(g)\ng = or(-x, y)\n";

#[test]
fn json_has_the_winner_the_move_and_the_assignment() {
    let answer = |text| {
        let json = pspace("solve qbf - --json", text).json();
        assert!(json["nodes"].is_u64() && json["seconds"].is_f64());
        json!([json["winner"], json["move"], json["assignment"]])
    };
    assert_eq!(answer(TRUE), json!(["exists", "-1", ["-1", "2"]]));
    assert_eq!(answer(FALSE), json!(["forall", "-1", ["-1"]]));
    assert_eq!(answer(CIRCUIT), json!(["exists", "-x", ["-x"]]));
    assert_eq!(answer("p cnf 1 0\na 1 0\n"), json!(["exists", null, null]));
}

#[test]
fn qdimacs_output_follows_the_competitions() {
    let answer = |options: &str, text: &str| {
        let run = pspace(&format!("solve qbf - --qdimacs {options}"), text);
        (run.status, run.out)
    };
    assert_eq!(answer("", TRUE), (10, "s cnf 1 4 4\nV -1 0\nV 2 0\n".into()));
    assert_eq!(answer("", FALSE), (20, "s cnf 0 2 2\nV -1 0\n".into()));
    assert_eq!(answer("", "p cnf 0 0"), (10, "s cnf 1 0 0\n".into()));
    assert_eq!(answer("--timeout 0", TRUE), (0, "s cnf -1 4 4\n".into()));
    assert_eq!(answer("", "p cnf 1 1\n1"), (2, String::new()));
}

#[test]
fn faults_and_warnings_name_the_line() {
    pspace("solve qbf -", "p cnf 1 0\na 1 0\ne 1 0").fails(2, &["line 3", "bound twice"]);
    pspace("solve qbf - --format qcir", TRUE).fails(2, &["line 1", "QCIR"]);
    pspace("solve qbf -", "BWB\nWBW\n").fails(2, &["line 1", "another game"]);
    let run = pspace("solve qbf -", TRUE.replace("4 4", "4000000000 4"));
    assert!(run.err.starts_with("warning: standard input: line 1"), "{}", run.err);
    assert!(run.ok().contains("Winning assignment: -1 2\n"));
}

#[test]
fn a_hard_formula_runs_out_of_budget() {
    let formula = pspace("generate qbf 1500 6400 --blocks 1", "").ok();
    pspace("solve qbf - --timeout 0.2", formula).fails(3, &["time budget"]);
}

#[test]
fn all_moves_come_from_the_formula_game() {
    let moves = json!([{ "move": "1", "winner": "forall" }, { "move": "-1", "winner": "exists" }]);
    assert_eq!(pspace("solve qbf - --all-moves --json", TRUE).json()["moves"], moves);
}

#[test]
fn a_certificate_proves_its_formula_and_no_other() {
    let sandbox = Sandbox::new();
    for seed in [1, 2] {
        sandbox.run(&format!("generate qbf 16 20 --width 4 --seed {seed} -o {seed}.cnf"), "").ok();
    }
    let solved = sandbox.run("solve qbf 1.cnf --certificate proof --json", "").json();
    let verified = sandbox.run("verify qbf 1.cnf proof", "").ok();
    assert!(verified.contains(solved["winner"].as_str().unwrap()), "{verified}");
    assert_eq!(sandbox.run("verify qbf 2.cnf proof", "").status, 1);
}

#[test]
fn functions_prove_their_formula_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("true", TRUE).write("false", FALSE).write("board", "BW");
    for (file, winner, proof) in [("true", "exists", "f.aag"), ("false", "forall", "f.AIG")] {
        let solved =
            sandbox.run(&format!("solve qbf {file} --certificate {proof} --json"), "").json();
        assert!(solved["winner"] == winner && solved["gates"].is_u64());
        assert!(sandbox.read(proof).starts_with(&proof[2..].to_lowercase()));
        let verified = sandbox.run(&format!("verify qbf {file} {proof} --json"), "").json();
        assert_eq!(verified, json!({ "valid": true, "winner": winner, "lemmas": [] }));
    }
    sandbox.run("verify qbf false f.aag", "").fails(1, &["f.aag is rejected", "variable 3"]);
    sandbox.run("verify qbf true -", "aag 1 1 0 1 0\n2\n").fails(1, &["line 2", "cut off"]);
    sandbox.run("verify qbf true f.aag --misere", "").fails(1, &["normal play"]);
    // With no universal variable, Herbrand functions are empty, and the check is the whole problem.
    sandbox.run("generate qbf 1000 5000 --blocks 1 -o hard", "").ok();
    let run = sandbox.run("verify qbf hard - --timeout 0.05", "aag 0 0 0 1 0\n0\no0 result\n");
    run.fails(3, &["unchecked", "time budget"]);
    sandbox.run("solve paintbucket board --certificate b.aag", "").fails(2, &["only for qbf"]);
}

#[test]
fn a_typed_formula_needs_no_format() {
    const TYPED: &str = "forall x exists y: (x | y) & (!x | !y)";
    assert_eq!(pspace("solve qbf - --json", TYPED).json()["winner"], "exists");
    let board = |text| pspace("reduce qbf atropos -", text).ok();
    assert_eq!(board(TYPED), board("p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0"));
    pspace("solve qbf -", "∀x (x ∨ z)").fails(2, &["line 1: column 9", "`z` has no quantifier"]);
}

#[test]
fn a_whole_game_is_played() {
    let sandbox = Sandbox::new();
    let out = sandbox.write("f.cnf", TRUE).run("play qbf f.cnf --side forall", "3\n").ok();
    assert!(out.contains("(3 ∨ -4)") && out.contains("every clause is satisfied"), "{out}");
}

#[test]
fn names_are_drawn_as_text() {
    let sandbox = Sandbox::new();
    sandbox.run("render qbf - -o f.svg", CIRCUIT.replace('y', "<y>")).ok();
    assert!(sandbox.read("f.svg").contains("&lt;y&gt;"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_levels_fit_in_a_gibibyte() {
    let sandbox = Sandbox::new();
    sandbox.run("generate qbf 1000 5000 --width 5 --existentials 4 -o f.cnf", "").ok();
    let status = std::process::Command::new("sh")
        .args(["-c", "ulimit -v 1048576 && exec \"$0\" solve qbf \"$1\" --max-nodes 1 2>/dev/null"])
        .arg(env!("CARGO_BIN_EXE_pspace"))
        .arg(sandbox.path("f.cnf"))
        .status();
    assert_eq!(status.unwrap().code(), Some(3));
}
