use serde_json::json;

use crate::support::{Sandbox, pspace};

#[test]
fn a_position_has_a_value_and_an_outcome() {
    for (board, value, canonical, outcome) in [
        ("BWB", "^", "{0|{0|0}}", "black"),
        ("first: white\nWBW", "v", "{{0|0}|0}", "white"),
        ("BW", "*", "{0|0}", "first"),
        ("BB", "0", "0", "second"),
    ] {
        let answer = pspace("value paintbucket - --json", board).json();
        let found = ["value", "canonical", "outcome"].map(|field| &answer[field]);
        assert_eq!(found, [value, canonical, outcome]);
    }
    let report = pspace("value paintbucket -", "BWB").ok();
    let expected = "Value: ^\nWinner: black, whoever starts\nWinning move for black: 0,1\n";
    assert!(report.starts_with(expected) && report.contains("Atomic weight: 1\n"), "{report}");
}

#[test]
fn a_sum_of_different_games_is_won_by_a_move_in_one_part() {
    let sandbox = Sandbox::new();
    sandbox.write("up", "BWB").write("down", "WBW").write("flag", "BRB\nGGB");
    let answer =
        sandbox.run("value paintbucket up down --and flag-coloring flag --json", "").json();
    assert_eq!([&answer["value"], &answer["outcome"]], ["*3", "first"]);
    assert_eq!(answer["parts"][2], json!({"game": "flag-coloring", "value": "*3"}));

    // Only a move to ∗ wins beside a Nim heap of one.
    let answer = sandbox.run("value flag-coloring flag --plus * --json", "").json();
    let mv = &answer["winning_moves"][0];
    let after =
        pspace::read("flag-coloring", "BRB\nGGB").unwrap().play(mv["move"].as_str().unwrap());
    assert_eq!(
        (&mv["part"], after.unwrap().value(&Default::default()).unwrap().value),
        (&json!(0), "*".into())
    );

    let report = sandbox.run("value paintbucket up --plus -1/2 --plus 2|-1", "").ok();
    assert!(report.contains("Value: {3/2^|-3/2^}\nWinner: the first player\n"), "{report}");
    assert!(report.contains("white: to -1 in part 2\n") && report.contains("Temperature: 3/2"));
    assert_eq!(pspace("value --plus 1 --json", "").json()["outcome"], "left");
}

#[test]
fn a_huge_form_is_capped() {
    let path = "BW".repeat(20);
    let answer = pspace("value paintbucket - --json", &path).json();
    assert_eq!((&answer["canonical"], &answer["subgames"]), (&json!(null), &json!(59)));
    assert!(answer["value"].as_str().unwrap().starts_with("g1 := "));
    assert_eq!(
        pspace("value paintbucket - --json --max-length 99", &path).json()["value"],
        "{...}"
    );
}

#[test]
fn what_has_no_value_is_refused() {
    pspace("value qbf -", "p cnf 1 1\n1 0").fails(2, &["values are only for paintbucket"]);
    pspace("value paintbucket - --misere", "BW").fails(2, &["normal play"]);
    pspace("value paintbucket - -", "BW").fails(2, &["only once"]);
    pspace("value paintbucket - --plus {1|", "BW").fails(2, &["--plus: expected `}`"]);
    pspace("census atropos --sizes 1 --values", "").fails(2, &["values are only for"]);
}

#[test]
fn budgets_and_memory_hold() {
    let board = pspace("generate checkerboard 9x9", "").ok();
    for (limit, cause) in
        [("--max-nodes 99", "node"), ("--timeout 0.02", "time"), ("--memory 1", "memory")]
    {
        pspace(&format!("value paintbucket - {limit}"), &board).fails(3, &[cause, "ran out"]);
    }
    let run = pspace("value flag-coloring - --max-nodes 99 --json", &board);
    let answer: serde_json::Value = run.out.parse().unwrap();
    assert!(run.status == 3 && answer["value"].is_null() && answer["error"].is_string());
}

#[test]
fn a_census_has_a_column_of_values_if_asked() {
    let sandbox = Sandbox::new();
    let command = "census paintbucket --checkerboards 1x4 --values --journal j --picture p.svg";
    let table = sandbox.run(command, "").ok();
    assert!(table.starts_with("instance,black_first,white_first,value,error,index\n"), "{table}");
    assert!(table.ends_with("1x3,black,black,^,,2\n1x4,black,white,\"{*,^|*,v}\",,3\n"), "{table}");
    assert_eq!(sandbox.run(command, "").ok(), table);
    sandbox.run("census paintbucket --checkerboards 1x4 --journal j", "").fails(2, &["j: "]);

    // It needs more than one thread's share of the memory.
    sandbox.write("b", pspace("generate checkerboard 5x6", "").ok());
    assert!(
        sandbox
            .run("census paintbucket b --values --threads 16 --memory 32", "")
            .ok()
            .ends_with(",*,,0\n")
    );
    assert!(
        sandbox.run("census paintbucket b --values --memory 2", "").err.contains("over budget: 1")
    );
}

#[test]
fn large_nimbers_have_winning_moves() {
    let report = pspace("value --plus *700 --plus *512", "").ok();
    assert!(report.contains("Value: *188") && report.contains("to *512 in part 0"), "{report}");
}
