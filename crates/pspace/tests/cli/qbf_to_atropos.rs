//! `reduce qbf atropos`, and `--as atropos`.

use crate::support::{Sandbox, pspace};

/// ∀x1 ∃x2 (x1 ∨ x2)(¬x1 ∨ ¬x2), which is true.
const TRUE: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n";
/// The same clauses with the quantifiers exchanged.
const FALSE: &str = "p cnf 2 2\ne 2 0\na 1 0\n1 2 0\n-1 -2 0\n";

#[test]
fn the_board_has_the_formula_s_winner() {
    for (formula, winner) in [(TRUE, "hero"), (FALSE, "adversary")] {
        for (option, k) in [("", 2), ("--k 1", 1), ("--k 5", 5)] {
            let run = pspace(&format!("reduce qbf atropos - {option}"), formula);
            assert!(run.err.contains(&format!("Atropos-{k} on ")), "{}", run.err);
            let board = run.ok();
            assert!(board.starts_with(&format!("k: {k}\nlast: ")));
            assert_eq!(pspace("solve atropos - --json", board).json()["winner"], winner);
        }
    }
}

#[test]
fn a_reach_outside_the_theorem_is_refused() {
    pspace("reduce qbf atropos - --k inf", TRUE).fails(2, &["every finite reach", "k = inf"]);
    pspace("reduce qbf atropos - --k 0", TRUE).fails(2, &["--k", "positive integer"]);
    pspace("reduce qbf atropos - --k two", TRUE).fails(2, &["--k", "two"]);
}

#[test]
fn a_board_too_large_is_refused_with_its_size_and_no_file_is_left() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("reduce qbf atropos - --k 1000000 -o board.txt", TRUE);
    run.fails(2, &["rows", "000001 is past the limit of 30000"]);
    assert!(!sandbox.path("board.txt").exists());
}

#[test]
fn the_board_of_three_variables_has_a_certificate() {
    let formula = "p cnf 3 3\na 1 0\ne 2 3 0\n1 2 -3 0\n-1 2 3 0\n1 -2 3 0\n";
    let sandbox = Sandbox::new();
    sandbox.run("reduce qbf atropos - -o board.txt", formula).ok();
    sandbox.run("solve atropos board.txt --certificate proof.txt", "").ok();
    assert!(sandbox.run("verify atropos board.txt proof.txt", "").ok().contains("hero"));
}

#[test]
fn the_picture_is_labelled() {
    let sandbox = Sandbox::new();
    sandbox.run("render qbf - --as atropos -o proof.svg", TRUE).ok();
    assert!(sandbox.read("proof.svg").contains("check ¬x2"));
}

#[test]
fn a_whole_game_is_played_in_the_formula_s_words() {
    let sandbox = Sandbox::new();
    sandbox.write("true.qdimacs", TRUE);
    let game = sandbox.run("play qbf true.qdimacs --as atropos --side none", "").ok();
    for line in ["x1 is set to", "x2 is set to", "is challenged", "is true", "Winner: hero"] {
        assert!(game.contains(line), "{line} is missing from\n{game}");
    }
    let typed = sandbox.run("play qbf true.qdimacs --as atropos --side adversary", "-1\n").ok();
    assert!(typed.contains("x1 is set to false") && typed.contains("x2 is set to true"), "{typed}");
}

#[test]
fn play_opens_with_the_formula_and_leaves_out_the_red_sea() {
    let sandbox = Sandbox::new();
    let out = sandbox.write("f", TRUE).run("play qbf f --as atropos --side adversary", "").ok();
    assert!(out.starts_with("∀x1 ∃x2 (x1 ∨ x2) ∧ (¬x1 ∨ ¬x2)\n"), "{out}");
    assert!(out.contains("[R]") && out.matches('R').count() < 10, "{out}");
    assert!(out.contains(": x1 is set to true") && out.contains(": x1 is set to false"), "{out}");
}

#[test]
fn a_line_and_the_winning_moves_are_drawn() {
    let sandbox = Sandbox::new();
    let svg = |formula, option| {
        sandbox.run(&format!("render qbf - --as atropos -o a.svg {option}"), formula).ok();
        sandbox.read("a.svg")
    };
    let line = svg(TRUE, "--line");
    for caption in ["x1 is set to", "x2 is set to", "is challenged", "hero wins\n"] {
        assert!(line.contains(caption), "{caption}");
    }
    let has_marks = |formula| svg(formula, "--all-moves") != svg(formula, "");
    assert_eq!([TRUE, FALSE].map(has_marks), [true, false]);
    let poor = sandbox.run("render qbf - --as atropos -o a.svg --line --max-nodes 0", TRUE);
    assert_eq!(poor.status, 3);
}
