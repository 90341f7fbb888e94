//! One module and one line give a new game and a new reduction every command.

mod toy;

use std::{ffi::OsString, fs};

use pspace::Catalog;

use crate::{commands, console::Console};

#[test]
fn a_new_game_and_a_new_reduction_have_every_command() {
    let catalog =
        Catalog::standard().with_game::<toy::Heap>().with_reduction::<toy::HeapToStripes>();

    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    // `@name` is a file in the folder.
    let run = |line: &str, typed: &str| {
        let words = ["pspace"].into_iter().chain(line.split(' ')).map(|word| {
            word.strip_prefix('@')
                .map_or(OsString::from(word), |name| folder.path().join(name).into())
        });
        let mut out = Vec::new();
        commands::run(
            &catalog,
            words,
            &mut Console { input: &mut typed.as_bytes(), out: &mut out },
        )
        .unwrap_or_else(|error| panic!("{line}: {error}"));
        String::from_utf8(out).unwrap()
    };
    let says = |line: &str, typed: &str, part: &str| {
        let out = run(line, typed);
        assert!(out.contains(part), "{line}: {out}");
    };

    run("generate heap 5 -o @five", "");
    run("generate heap 6 -o @six", "");
    assert_eq!(file("five"), "5\n");
    says("solve heap @five --certificate @proof --json", "", r#"{"winner":"first","move":"take2""#);
    says("solve heap @six --journal @journal", "", "Winner: second");
    says("verify heap @five @proof", "", "Verified. Winner: first");
    says("play heap @six", "take1\ntake2\n", "second plays take1\n\nmoves:\nWinner: second");
    run("render heap @five --all-moves -o @five.svg", "");
    assert!(file("five.svg").contains("5 left, take [2]"));
    run("census heap @five @six -o @table", "");
    assert!(
        file("table").contains("five,first,,0\n") && file("table").ends_with("six,second,,1\n")
    );

    run("reduce heap flag-coloring @five -o @stripes", "");
    assert_eq!(file("stripes"), "BWBWBW\n");
    run("render heap @five --as flag-coloring -o @reduced.svg", "");
    run("render flag-coloring @stripes -o @stripes.svg", "");
    assert_eq!(file("reduced.svg"), file("stripes.svg"));
    let story = "first plays 0,0: 1 taken\nsecond plays 0,2: 2 taken";
    says("play heap @six --as flag-coloring", "take1\n", story);
}
