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
