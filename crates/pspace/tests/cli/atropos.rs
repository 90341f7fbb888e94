use serde_json::json;
use solver_engine::{Game, Notation};

use crate::support::{Sandbox, pspace};

const SOLVE: &str = "solve atropos - --json --all-moves";
const REFEREE: &str = "[13][302][1103][30002][1212]LastPlay:(1,2,1,2)";
const TRIANGLE: &str = "last: 3 1\nG\nRG\nG.B\nRR.G\nG...B\nRRBRBB\n";

#[test]
fn generated_boards_have_the_conjectured_winners() {
    for (size, k, winner) in [(3, "1", "hero"), (4, "2", "hero"), (5, "INF", "adversary")] {
        let board = pspace(&format!("generate atropos {size}"), "").ok();
        assert_eq!(
            pspace(&format!("solve atropos - --json --k {k}"), board).json()["winner"],
            winner
        );
    }
}

#[test]
fn the_option_overrides_the_reach_of_the_file() {
    let moves = |options| {
        let answer = pspace(&format!("{SOLVE} {options}"), format!("k: 2\n{TRIANGLE}")).json();
        answer["moves"].as_array().unwrap().len()
    };
    assert_eq!((moves(""), moves("--k 1")), (15, 12));
}

#[test]
fn a_referee_string_is_answered_in_its_own_syntax_too() {
    assert_eq!(pspace(SOLVE, REFEREE).json()["moves"], pspace(SOLVE, TRIANGLE).json()["moves"]);
    let board = pspace("generate atropos 3 --referee", "").ok();
    assert_eq!(board, "[13][302][1003][30002][1212]LastPlay:null\n");
    let answer = pspace(SOLVE, board).json();
    let game: ::atropos::Atropos = pspace("generate atropos 3", "").ok().parse().unwrap();
    let read =
        |field: &str| game.read_move(&game.start(), answer[field].as_str().unwrap()).unwrap();
    assert_eq!(read("move"), read("referee_move"));
    assert!(answer["referee_move"].as_str().unwrap().starts_with('('));
    assert!(
        answer["moves"]
            .as_array()
            .unwrap()
            .contains(&json!({ "move": answer["move"], "winner": "hero" }))
    );
}

#[test]
fn bad_input_is_refused() {
    pspace("solve atropos - --k 0", TRIANGLE).fails(2, &["--k", "positive"]);
    pspace("solve atropos - --format referee", TRIANGLE).fails(2, &["referee", "`[`"]);
    pspace("solve atropos -", TRIANGLE.replace("G.B", "GBB")).fails(2, &["line 3", "rainbow"]);
    pspace("generate atropos 100000", "").fails(2, &["empty nodes: 5000050000"]);
}

#[test]
fn a_hopeless_board_ends_with_its_budget() {
    let board = pspace("generate atropos 200 --k inf", "").ok();
    pspace("solve atropos - --max-nodes 2000", board).fails(3, &["node budget"]);
}

#[test]
fn a_certificate_holds_for_its_own_reach_only() {
    let sandbox = Sandbox::new();
    sandbox.run("generate atropos 4 -o board", "").ok();
    sandbox.run("solve atropos board --certificate proof", "").ok();
    assert!(sandbox.run("verify atropos board proof", "").ok().contains("hero"));
    assert_eq!(sandbox.run("verify atropos board proof --k 2", "").status, 1);
}

#[test]
fn a_whole_game_is_played() {
    let sandbox = Sandbox::new();
    sandbox.run("generate atropos 2 -o board", "").ok();
    // Some of these are illegal by their turn, and are asked again.
    let out = sandbox.run("play atropos board", "9 9 red\n2,1,G\n3 1 red\n3 2 red\n").ok();
    assert!(out.contains("not a legal move") && out.contains("Winner: adversary"), "{out}");
}
