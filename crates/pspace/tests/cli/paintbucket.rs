use image::{DynamicImage, GrayImage, Luma, Rgba, RgbaImage};
use serde_json::json;

use crate::support::{Sandbox, pspace};

const SOLVE: &str = "solve paintbucket - --json --all-moves";

#[test]
fn a_generated_board_is_solved_for_either_first_player() {
    let board = pspace("generate checkerboard 3x4", "").ok();
    assert_eq!(board, "BWBW\nWBWB\nBWBW\n");
    for first in ["black", "WHITE"] {
        let answer = pspace(&format!("{SOLVE} --line --first {first}"), &board).json();
        assert_eq!(answer["winner"], first.to_lowercase());
        let winning = json!({ "move": answer["move"], "winner": answer["winner"] });
        assert!(answer["moves"].as_array().unwrap().contains(&winning));
        assert_eq!(answer["line"].as_array().unwrap().len() % 2, 1);
        assert!(answer["nodes"].as_u64().unwrap() > 0 && answer["seconds"].is_f64());
    }
}

#[test]
fn a_graph_is_answered_in_its_own_names() {
    let out = pspace("solve paintbucket -", "black: a b\nwhite: é\na é\nb é\n").ok();
    assert!(out.starts_with("Winner: black (black to move)\nWinning move: é\n"), "{out}");
}

#[test]
fn a_board_of_one_colour_is_over() {
    let answer = pspace(SOLVE, "WW\nWW").json();
    assert_eq!((&answer["winner"], &answer["move"]), (&json!("white"), &json!(null)));
}

#[test]
fn ordinary_files_read_like_clean_ones() {
    let clean = pspace(SOLVE, "first: white\nBWB\nWBW\n").json();
    let utf16: Vec<_> =
        "\u{feff}first: white\r\nBWB\r\nWBW".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        "\u{feff}FIRST: White\r\n\r\nbwb\r\nwbw".as_bytes(),
        b"# a title\rfirst:\twhite\rB\tW\tB\rW B W # remark\r",
        b"first: white;;;\n1;0;1;;\n0;1;0;;\n;;;;\n",
        b"\"first:\",\"white\"\n\"B\",\"W\",\"B\",\"\"\n\"W\",\"B\",\"W\",\"\"\n",
        &utf16,
    ] {
        assert_eq!(pspace(SOLVE, file).json()["moves"], clean["moves"]);
    }
}

#[test]
fn bad_files_name_the_line_and_the_cause() {
    for (file, line, cause) in [
        ("BWB\nWB\n", "line 2", "length is 2"),
        ("BW\nWR\n", "line 2", "`R`"),
        ("My board\nBW\n", "line 1", "title"),
        ("B,,W\nW,B,\n", "line 1", "empty cell"),
        ("B\t\tW\tB\nW\tB\t\tW\n", "line 1", "empty cell"),
        (",B,W\nB,W,\n", "line 2", "empty cell"),
        ("0,1\nB,W\n", "line 2", "mixes"),
        ("black: a\nwhite: b\na c\n", "line 3", "unknown vertex `c`"),
        ("black: a\nwhite: a\n", "line 2", "coloured twice"),
        ("black: a\nwhite: b\nwhite: c\na b\n", "line 3", "disconnected"),
        ("black: a\nwhite: b\na b a\n", "line 3", "two names"),
        ("black: a\na a\n", "line 2", "itself"),
        ("first: red\nBW\n", "line 1", "black or white"),
        ("first: black\nfirst: white\nBW\n", "line 2", "another value"),
        ("", "line 1", "empty"),
    ] {
        pspace(SOLVE, file).fails(2, &["standard input", line, cause]);
    }
    pspace(SOLVE, b"black: a\nwhite: \xe9\n").fails(2, &["line 2", "\u{fffd}"]);
    pspace("solve paintbucket missing.txt", "").fails(2, &["missing.txt"]);
}

#[test]
fn pictures_read_like_grids() {
    let clean = pspace(SOLVE, "WBW\nBWB").json();
    let is_black = |x: u32, y: u32| (x + y) % 2 == 1;
    let grey = GrayImage::from_fn(3, 2, |x, y| Luma([if is_black(x, y) { 140 } else { 200 }]));
    let on_nothing = RgbaImage::from_fn(3, 2, |x, y| {
        Rgba(if is_black(x, y) { [200, 0, 0, 255] } else { [x as u8, 0, 0, 0] })
    });
    let deep = DynamicImage::from(grey.clone()).into_rgb16();
    let sandbox = Sandbox::new();
    sandbox
        .write("plain.PBM", "P1\n# remark\n3 2\n0 1 0\n1 0 1\n")
        .write("raw.pbm", b"P4\n3 2\n\x40\xa0");
    for (name, picture) in
        [("grey.png", grey.into()), ("alpha.png", on_nothing.into()), ("deep.png", deep.into())]
    {
        DynamicImage::save(&picture, sandbox.path(name)).unwrap();
    }
    for name in ["plain.PBM", "raw.pbm", "grey.png", "alpha.png", "deep.png"] {
        let answer =
            sandbox.run(&format!("solve paintbucket {name} --json --all-moves"), "").json();
        assert_eq!(answer["moves"], clean["moves"], "{name}");
    }
}

#[test]
fn bad_pictures_are_refused() {
    let solve = "solve paintbucket - --format pbm";
    pspace(solve, "P2\n3 1\n9\n0 9 5\n").fails(2, &["pixel 0,2", "third colour"]);
    pspace(solve, "P4\n100000 100000\n").fails(2, &["too many pixels"]);
    pspace("generate checkerboard 1100x1100", "").fails(2, &["too many groups"]);
    let sandbox = Sandbox::new();
    let white_on_nothing = RgbaImage::from_fn(2, 1, |x, _| Rgba([255, 255, 255, 255 * x as u8]));
    white_on_nothing.save(sandbox.path("a.png")).unwrap();
    sandbox.run("solve paintbucket a.png", "").fails(2, &["equally dark"]);
}

#[test]
fn a_budget_that_runs_out_gives_no_winner() {
    let board = pspace("generate checkerboard 12x12", "").ok();
    pspace("solve paintbucket - --max-nodes 100", &board).fails(3, &["node budget"]);
    let run = pspace("solve paintbucket - --timeout 0.05 --json", &board);
    assert_eq!(run.status, 3);
    assert!(run.out.starts_with(r#"{"winner":null,"move":null"#), "{}", run.out);
}

#[test]
fn memory_is_anything_from_none_to_what_the_machine_has() {
    assert_eq!(
        pspace("solve paintbucket - --json --memory 0", "BWB\nWBW\nBWB").json()["winner"],
        "white"
    );
    pspace("solve paintbucket - --memory 999999999", "BW").fails(2, &["more than this machine's"]);
}

#[test]
fn a_file_of_one_graph_is_solved_and_one_of_many_is_not() {
    let sandbox = Sandbox::new();
    sandbox
        .write("one.g6", ">>graph6<<CF\r\n\r\n")
        .write("two.graph6", "CF\nA_\n")
        .write("no.s6", "");
    assert_eq!(
        sandbox.run("solve paintbucket one.g6 --json --first white", "").json()["winner"],
        "black"
    );
    sandbox.run("solve paintbucket two.graph6", "").fails(2, &["line 2", "pspace census"]);
    sandbox.run("solve flag-coloring no.s6", "").fails(2, &["no position"]);
    assert!(
        sandbox.run("census paintbucket two.graph6", "").ok().ends_with("\nA_,black,white,,1\n")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_that_the_system_denies_memory_ends_as_over_budget() {
    let script = "pspace generate checkerboard 1000x1000 -o b; ulimit -v 100000
        pspace solve paintbucket b --memory 0 --threads 1 --timeout 20";
    Sandbox::new().shell(script).fails(3, &["memory"]);
}
