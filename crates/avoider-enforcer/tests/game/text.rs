//! Files, as they are written and as people type them.

use avoider_enforcer::{AvoiderEnforcer, Error, arbitrary};
use proptest::prelude::*;
use solver_engine::{Game, Notation, text::ParseError};

use crate::E;

fn path() -> AvoiderEnforcer {
    AvoiderEnforcer::new(["a", "b", "c", "d"], [["a", "b"], ["b", "c"]]).unwrap()
}

#[track_caller]
fn assert_refused(result: Result<AvoiderEnforcer, ParseError>, line: Option<usize>, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.line() == line && error.cause().contains(cause), "{error}");
}

proptest! {
    #[test]
    fn a_game_survives_being_written(game in arbitrary::game(0..=9, 0..=9)) {
        prop_assert_eq!(game.to_string().parse(), Ok(game));
    }

    #[test]
    fn every_move_reads_back_whatever_the_names(
        names in prop::collection::btree_set("[-!~+({\"'%=_01aAéÉ]{1,2}", 1..12),
    ) {
        let game = AvoiderEnforcer::new(&names, [&names])?;
        let start = game.start();
        for cell in game.legal_moves(&start) {
            prop_assert_eq!(game.read_move(&start, &game.write_move(&start, cell)), Ok(cell));
        }
    }

    #[test]
    fn any_legal_name_survives_being_written(names in prop::collection::btree_set(
        prop::collection::vec(prop::sample::select(vec!["{", "}", "p", "é", "%", "cells"]), 1..3), 1..4,
    )) {
        let names: Vec<String> = names.iter().map(|parts| parts.concat()).collect();
        if let Ok(game) = AvoiderEnforcer::new(&names, [&names[..], &names[..1], &[]]) {
            prop_assert_eq!(game.to_string().parse(), Ok(game));
        }
    }
}

/// Certificates are bound to this text.
#[test]
fn the_start_is_written_the_same_for_ever() {
    let game =
        AvoiderEnforcer::numbered(3, [vec![3, 1, 3], vec![], vec![2]]).unwrap().with_first(E);
    assert_eq!(game.write_start(), "first: enforcer\ncells: 1 2 3\n1 3\n{}\n2\n");
}

#[test]
fn untidy_files_read_like_the_clean_one() {
    for text in [
        "\u{feff}# A path\r\nFirst: AVOIDER\r\n\r\nCELLS: a b c d\r\na b\r\nb c",
        "cells:,a,b,c,d\na,b,,\n,,,\nb;\tc;;\n",
        "b a a\nc b # sets may come first\ncells: a b\ncells: c d\n",
        "cells: a b c d# caf\u{fffd}\n{a b}#one\nb c #two",
        "cells: a b c d\n{a, b},\n{ b c }\n",
    ] {
        assert_eq!(text.parse(), Ok(path()), "{text}");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, line, cause) in [
        ("a b\nb c", None, "--format sets"),
        ("cells: a b\na c", Some(2), "`c` is not listed"),
        ("My game\ncells: a b", Some(1), "`My` is not listed"),
        ("cells: a x#1 y", Some(1), "`x#1` is ambiguous"),
        ("cells: a b\na#b", Some(2), "`a#b` is ambiguous"),
        ("cells: a\ncells: caf\u{fffd}", Some(2), "UTF-8"),
        ("cells: a b a", Some(1), "listed twice"),
        ("cells: a\nfirst: nobody", Some(2), "avoider or enforcer"),
        ("cells: a\nsets: a", Some(2), "not a setting"),
        ("cells: a b\n{a} {b}", Some(2), "one set on this line"),
        ("c comment\np cnf 1 1\n1 0", Some(2), "QBF"),
        ("black: a\nwhite: b\na b", Some(1), "Paintbucket"),
        ("k: 2\nG\nR G", Some(1), "Atropos"),
        ("p hs 2 1\n1 2", Some(1), "--format pace"),
    ] {
        assert_refused(text.parse(), line, cause);
    }
}

#[test]
fn a_list_of_sets_has_the_cells_that_occur() {
    let game = AvoiderEnforcer::from_sets("first: enforcer\n0 7\n{}\n7 x").unwrap();
    assert_eq!(game.to_string(), "first: enforcer\ncells: 0 7 x\n0 7\n{}\n7 x\n");
    assert_eq!(AvoiderEnforcer::from_sets(&path().to_string()), Ok(path()));
}

#[test]
fn hmetis_and_pace_are_told_apart_and_weights_are_skipped() {
    let expected = AvoiderEnforcer::numbered(4, [[1, 2], [2, 3]]).unwrap();
    for text in [
        "% caf\u{fffd}: sets, then cells\n2 4\n1 2\n2 3\n",
        "2 4 1\n4 1 2\n9 2 3\n",
        "2 4 10\r\n1 2\r\n2 3\r\n1\r\n4\r\n4\r\n7",
        "2 4 11\n4 1 2\n% between\n9 2 3\n1\n4\n4\n7\n",
        "c cells, then sets\np hs 4 2\n1 2\nc between\n2 3\n",
    ] {
        assert_eq!(AvoiderEnforcer::from_hgr(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn a_header_must_agree_with_the_body() {
    for (text, line, cause) in [
        ("3 4\n1 2\n2 3\n", Some(1), "promises 3 sets, but 2 follow"),
        ("1 4\n1 2\n2 3\n", Some(3), "only 1 sets"),
        ("1 2\n1 3\n", Some(2), "cells 1 to 2"),
        ("p hs 2 1\n1 2 0\n", Some(2), "cells 1 to 2"),
        ("1 2\n1 x\n", Some(2), "expected a number"),
        ("1 2 10\n1 2\n5\n", Some(1), "2 cell weights, but 1 follow"),
        ("2 2 1\n5 1 2\n5", Some(3), "a weight but no cells"),
        ("1 2\n1 2#3\n", Some(2), "`2#3`"),
        ("1 2\n1 \u{fffd}\n", Some(2), "UTF-8"),
        ("1 2 7\n1 2\n", Some(1), "hMETIS header"),
        ("p ds 2 1\n1 2\n", Some(1), "PACE header"),
        ("p cnf 2 1\n1 2 0\n", Some(1), "QBF"),
        ("1 4000000000\n1\n", Some(1), "too many cells"),
        ("p hs 1 4000000000\n1\n", Some(1), "too many sets"),
        ("", None, "hMETIS header"),
    ] {
        assert_refused(AvoiderEnforcer::from_hgr(text), line, cause);
    }
}

#[test]
fn constructors_check_names_and_members() {
    assert_eq!(AvoiderEnforcer::new(["a b"], [["a"]]), Err(Error::BadName("a b".into())));
    assert_eq!(AvoiderEnforcer::new(["a"], [["b"]]), Err(Error::UnknownCell("b".into())));
    assert_eq!(AvoiderEnforcer::numbered(2, [[0]]), Err(Error::UnknownCell("0".into())));
    assert_eq!(AvoiderEnforcer::from_indices(["a"], [[1]]), Err(Error::UnknownCell("1".into())));
}

#[test]
fn a_position_shows_what_is_left() {
    let game = path();
    let c = game.read_move(&game.start(), " C ").unwrap();
    let position = game.apply(&game.start(), c);
    assert_eq!(game.diagram(&position), "free cells: a b d\nleft to avoid: {b} {a b}\n");
    assert!(game.read_move(&position, "c").is_err());
}

#[test]
fn bare_sets_in_brackets_are_read_and_quoted_names_are_refused() {
    let clean = AvoiderEnforcer::from_sets("1 2\n2 3");
    for text in ["[1, 2]\n[2, 3]", "(1, 2),\n(2, 3),", "{1,2}\n2 3"] {
        assert_eq!(AvoiderEnforcer::from_sets(text), clean, "{text}");
    }
    for text in ["a b\n\"b\",c", "a b\n['b', 'c']", "a b\n[[1, 2], [2, 3]]", "a b\nc (d e)"] {
        assert_eq!(AvoiderEnforcer::from_sets(text).unwrap_err().line(), Some(2), "{text}");
    }
}

#[test]
fn bare_sets_are_refused_where_text_would_be_misread() {
    for (text, line, cause) in [
        ("", 1, "empty"),
        ("# nothing\nfirst: enforcer\n", 1, "empty"),
        ("Sets of a game\na b\nb c", 1, "title"),
        ("Game 1\n1 2\n2 3", 1, "title"),
        ("\nu,v\n1,2\n2,3", 2, "title"),
        ("My game\nsecond try\nx1 x2\n{}", 1, "title"),
        ("1 2\n% the rest\n2 3", 2, "comment"),
        ("a x#1 y", 1, "ambiguous"),
        ("a b\nb \u{fffd}", 2, "UTF-8"),
    ] {
        assert_refused(AvoiderEnforcer::from_sets(text), Some(line), cause);
    }
}

#[test]
fn bare_sets_that_only_resemble_a_title_are_read() {
    for text in
        ["1 2\n3 4", "a b\nc d", "ann bob\ncy di", "{ann bob}\n1 2", "1 2\nann 2", "a b\nann\n1"]
    {
        let sets = AvoiderEnforcer::from_sets(text).map(|game| game.sets().len());
        assert_eq!(sets, Ok(text.lines().count()), "{text}");
    }
}

#[test]
fn serde_holds_a_game_as_its_text() {
    let json = r#""first: avoider\ncells: a b c d\na b\nb c\n""#;
    assert_eq!(serde_json::to_string(&path()).unwrap(), json);
    assert_eq!(serde_json::from_str::<AvoiderEnforcer>(json).unwrap(), path());
    assert!(serde_json::from_str::<AvoiderEnforcer>(r#""cells: a a""#).is_err());
}
