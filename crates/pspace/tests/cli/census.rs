//! `pspace census`.

use std::{fs, process::Stdio};

use crate::support::{Sandbox, pspace};

#[test]
fn checkerboards_have_their_known_outcomes_and_a_picture() {
    let sandbox = Sandbox::new();
    let table = sandbox.run("census paintbucket --checkerboards 5x3 --picture o.svg", "").ok();
    assert!(table.starts_with("instance,black_first,white_first,error,index\n1x1,"));
    assert_eq!(table.lines().count(), 1 + 5 + 4 + 3);
    for row in ["2x2,white,black", "2x3,black,white", "3x3,white,black", "3x5,black,black"] {
        assert!(table.contains(row), "{table}");
    }
    let picture = sandbox.read("o.svg");
    assert!(picture.contains("the second player wins") && !picture.contains("not solved"));
    let table = pspace("census paintbucket --checkerboards 2x2 --first WHITE", "").ok();
    assert!(table.starts_with("instance,white_first,") && table.contains("2x2,black,"));
}

#[test]
fn a_graph6_stream_goes_on_past_bad_lines() {
    let input = ">>graph6<<A_\r\nBw\r\nB_\r\n=1+1\r\nCF";
    let run = pspace("census paintbucket - --graph6", input);
    assert!(run.err.contains("3 of 5"), "{}", run.err);
    let table = run.ok();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert_eq!((rows[0], rows[4]), ("A_,black,white,,0", "CF,black,black,,4"));
    assert!(rows[1].contains("not bipartite") && rows[2].contains("disconnected"));
    assert!(rows[3].starts_with("'=1+1,,,"));

    let utf16 = "\u{feff}".encode_utf16().chain(input.encode_utf16()).flat_map(u16::to_le_bytes);
    let sandbox = Sandbox::new();
    sandbox.write("graphs.G6", Vec::from_iter(utf16));
    assert_eq!(sandbox.run("census paintbucket graphs.G6", "").ok(), table);
}

#[test]
fn every_grid_or_a_seeded_sample() {
    let table = pspace("census paintbucket --grids 2x2", "").ok();
    assert_eq!(table.lines().count(), 17);
    assert!(table.contains("\nBB/BB,black,black,,0\n") && table.contains("\nBW/WB,white,black,"));
    let sample =
        |seed| pspace(&format!("census paintbucket --grids 4x5 --random 9 --seed {seed}"), "").ok();
    assert_eq!((sample(1).lines().count(), sample(1)), (10, sample(1)));
    assert_ne!(sample(1), sample(2));
}

#[test]
fn a_folder_gives_json_lines_in_the_order_of_its_names() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("in")).unwrap();
    sandbox.write("in/b", "BW\nWB").write("in/a", "BX").write("in/.hidden", "");
    let command = "census paintbucket in -o out.jsonl --stats --journal in/journal";
    assert_eq!(sandbox.run(command, "").ok(), "");
    let text = sandbox.read("out.jsonl");
    let rows: Vec<serde_json::Value> = text.lines().map(|row| row.parse().unwrap()).collect();
    assert!(rows[0]["error"].as_str().unwrap().contains("line 1"));
    assert!(rows.len() == 2 && rows[1]["black_first"] == "white" && rows[1]["nodes"].is_u64());

    sandbox.run(command, "").ok();
    sandbox.write("in/b", "BW\nWW").run(command, "").fails(2, &["journal", "b` has changed"]);
    assert_eq!(sandbox.read("out.jsonl"), text);
}

#[test]
fn atropos_by_size_and_reach() {
    let sandbox = Sandbox::new();
    let table = sandbox.run("census atropos --sizes 3-5 --k 1,inf --picture o.svg", "").ok();
    assert!(table.starts_with("instance,winner,error,index\nn=3 k=1,hero,,0\nn=3 k=inf,hero,,1\n"));
    assert!(table.ends_with("n=5 k=1,adversary,,4\nn=5 k=inf,adversary,,5\n"));
    assert!(sandbox.read("o.svg").contains("inf"));
    pspace("census atropos --sizes 3 --k 1,0", "").fails(2, &["--k"]);
    pspace("census atropos --checkerboards 3", "").fails(2, &["only to paintbucket"]);
}

#[test]
fn formulas_and_a_file_of_another_game() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a", "p cnf 1 1\ne 1 0\n1 0")
        .write("b", "p cnf 1 1\na 1 0\n1 0")
        .write("c", "BW");
    let table = sandbox.run("census qbf a b c", "").ok();
    assert!(table.contains("\na,exists,,0\nb,forall,,1\nc,,"), "{table}");
}

#[test]
fn an_instance_over_budget_gets_a_row() {
    let run = pspace("census paintbucket --checkerboards 8x8 --max-nodes 100", "");
    assert!(run.err.contains("over budget"));
    assert!(run.ok().ends_with("8x8,,,the node budget ran out,35\n"));
}

#[test]
fn misuse_is_explained() {
    for (arguments, cause) in [
        ("paintbucket", "--checkerboards"),
        ("paintbucket -", "--graph6"),
        ("paintbucket nowhere", "nowhere"),
        ("paintbucket --grids 9x9", "--random"),
        ("paintbucket --checkerboards 0x3", "empty"),
        ("paintbucket --sizes 1-3", "only to atropos"),
        ("paintbucket --grids 2x2 --first red", "black or white"),
        ("paintbucket --grids 2x2 --shard 0/2", "no shard"),
        ("paintbucket --grids 2x2 --picture o.svg", "needs --checkerboards"),
    ] {
        pspace(&format!("census {arguments}"), "").fails(2, &[cause]);
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_census_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("census paintbucket --grids 6x8");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
