//! The commands that are written once for all games, tried on Paintbucket.

use std::process::Stdio;

use crate::support::{Sandbox, pspace};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("b.txt", "BWB\nWBW\n");
    sandbox
}

#[test]
fn a_certificate_is_bound_to_its_position_and_first_player() {
    let sandbox = sandbox();
    sandbox.run("solve paintbucket b.txt --certificate b.proof", "").ok();
    assert_eq!(
        sandbox.run("verify paintbucket b.txt b.proof", "").ok(),
        "Verified. Winner: black\nLemmas: contraction, leaves, relabelling, twins\n"
    );
    sandbox.run("solve paintbucket b.txt --certificate plain --rules-only", "").ok();
    assert_eq!(sandbox.run("verify paintbucket b.txt plain", "").ok(), "Verified. Winner: black\n");
    sandbox
        .run("verify paintbucket b.txt b.proof --first white", "")
        .fails(1, &["line 2", "another position"]);
    sandbox.run("verify paintbucket - b.proof", "BWB\nWBB").fails(1, &["another position"]);
    sandbox.run("verify paintbucket b.txt b.txt", "").fails(1, &["line 1", "pspace-certificate"]);
    let proof = sandbox.read("b.proof");
    sandbox
        .write("cut.proof", &proof[..proof.len() - 4])
        .run("verify paintbucket b.txt cut.proof", "")
        .fails(1, &["rejected"]);
}

#[test]
fn the_answer_outlives_an_extra_that_fails() {
    let sandbox = sandbox();
    let board = pspace("generate checkerboard 5x5", "").ok();
    let solve = "solve paintbucket - --certificate b.proof --rules-only --max-nodes 600";
    let run = sandbox.write("b.proof", "old").run(solve, &board);
    assert!(run.status == 3 && run.err.contains("certificate is not finished"), "{}", run.err);
    assert!(run.out.starts_with("Winner: black (black to move)\n"), "{}", run.out);
    let run = sandbox.run(&format!("{solve} --json"), &board);
    let answer: serde_json::Value = run.out.parse().unwrap();
    assert!(run.status == 3 && answer["winner"] == "black" && answer["error"].is_string());

    let formula = pspace("generate qbf 40 20 --seed 1", "").ok();
    let expected = pspace("solve qbf - --qdimacs", &formula).out;
    let run = sandbox.run("solve qbf - --qdimacs --certificate b.proof --max-nodes 50", formula);
    assert_eq!((run.status, run.out), (3, expected));
    assert_eq!(sandbox.read("b.proof"), "old");
}

#[test]
fn play_asks_again_gives_hints_and_takes_moves_back() {
    let out = sandbox()
        .run("play paintbucket b.txt --side both", "undo\n9,9\nmoves\nhint\n(0, 1)\nundo\n")
        .ok();
    for part in [
        "no move of yours",
        "`9,9` is not a legal move",
        "0,1  1,0  1,2",
        "Hint: ",
        "black plays 0,1",
        "left unfinished",
    ] {
        assert!(out.contains(part), "{part}: {out}");
    }
    assert_eq!(out.matches(" 0  B  w  B\n 1  w  B  w").count(), 2, "{out}");
}

#[test]
fn play_wins_a_whole_game_against_any_replies() {
    let every_pixel = "0,0\n0,1\n0,2\n1,0\n1,1\n1,2\n".repeat(3);
    for side in ["white", "none"] {
        let out =
            sandbox().run(&format!("play paintbucket b.txt --side {side}"), &every_pixel).ok();
        assert!(out.ends_with("Winner: black\n"), "{out}");
    }
}

#[test]
fn render_follows_the_extension() {
    let sandbox = sandbox();
    for options in ["a.svg --all-moves", "line.svg --line", "a.dot", "a.PNG"] {
        sandbox.run(&format!("render paintbucket b.txt -o {options}"), "").ok();
    }
    assert!(
        sandbox.read("a.svg").contains("<circle")
            && sandbox.read("line.svg").contains("black wins")
    );
    assert_eq!(sandbox.read("a.dot").matches(" -- ").count(), 7);
    let png = image::open(sandbox.path("a.PNG")).unwrap().into_luma8();
    assert!(png[(72, 72)].0[0] < 50 && png[(136, 72)].0[0] > 250);
    sandbox.run("render paintbucket b.txt -o a.pdf", "").fails(2, &[".svg"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("generate checkerboard 1000x1000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_closed_pipe_keeps_the_status_and_the_files() {
    let sandbox = sandbox();
    sandbox.write("true.cnf", "p cnf 1 1\n1 0\n");
    for (command, status) in [
        ("verify paintbucket b.txt b.txt --json", 1),
        ("solve qbf true.cnf --qdimacs", 10),
        ("solve paintbucket b.txt --json --max-nodes 0", 3),
        ("solve paintbucket b.txt --certificate b.proof", 0),
        ("census paintbucket --checkerboards 4x4 --picture p.svg", 0),
        ("play paintbucket b.txt", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(command).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{command}");
    }
    sandbox.run("census paintbucket --checkerboards 4x4 --picture whole.svg", "").ok();
    assert_eq!(sandbox.read("p.svg"), sandbox.read("whole.svg"));
    sandbox.run("verify paintbucket b.txt b.proof", "").ok();
}

#[test]
fn an_output_never_replaces_an_input() {
    let sandbox = sandbox();
    for command in [
        "solve paintbucket b.txt --certificate ./b.txt",
        "census paintbucket b.txt -o b.txt",
        "census paintbucket b.txt --journal j -o j",
    ] {
        sandbox.run(command, "").fails(2, &["named twice"]);
    }
    assert_eq!(sandbox.read("b.txt"), "BWB\nWBW\n");
}

#[test]
fn every_command_has_an_example_and_completions() {
    let completions = pspace("completions bash", "").ok();
    for command in [
        "solve",
        "reduce",
        "verify",
        "render",
        "play",
        "generate",
        "census",
        "record",
        "completions",
    ] {
        assert!(pspace(&format!("{command} --help"), "").ok().contains("Example"), "{command}");
        assert!(completions.contains(command));
    }
}

#[test]
fn a_file_of_another_game_says_so() {
    let files = [
        ("paintbucket", "BWB\nWBW\n"),
        ("paintbucket", "black: a\nwhite: b\na b\n"),
        ("avoider-enforcer", "cells: a b\na b\n"),
        ("qbf", "p cnf 1 1\ne 1 0\n1 0\n"),
        ("qbf", "#QCIR-G14\nexists(1)\noutput(1)\n"),
        ("atropos", "G\nRG\nG.B\nRRBB\n"),
    ];
    for (owner, file) in files {
        for game in ["paintbucket", "avoider-enforcer", "qbf", "atropos"]
            .into_iter()
            .filter(|&game| game != owner)
        {
            pspace(&format!("solve {game} -"), file).fails(2, &[&format!("it reads as {owner}")]);
        }
    }
}

/// Certificates that were stored with a release must verify in every later one.
#[test]
fn stored_files_still_open() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
    for (game, file, winner) in [
        ("paintbucket", "grid.txt", "white"),
        ("paintbucket", "graph.txt", "black"),
        ("flag-coloring", "flag.txt", "first"),
        ("avoider-enforcer", "sets.txt", "avoider"),
        ("qbf", "formula.qdimacs", "exists"),
        ("qbf", "circuit.qcir", "exists"),
        ("atropos", "atropos.txt", "hero"),
        ("atropos", "referee.txt", "hero"),
    ] {
        let sandbox = Sandbox::new();
        for name in [file.to_owned(), format!("{file}.proof")] {
            sandbox.write(&name, std::fs::read(format!("{folder}/{name}")).unwrap());
        }
        assert_eq!(
            sandbox.run(&format!("verify {game} {file} {file}.proof --json"), "").json()["winner"],
            winner
        );
    }
}

#[test]
fn a_position_is_not_written_under_the_name_of_another_format() {
    pspace("generate checkerboard 3x3 -o board.PBM", "").fails(2, &["as text", ".pbm"]);
    pspace("reduce qbf avoider-enforcer - -o game.hgr", "p cnf 1 1\n1 0\n").fails(2, &[".hgr"]);
}

#[test]
fn every_command_refuses_a_reach_outside_atropos() {
    pspace("verify paintbucket - proof --k 2", "BW").fails(2, &["--k applies only to atropos"]);
    pspace("render paintbucket - -o board.svg --k 2", "BW").fails(2, &["--k applies only"]);
}
