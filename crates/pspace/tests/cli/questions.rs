//! Distances, misère play, and play within a budget.

use crate::support::{Sandbox, pspace};

const FORMULA: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0";

#[test]
fn the_shortest_line_has_the_length_that_is_reported() {
    let atropos = pspace("generate atropos 3", "").ok();
    for (game, text, plies) in [
        ("paintbucket", "BWBWB", Some(3)),
        ("paintbucket", "BW\nWB", Some(2)),
        ("paintbucket", "BB", Some(0)),
        ("flag-coloring", "WBW", Some(1)),
        ("avoider-enforcer", "cells: a b c d\na b\nb c", Some(4)),
        ("qbf", FORMULA, Some(2)),
        ("atropos", &atropos, None),
    ] {
        let normal = pspace(&format!("solve {game} - --json"), text).json();
        let answer = pspace(&format!("solve {game} - --json --shortest --line"), text).json();
        let line = answer["line"].as_array().unwrap();
        assert_eq!((&answer["winner"], &answer["plies"]), (&normal["winner"], &line.len().into()));
        assert_eq!(answer["move"].is_null(), normal["move"].is_null(), "{game}");
        assert!(plies.is_none_or(|plies| plies == line.len()), "{game}: {answer}");
    }
    let lost = pspace("solve paintbucket - --shortest", "BW\nWB").ok();
    assert!(lost.contains("Longest defence: ") && lost.contains("Moves left: 2"), "{lost}");
}

#[test]
fn the_winner_outlives_a_length_that_runs_out_of_budget() {
    let board = pspace("generate checkerboard 6x6", "").ok();
    let run = pspace("solve paintbucket - --json --shortest --threads 1 --max-nodes 5000", board);
    let answer: serde_json::Value = run.out.parse().unwrap();
    assert_eq!((run.status, &answer["winner"], answer.get("plies")), (3, &"black".into(), None));
}

#[test]
fn misere_play_has_its_own_winners_certificates_and_journals() {
    for (game, text, winner) in [
        ("paintbucket", "BW", "white"),
        ("paintbucket", "BB", "white"),
        ("flag-coloring", "BW", "second"),
        ("avoider-enforcer", "cells: a\na", "avoider"),
        ("qbf", "p cnf 1 0\ne 1 0", "forall"),
        ("atropos", &pspace("generate atropos 1", "").ok(), "hero"),
    ] {
        let sandbox = Sandbox::new();
        let run = |arguments: String| sandbox.write("f", text).run(&arguments, "");
        assert_ne!(run(format!("solve {game} f --json")).json()["winner"], winner);
        let answer = run(format!("solve {game} f --json --misere --certificate c")).json();
        assert_eq!((&answer["winner"], answer.get("nimber")), (&winner.into(), None), "{game}");
        assert_eq!(run(format!("verify {game} f c --json --misere")).json()["winner"], winner);
        run(format!("verify {game} f c")).fails(1, &["another position"]);
        assert_eq!(
            run(format!("solve {game} f --json --misere --journal j")).json()["winner"],
            winner
        );
        run(format!("solve {game} f --journal j")).fails(2, &["another position"]);
    }
    pspace("reduce qbf atropos - --misere", FORMULA).fails(2, &["normal play"]);
}

#[test]
fn a_misere_census_is_apart_from_a_normal_one() {
    let sandbox = Sandbox::new();
    let census = "census paintbucket --checkerboards 1x2 --journal j";
    let table = sandbox.run(&format!("{census} --misere"), "").ok();
    assert!(table.ends_with("1x1,white,white,,0\n1x2,white,black,,1\n"), "{table}");
    sandbox.run(census, "").fails(2, &["other settings"]);
    let table = pspace("census flag-coloring --checkerboards 1x2 --misere", "").ok();
    assert!(table.starts_with("instance,winner,") && table.contains("1x2,second,"), "{table}");
}

#[test]
fn play_goes_on_when_the_budget_ends_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("board", pspace("generate checkerboard 12x12", "").ok());
    let out =
        sandbox.run("play paintbucket board --side none --max-nodes 300 --threads 1", "").ok();
    let moves = Vec::from_iter(out.lines().filter(|line| line.contains(" plays ")));
    assert!(moves[0].ends_with("(unproved: the budget ran out)"), "{out}");
    assert!(!moves[moves.len() - 1].contains("unproved") && out.contains("Winner: "), "{out}");
}

#[test]
fn a_hint_says_when_the_position_is_lost() {
    let sandbox = Sandbox::new();
    let hint = |board| sandbox.write("board", board).run("play paintbucket board", "hint\n").ok();
    assert!(hint("BWB\nWBW\nBWB").contains("The position is lost"));
    assert!(!hint("BWB\nWBW").contains("lost"));
    let hint = |side| {
        sandbox
            .write("f", FORMULA)
            .run(&format!("play qbf f --as atropos --side {side}"), "hint\n")
            .ok()
    };
    assert!(hint("adversary").contains("The position is lost") && !hint("hero").contains("lost"));
}
