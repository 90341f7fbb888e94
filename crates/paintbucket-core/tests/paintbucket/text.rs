//! Files, as programs write them and as people type them.

use paintbucket_core::{Board, Colour, FlagColoring, Graph, Paintbucket, arbitrary};
use proptest::prelude::*;
use solver_engine::Notation;

/// Each pair is one graph as nauty's `copyg` writes it in the two formats.
#[test]
fn sparse6_gives_the_graph_that_graph6_does() {
    for (dense, sparse) in [
        (r"@", r":@"),
        (r"A_", r":An"),
        (r"BW", r":BoN"),
        (r"C]", r":CoKN"),
        (r"DQo", r":DgH_^"),
        (r"GCQf?{", r":GkH_gCjPU"),
        (r"HCQf?w]", r":HeAK@OAIXArGSv"),
        (r"Oh`HGcG@GC_H?G?C_@G?H", r":O`ESGccUXiTPXLtWqrR\m"),
        (r"PhCGGC@?G?_@?@??_?G?@??C", r":P_`abcdefghijklmn"),
    ] {
        let graph = Graph::from_graph6(dense).unwrap();
        for line in [sparse, &format!(">>sparse6<<{sparse}\r\n"), &format!(">>graph6<<{dense}")] {
            assert_eq!(Graph::from_graph6(line).as_ref(), Ok(&graph), "{line}");
        }
    }
}

#[test]
fn bad_sparse6_names_its_cause() {
    for (line, cause) in [
        (":", "cut short"),
        (":CwI~~", "cut short or damaged"),
        (":AF", "vertex `0` is joined to itself"),
        (":Cw", "disconnected"),
        (":~~~~~~~~", "too many vertices"),
        (";Cw", "not graph6 or sparse6"),
    ] {
        let error = Graph::from_graph6(line).unwrap_err();
        assert!(error.cause().contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_comment_may_touch_a_row_or_a_setting_but_not_split_a_name() {
    let read = str::parse::<Paintbucket>;
    assert_eq!(read("first: white#note\nBWB#note"), read("first: white\nBWB"));
    assert_eq!(read("black: a #x\nwhite: b# x\na b,#x"), read("black: a\nwhite: b\na b"));
    for (text, line) in [("black: a#1 c\nwhite: b\na b", 1), ("black: a\nwhite: b\na b##1", 3)] {
        let error = read(text).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains("ambiguous"), "{error}");
    }
}

#[test]
fn a_damaged_character_matters_only_outside_comments() {
    let read = str::parse::<Paintbucket>;
    assert_eq!(read("# caf\u{fffd}\nBW # \u{fffd}"), Ok(read("BW").unwrap()));
    for text in ["BW\nW\u{fffd}", "black: a\nwhite: \u{fffd}\na \u{fffd}", "BW\nfirst: \u{fffd}"] {
        let error = read(text).unwrap_err();
        assert!(error.line() == Some(2) && error.cause().contains("UTF-8"), "{error}");
    }
}

fn assert_moves_read_back(game: &impl Notation) {
    let mut position = game.start();
    while let moves @ [first, ..] = &game.legal_moves(&position)[..] {
        for &mv in moves {
            let word = game.write_move(&position, mv);
            assert!(word.split_whitespace().eq([&word[..]]), "{word:?}");
            assert_eq!(game.read_move(&position, &word), Ok(mv), "{word}");
        }
        position = game.apply(&position, *first);
    }
}

proptest! {
    #[test]
    fn every_move_reads_back_whatever_the_names(
        names in prop::collection::btree_set("([-!~+(){}\"'%=_01aAé]|black|first){1,3}", 2..8),
        grid in arbitrary::grid(1..=4, 1..=12),
    ) {
        let (mut builder, mut path) = (Graph::builder(), Vec::new());
        for name in &names {
            path.push(builder.add_vertex(name, Colour::black_if(path.len() % 3 == 0))?);
        }
        path.windows(2).try_for_each(|pair| builder.add_edge(pair[0], pair[1]))?;
        for game in [Paintbucket::new(builder.build()?), Paintbucket::new(grid)] {
            prop_assert_eq!(&game.to_string().parse::<Paintbucket>()?, &game);
            assert_moves_read_back(&game);
            assert_moves_read_back(&FlagColoring::from(game));
        }
    }
}

#[test]
fn serde_holds_a_game_as_its_text() {
    let game: Paintbucket = "first: white\nBW".parse().unwrap();
    let json = r#""first: white\nBW\n""#;
    assert_eq!(serde_json::to_string(&game).unwrap(), json);
    assert_eq!(serde_json::from_str::<Paintbucket>(json).unwrap(), game);
    assert_eq!(&serde_json::from_str::<Board>(json).unwrap(), game.board());
    assert!(serde_json::from_str::<FlagColoring>(r#""blak: a b""#).is_err());
}
