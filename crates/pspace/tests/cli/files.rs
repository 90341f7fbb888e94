//! Inputs are read whole, and outputs destroy nothing.

use std::{collections::BTreeMap, fs, io::Write, os::unix::fs::PermissionsExt, path::Path};

use crate::support::Sandbox;

const BOARD: &str = "BWB\nWBW\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let links =
        "mkdir boards graphs sub; touch b; ln b hard; ln -s new dangling; ln -s boards link";
    sandbox.shell(links).ok();
    sandbox.write("b", BOARD).write("boards/b.txt", BOARD).write("graphs/g.g6", "CF\nA_\n");
    sandbox.write("f", "p cnf 1 1\n1 0\n").write("old", "old");
    sandbox.shell("pspace census paintbucket b --journal j").ok();
    sandbox
}

/// Every file below `folder`, hidden ones included.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(contents(&path));
        } else {
            files.insert(path.display().to_string(), fs::read(&path).unwrap_or_default());
        }
    }
    files
}

#[test]
fn a_refused_command_changes_nothing() {
    let sandbox = sandbox();
    sandbox.shell("pspace generate checkerboard 30x30 -o hopeless").ok();
    let before = contents(&sandbox.path(""));
    for (command, cause) in [
        ("census paintbucket boards -o boards/b.txt", "input folder"),
        ("census paintbucket boards -o link/new.csv", "input folder"),
        ("census paintbucket graphs --graph6 >> graphs/g.g6", "input folder"),
        ("census paintbucket - --graph6 -o graphs/g.g6 < graphs/g.g6", "named twice"),
        ("solve paintbucket - --certificate b < b", "named twice"),
        ("solve paintbucket /dev/stdin --certificate b < b", "named twice"),
        ("solve paintbucket b --certificate hard", "named twice"),
        ("solve paintbucket b --certificate old >> old", "named twice"),
        ("solve paintbucket b --journal hard", "named twice"),
        ("solve paintbucket b >> hard", "named twice"),
        ("verify paintbucket b old >> old", "named twice"),
        ("play paintbucket b >> b", "named twice"),
        ("reduce qbf atropos f -o /dev/fd/3 3>> f", "named twice"),
        ("census paintbucket b --journal new -o sub/../new", "named twice"),
        ("census paintbucket b --journal new -o dangling", "named twice"),
        ("census paintbucket b --journal j >> j", "named twice"),
        ("census paintbucket --checkerboards 2 -o p.svg --picture ./p.svg", "named twice"),
        ("record j j", "named twice"),
        ("record j < j", "named twice"),
        ("solve paintbucket hopeless --certificate nowhere/proof", "cannot write nowhere/proof"),
        ("solve paintbucket hopeless --certificate sub", "cannot write sub"),
        ("solve paintbucket hopeless --certificate new/", "cannot write new/"),
        ("solve paintbucket hopeless --certificate proof.gz", "not compressed"),
        ("render paintbucket hopeless --line -o nowhere/p.svg", "cannot write"),
        ("census paintbucket hopeless --journal new -o nowhere/t.csv", "cannot write"),
        ("census paintbucket --checkerboards 30 --picture nowhere/p.svg", "cannot write"),
        ("census paintbucket f --journal j -o old", "another input"),
        ("census paintbucket f --journal j -o new", "another input"),
        ("generate checkerboard 3 -o b.txt.xz", "not compressed"),
        ("generate checkerboard 3 -o b.g6", "as text"),
    ] {
        sandbox.shell(&format!("pspace {command}")).fails(2, &[cause]);
        assert!(contents(&sandbox.path("")) == before, "{command}");
    }
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let sandbox = Sandbox::new();
    let script = "pspace generate qbf 56 112 | pspace reduce qbf paintbucket - -o g";
    sandbox.shell(script).fails(2, &["256 MiB"]);
    assert!(contents(&sandbox.path("")).is_empty());
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let sandbox = sandbox();
    for command in ["generate checkerboard 1", "census paintbucket b"] {
        let expected = sandbox.run(command, "").ok();
        sandbox.shell(&format!("chmod 640 old; ln -sf old to; pspace {command} -o to")).ok();
        assert_eq!(fs::metadata(sandbox.path("old")).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(sandbox.read("old"), expected);
    }
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let sandbox = sandbox();
    let script = "one() { pspace generate checkerboard 1 -o $1; }
        one /dev/stdout >> old; one /dev/stderr 2>> old; one /dev/fd/3 3>> old; one /dev/null
        { echo a; one /dev/stdout; echo z; } > new";
    sandbox.shell(script).ok();
    assert_eq!((&*sandbox.read("old"), &*sandbox.read("new")), ("oldB\nB\nB\n", "a\nB\nz\n"));
}

#[test]
fn a_signal_during_a_write_leaves_no_temporary_file() {
    let sandbox = Sandbox::new();
    // The system sends a fatal signal once the file passes the limit.
    let script = "ulimit -c 0 -f 1; pspace generate checkerboard 100x100 -o b; exit";
    assert_ne!(sandbox.shell(script).status, 0);
    assert!(contents(&sandbox.path("")).is_empty());
}

#[test]
fn journals_in_an_input_folder_are_no_instances() {
    let sandbox = sandbox();
    let expected = sandbox.run("census paintbucket boards", "").ok();
    for journal in ["--journal boards/a", "--journal boards/a2", "--journal boards/a", ""] {
        assert_eq!(sandbox.run(&format!("census paintbucket boards {journal}"), "").ok(), expected);
    }
}

#[test]
fn a_pipe_is_read_once() {
    let script = "for run in 1 2; do pspace census paintbucket <(cat b) --journal new; done";
    assert_eq!(sandbox().shell(script).ok().matches(",black,white,,0\n").count(), 2);
}

#[test]
fn a_journal_with_a_graph6_header_in_a_name_still_opens() {
    let sandbox = sandbox();
    let census = "census paintbucket - --graph6 --journal new";
    sandbox.run(census, ">>graph6<<A_\n").ok();
    sandbox.write("new", sandbox.read("new").replace("\"A_\"", "\">>graph6<<A_\""));
    let table = sandbox.run(census, ">>graph6<<A_\nCF\n").ok();
    assert!(table.ends_with("A_,black,white,,0\nCF,black,black,,1\n"), "{table}");
}

fn pack(extension: &str, text: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    match extension {
        "gz" => flate2::write::GzEncoder::new(&mut packed, Default::default()).write_all(text),
        "bz2" => bzip2::write::BzEncoder::new(&mut packed, Default::default()).write_all(text),
        _ => lzma_rust2::XzWriter::new(&mut packed, Default::default())
            .and_then(|mut writer| writer.write_all(text).and_then(|()| writer.finish().map(drop))),
    }
    .unwrap();
    packed
}

#[test]
fn compressed_files_are_read_whole_or_refused() {
    let sandbox = sandbox();
    let proof = sandbox.shell("pspace solve paintbucket b --certificate p > /dev/null; cat p").ok();
    let result = sandbox.run("census paintbucket b --task 1/1", "").ok();
    for z in ["gz", "XZ", "bz2"] {
        let write = |name: &str, members: &[&str]| {
            let bytes = Vec::from_iter(members.iter().flat_map(|text| pack(z, text.as_bytes())));
            sandbox.write(&format!("{name}.{z}"), &bytes);
            bytes
        };
        let run = |command: &str| sandbox.run(&command.replace('Z', z), "");
        write("b.pbm", &["P1 3 2 101", "010"]);
        write("p", &[&proof]);
        write("r", &[&result]);
        assert!(
            run("verify paintbucket b.pbm.Z p.Z").ok().starts_with("Verified. Winner: black\n")
        );
        run("record j r.Z").ok();
        let graphs = write("g.g6", &["CF\n", "A_\n"]);
        assert!(run("census paintbucket g.g6.Z").ok().ends_with("\nA_,black,white,,1\n"));

        let (board, first) = (write("cut", &["BWB\n", "WBW\n"]), pack(z, b"BWB\n").len());
        for length in (0..board.len()).filter(|&n| n % 7 == 0 || n.abs_diff(first) == 1) {
            sandbox.write(&format!("cut.{z}"), &board[..length]);
            if length != first {
                run("solve paintbucket cut.Z").fails(2, &["cannot unpack"]);
            }
        }
        for length in [0, 20, graphs.len() - 1] {
            sandbox.write(&format!("g.g6.{z}"), &graphs[..length]);
            run("census paintbucket g.g6.Z -o old").fails(2, &["cannot unpack"]);
        }
    }
    assert_eq!(sandbox.read("old"), "old");
    sandbox.write("large.gz", pack("gz", &vec![b' '; 1 << 20]).repeat(257));
    sandbox.run("solve paintbucket large.gz", "").fails(2, &["limit of 256 MiB"]);
}

#[test]
fn a_latin_1_byte_in_a_comment_is_harmless() {
    let sandbox = Sandbox::new();
    sandbox.write("f", b"c caf\xe9\np cnf 1 1\n1 0\n").write("a.hgr", b"% caf\xe9\n1 2\n1 2\n");
    assert_eq!(sandbox.run("solve qbf f --json", "").json()["winner"], "exists");
    assert_eq!(sandbox.run("solve avoider-enforcer a.hgr --json", "").json()["winner"], "avoider");
}
