//! Both text formats, typed moves and diagrams.

use std::error::Error;

use atropos::{Atropos, Board, BoardBuilder, Colour, Move, Node, Reach, Symmetry, arbitrary};
use proptest::prelude::*;
use solver_engine::{Game, Notation};

use crate::rules::sea;

const BOARD: &str = "     G\n    R G\n   G . B\n  R R . G\n G . . . B\nR R B R B B\n";
const REFEREE: &str = "[13][302][1103][30002][1212]LastPlay:(1,2,1,2)";

fn example() -> Result<Atropos, Box<dyn Error>> {
    let game = Atropos::new(Board::standard(3)?, Reach::ADJACENT);
    Ok(game.starting_at(&game.play(&game.start(), Move::new(Node::new(3, 1), Colour::Red))?)?)
}

#[test]
fn the_formats_are_fixed() -> Result<(), Box<dyn Error>> {
    let game = example()?;
    assert_eq!(game.to_string(), format!("k: 1\nlast: 3 1\n{BOARD}"));
    assert_eq!(game.write_start(), format!("atropos\nk: 1\nlast: 3 1\n{BOARD}"));
    assert_eq!(game.to_referee()?, REFEREE);
    assert_eq!(game.referee_move(Move::new(Node::new(4, 3), Colour::Green))?, "(3,1,3,1)");
    assert_eq!(Atropos::from_referee(REFEREE), REFEREE.parse());
    assert!(Atropos::from_referee(BOARD).is_err());
    assert_eq!(
        game.transformed(Symmetry::ALL[1]).to_referee(),
        Err(atropos::Error::RefereeCorners)
    );
    Ok(())
}

#[test]
fn files_as_people_save_them_read_alike() -> Result<(), Box<dyn Error>> {
    let clean = format!("last: 3 1\n{BOARD}");
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")),
        clean.to_lowercase().replace(' ', "\t"),
        clean.replace(' ', ";").replace('\n', ";;\n"),
        format!("# a title\n{}LAST: (3, 1) # after the board\nK: 1", BOARD.replace(' ', "")),
        format!("k: 1#caf\u{fffd}\nlast: 3 1#note\n{}", BOARD.replace('\n', "#note\n")),
        REFEREE.to_owned(),
        format!("\"{REFEREE}\"\n"),
        "k: 1\n[1 3]\r\n[3 0 2]\n[1 1 0 3]\n[3 0 0 0 2]\n[1 2 1 2]\nLast Play: (1, 2, 1, 2)\n"
            .to_owned(),
    ] {
        assert_eq!(text.parse::<Atropos>()?, example()?, "{text}");
    }
    Ok(())
}

#[test]
fn bad_input_gets_a_message_with_the_line_and_the_cause() {
    let board = |from, to| BOARD.replacen(from, to, 1);
    let before = |line| format!("{line}\n{BOARD}");
    let referee = |from, to| REFEREE.replacen(from, to, 1);
    for (text, message) in [
        (String::new(), "there is no board"),
        ("G\nRB".to_owned(), "at least 4 rows"),
        (board("G . B", "G B"), "line 3: the board is no triangle: row 2 has 2 nodes"),
        (board("G . B", "G x B"), "line 3: expected R, G, B or . for a node, found `x`"),
        (board("G . B", ". . B"), "line 3: node 2,0 is on the boundary"),
        (board("G . B", "B . B"), "line 3: boundary node 2,0 is blue"),
        (board("G", "R"), "line 6: the corners 0,0 and 5,0 are both red"),
        (board("G . B", "G B B"), "line 2: nodes 1,0, 1,1 and 2,1 form a rainbow"),
        (board("G . B", "G \u{fffd} B"), "save the file as UTF-8"),
        (format!("{REFEREE}{}{REFEREE}", ",".repeat(64)), "expected `null`"),
        (before("last: 2 1"), "line 1: the last move is on node 2,1, which is empty"),
        (before("last: 2 3"), "line 1: node 2,3 is not on the board"),
        (before("last: 2"), "line 1: expected a row and a column"),
        (before("k: 0"), "line 1: the reach k must be a positive integer"),
        (before("k: 1\nk: 2"), "line 2: line 1 gives this setting another value"),
        (before("My board"), "a title needs a #"),
        (before("first: adversary"), "the hero is always the player to move"),
        ("BWB\nWBW".to_owned(), "Paintbucket"),
        ("cells: a b".to_owned(), "avoider-enforcer"),
        ("p cnf 1 1\n1 0".to_owned(), "QBF"),
        (referee("[302]", "[32]"), "row 2 has 2 digits"),
        (referee("[302]", "[342]"), "found `4`"),
        (referee("(1,2,1,2)", "(2,2,1,2)"), "makes node 3,1 blue, but it is red"),
        (referee("(1,2,1,2)", "(1,2,1,3)"), "add up to 5"),
        (referee("(1,2,1,2)", "(1,1,1,3)"), "node 4,1, which is empty"),
        (referee("LastPlay:(1,2,1,2)", ""), "`LastPlay:` is missing"),
    ] {
        let error = text.parse::<Atropos>().expect_err(&text).to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_board_past_the_limits_is_refused_with_its_size() {
    let error = BoardBuilder::filled(4_000_000_000, Colour::Red).expect_err("too large");
    assert!(error.to_string().contains("too many rows: 4000000000 "));
    let error = Board::standard(20_000).expect_err("too large");
    assert!(error.to_string().contains("too many empty nodes: 200010000 "));
}

#[test]
fn moves_are_read_as_people_type_them() -> Result<(), Box<dyn Error>> {
    let game = example()?;
    let read = |text| game.read_move(&game.start(), text).ok();
    for text in ["4,2,G", " 4 2 green ", "(4, 2, g)", "(3,1,2,2)"] {
        assert_eq!(read(text), Some(Move::new(Node::new(4, 2), Colour::Green)), "{text}");
    }
    for text in ["4,3,G", "3,1,G", "4,2", "4,2,X", "g", ""] {
        assert_eq!(read(text), None, "{text}");
    }
    let forced = game.clone().with_last(Node::new(1, 0))?;
    assert_eq!(forced.read_move(&forced.start(), "red")?, Move::new(Node::new(2, 1), Colour::Red));
    Ok(())
}

#[test]
fn a_diagram_shows_colours_that_the_state_has_forgotten() -> Result<(), Box<dyn Error>> {
    let game = example()?;
    let position = game.play(&game.start(), Move::new(Node::new(2, 1), Colour::Green))?;
    let expected = "\
0,0            G
1,0          R   G
2,0        G  [G]  B
3,0      R   R   *   G
4,0    G   .   .   .   B
5,0  R   R   B   R   B   B
";
    assert_eq!(game.diagram(&position), expected);
    Ok(())
}

#[test]
fn a_large_board_is_written_compactly_and_shown_in_part() -> Result<(), Box<dyn Error>> {
    let game = Atropos::new(sea(300, [Node::new(200, 3)])?, Reach::new(2)?)
        .with_last(Node::new(198, 3))?;
    assert!(game.to_string().starts_with("k: 2\nlast: 198 3\nG\nRG\nR.B\n"));
    assert_eq!(game.to_string().parse::<Atropos>()?, game);
    for symmetry in Symmetry::ALL {
        let image = game.transformed(symmetry);
        let diagram = image.diagram(&image.start());
        assert!(diagram.len() < 4000 && diagram.contains("[R]") && diagram.contains('*'));
    }
    Ok(())
}

proptest! {
    #[test]
    fn both_formats_round_trip(game in arbitrary::game(1..=9, 30)) {
        prop_assert_eq!(&game.to_string().parse::<Atropos>()?, &game);
        if let Ok(text) = game.to_referee() {
            prop_assert_eq!(text.parse::<Atropos>()?.with_reach(game.reach()), game);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_read_as_a_legal_game(
        text in prop::sample::select(vec![format!("k: 2\nlast: 3 1\n{BOARD}"), REFEREE.to_owned()]),
        place: prop::sample::Index,
        cut in 0..3_usize,
        damage in "[\\[\\]0-9RGB.:,#é\n]{0,2}",
    ) {
        let (mut text, start) = (text.clone(), place.index(text.len() - 2));
        text.replace_range(start..start + cut, &damage);
        if let Ok(game) = text.parse::<Atropos>() {
            prop_assert_eq!(&game.board().to_builder().build()?, game.board());
        }
    }
}

proptest! {
    #[test]
    fn every_move_reads_back(game in arbitrary::game(1..=12, 12)) {
        let start = game.start();
        for mv in game.legal_moves(&start) {
            prop_assert_eq!(game.read_move(&start, &game.write_move(&start, mv)), Ok(mv));
            prop_assert_eq!(game.read_move(&start, &game.referee_move(mv)?), Ok(mv));
        }
    }
}

#[test]
fn serde_holds_a_game_as_its_text() -> Result<(), Box<dyn Error>> {
    let data = (example()?, Reach::UNLIMITED, Move::new(Node::new(2, 1), Colour::Red));
    let json = serde_json::to_value(&data)?;
    assert_eq!([&json[0], &json[1]], [&data.0.to_string(), "inf"]);
    assert_eq!(data, serde_json::from_value(json)?);
    assert!(serde_json::from_str::<Reach>(r#""0""#).is_err());
    Ok(())
}
