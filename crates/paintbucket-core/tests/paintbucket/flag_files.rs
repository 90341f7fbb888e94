//! Flag Coloring's text formats.

use paintbucket_core::{Error, FlagColoring, arbitrary};
use proptest::prelude::*;
use solver_engine::{Game, Notation, picture::Draw};

fn written(text: &str) -> String {
    text.parse::<FlagColoring>().unwrap_or_else(|error| panic!("{text:?}: {error}")).to_string()
}

#[test]
fn grids_read_as_people_save_them() {
    for text in [
        "RGB\nGGY",
        "rgb\nggy",
        "rGb\nGgY",
        "r,g,b\nG,G,Y",
        "\u{feff}# A flag\r\n\r\nR,G,B,\r\n\"G\",\"G\",\"Y\",\r\n",
        "first: white\nR\tG\tB\nG G Y # last",
    ] {
        assert_eq!(written(text), "RGB\nGGY\n");
    }
    assert_eq!(written("012\n220"), "012\n220\n");
    assert_eq!(written("10\n0 1"), "BW\nWB\n");
    assert_eq!(written("Bw Wb"), "BWWB\n");
}

#[test]
fn graphs_have_any_colours_and_parts() {
    let text = "Red: a\nGRAY: b\ngrey: c\nC12: d\nx: e\nblue:\nb a\nd,c";
    assert_eq!(written(text), "red: a\ngrey: b c\nc12: d\nx: e\na b\nc d\n");
    let two_edges = FlagColoring::from_graph6("C`").unwrap();
    assert_eq!(two_edges.to_string(), "black: 0\nwhite: 1\nblack: 2\nwhite: 3\n0 1\n2 3\n");
}

#[test]
fn a_row_like_a_title_reads_back() {
    let text = "rows: 2\nITALY\nGGWRR\n";
    assert_eq!(written(text), text);
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, message) in [
        ("Chad\nBYRR\nBYRR", "line 1: `Chad` may be a title"),
        ("ITALY\nGGWRR\nGGWRR", "line 1: `ITALY` may be a title"),
        ("A,B,C,D,E\nR,R,W,W,B", "line 1: `A,B,C,D,E` may be a title"),
        ("rows: 2\nITALY\nGGWRR\nGGWRR", "line 1: the grid has 3 rows"),
        ("rows: 1\nred: a", "line 1: a graph has no rows"),
        ("My flag\nBBWWRR", "line 1: `My` may be one word"),
        ("red,tan\ntan,red", "line 1: `red` may be one word"),
        ("blue\ngold", "line 1: `blue` may be one word"),
        ("RGB\nRG", "line 2: this row's length is 2"),
        ("RGB\nR0B", "line 2: the grid mixes letters and digits"),
        ("R.B", "line 1: `.` in `R.B` is not a colour"),
        ("R,,B\nR,G,B", "line 1: this row has an empty cell"),
        ("black: a\nblak: b\na b", "line 2: `blak` is no colour"),
        ("title: Chad\nBYR", "line 1: `title` is no colour"),
        ("red: a\nblue: a", "line 2: vertex `a` is coloured twice"),
        ("red: a\na b", "line 2: unknown vertex `b`"),
        ("red:", "line 1: the board is empty"),
        ("# nothing", "line 1: the file is empty"),
    ] {
        let error = text.parse::<FlagColoring>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn the_constructors_check_what_they_are_given() {
    assert_eq!(FlagColoring::from_fn(1, 1, |_, _| 'é'), Err(Error::BadColour("é".into())));
    assert_eq!(FlagColoring::from_fn(0, 1, |_, _| 'R'), Err(Error::Empty));
    assert!(matches!(FlagColoring::from_fn(1 << 20, 1 << 20, |_, _| 'R'), Err(Error::TooLarge(_))));
    let graph = |colour, edge| FlagColoring::from_edges([("a", colour)], [edge]).unwrap_err();
    assert_eq!(graph("first", [0, 0]), Error::BadColour("first".into()));
    assert_eq!(graph("red", [0, 1]), Error::UnknownVertex(1));
    assert_eq!(graph("red", [0, 0]), Error::Loop("a".into()));
}

#[test]
fn each_colour_is_drawn_and_named() {
    let game: FlagColoring = "red: a\nc1: b\nc2: c d\na b".parse().unwrap();
    let svg = game.draw(&game.start(), &[]).unwrap().to_svg();
    assert!(["#d52b1e", "#008a3e", "#0039a6", "c2"].iter().all(|part| svg.contains(part)), "{svg}");
    assert!(game.to_dot(&game.start(), &[]).unwrap().contains(r#"label="a\nred""#));
    assert_eq!(game.diagram(&game.start()), "red a: b\nc1 b: a\nc2 c\nc2 d\n");
}

proptest! {
    #[test]
    fn boards_and_moves_read_back(game in arbitrary::flag_coloring(1..=12, 20)) {
        prop_assert_eq!(&game.to_string().parse::<FlagColoring>()?, &game);
        prop_assert!(!game.draw(&game.start(), &[])?.to_svg().contains("NaN"));
        let mut position = game.start();
        while let moves @ [first, ..] = &game.legal_moves(&position)[..] {
            for &mv in moves {
                prop_assert_eq!(game.read_move(&position, &game.write_move(&position, mv)), Ok(mv));
            }
            position = game.apply(&position, *first);
        }
    }

    #[test]
    fn two_colours_are_written_and_drawn_as_in_paintbucket(paintbucket in arbitrary::game(1..=9)) {
        let game: FlagColoring = paintbucket.to_string().parse()?;
        prop_assert_eq!(&game, &FlagColoring::from(paintbucket.clone()));
        prop_assert_eq!(game.write_start(), paintbucket.board().to_string());
        let (start, theirs) = (game.start(), paintbucket.start());
        prop_assert_eq!(game.diagram(&start), paintbucket.diagram(&theirs));
        prop_assert_eq!(game.draw(&start, &[])?.to_svg(), paintbucket.draw(&theirs, &[])?.to_svg());
    }
}
