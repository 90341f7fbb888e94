use serde_json::json;

use crate::support::{Sandbox, pspace};

#[test]
fn the_answer_has_a_nimber() {
    for (board, winner, nimber) in [("BWB", "first", 2), ("BWBW", "second", 0), ("BB", "second", 0)]
    {
        let answer = pspace("solve flag-coloring - --json", board).json();
        assert_eq!((&answer["winner"], &answer["nimber"]), (&json!(winner), &json!(nimber)));
        assert_eq!(answer["move"].is_null(), nimber == 0);
    }
    pspace("solve flag-coloring - --first black", "BW").fails(2, &["--first does not apply"]);
}

#[test]
fn a_whole_game_is_played() {
    let out = Sandbox::new().write("b.txt", "BWB").run("play flag-coloring b.txt", "0,0\n").ok();
    assert!(out.contains("first plays 0,0\n") && out.ends_with("Winner: second\n"), "{out}");
}

#[test]
fn the_winner_outlives_a_nimber_that_runs_out_of_budget() {
    let board = pspace("generate checkerboard 4x4", "").ok();
    let solve = |options: &str| {
        pspace(&format!("solve flag-coloring - --json --threads 1 {options}"), &board)
    };
    let whole = solve("").json();
    let run = solve(&format!("--max-nodes {}", whole["nodes"].as_u64().unwrap() - 1));
    let answer: serde_json::Value = run.out.parse().unwrap();
    assert_eq!((run.status, &answer["winner"]), (3, &whole["winner"]));
    assert!(answer["nimber"].is_null() && run.err.contains("Grundy value"), "{}", run.err);
}

const DIFFER: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n";

#[test]
fn any_colours_and_parts_are_solved_and_proved() {
    let parts = "red: a d\ngreen: b\nblue: c e\na b\nb c\nc a\nd e\n";
    for (board, nimber) in [("BRB\nGGB\n", 3), ("RGB\n", 0), (parts, 1)] {
        let sandbox = Sandbox::new();
        sandbox.write("b.txt", board);
        let answer =
            sandbox.run("solve flag-coloring b.txt --json --certificate b.cert", "").json();
        assert_eq!(answer["nimber"], nimber, "{board}");
        sandbox.run("verify flag-coloring b.txt b.cert", "").ok();
        let table = sandbox.run("census flag-coloring b.txt", "").ok();
        assert!(table.contains(&format!("b.txt,{nimber},")), "{table}");
    }
    pspace("solve paintbucket -", "RGB").fails(2, &["not a Paintbucket colour"]);
}

#[test]
fn a_picture_of_a_flag_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("f.ppm", "P3 3 1 1  0 0 1  1 1 1  1 0 0");
    let out = sandbox.run("play flag-coloring f.ppm", "0,1\n0,1,r\n").ok();
    assert!(out.contains("first plays 0,1,R\n") && out.ends_with("Winner: second\n"), "{out}");
    pspace("solve flag-coloring - --format pbm", "P2 3 1 2  0 1 2").fails(2, &["pixel 0,1 may be"]);
}

#[test]
fn the_winner_does_not_wait_for_a_costly_nimber_unless_it_is_asked_for() {
    let board = pspace("reduce qbf flag-coloring -", DIFFER).out;
    let solve =
        |options: &str| pspace(&format!("solve flag-coloring - --threads 1 {options}"), &board);
    let answer = solve("--json").json();
    assert_eq!((&answer["move"], &answer["nimber"]), (&json!("pass1"), &json!(null)));
    assert!(answer["nodes"].as_u64().unwrap() < 200_000 && answer.get("error").is_none());
    assert_eq!(solve("--json --nimber").json()["nimber"], 5);
    pspace("solve paintbucket - --nimber", "BW").fails(2, &["--nimber applies only"]);
}

#[test]
fn a_formula_is_drawn_and_played_as_a_board() {
    let sandbox = Sandbox::new();
    sandbox.write("f.qdimacs", DIFFER);
    sandbox.run("render qbf f.qdimacs --as flag-coloring -o f.svg", "").ok();
    let out = sandbox.run("play qbf f.qdimacs --as flag-coloring --side none", "").ok();
    assert!(out.contains("x2 is set to") && out.contains("is satisfied"), "{out}");
    assert!(out.ends_with("Winner: first\n"), "{out}");
}
