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
    let board = pspace("generate checkerboard 4x5", "").ok();
    let solve = |options: &str| {
        pspace(&format!("solve flag-coloring - --json --threads 1 {options}"), &board)
    };
    let whole = solve("").json();
    let run = solve(&format!("--max-nodes {}", whole["nodes"].as_u64().unwrap() - 1));
    let answer: serde_json::Value = run.out.parse().unwrap();
    assert_eq!((run.status, &answer["winner"]), (3, &whole["winner"]));
    assert!(answer["nimber"].is_null() && run.err.contains("Grundy value"), "{}", run.err);
}
