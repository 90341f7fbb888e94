//! Values from *Winning Ways*, the papers on each game, and the tests of CGSuite.

use game_values::{Calculator, Partisan, Value};

use crate::{
    domineering::Domineering,
    rulesets::{Clobber, KAYLES, NIM, ToadsAndFrogs},
    value,
};

fn of<G: Partisan>(game: &G, position: impl Into<G::Position>) -> Value {
    Calculator::new().value(game, &position.into()).unwrap()
}

#[test]
fn domineering() {
    for (rows, columns, expected) in [
        (1, 2, "-1"),
        (1, 4, "-2"),
        (2, 2, "{1|-1}"),
        (2, 3, "{2|-1/2}"),
        (3, 2, "{1/2|-2}"),
        (4, 4, "G := {{2|0},{2|{2|0}}|{2|0},{{2|0}|0}}; {0,G|0,-G}"),
        (4, 2, "{0|{0|-2}}"),
        (4, 5, "1"),
        (11, 2, "{1|{{1/2|-1}|{-3/2|-7/2}}}"),
        (2, 5, "1/2"),
        (2, 7, "{3/2|-1/2}"),
        (2, 9, "{{5/2|1/2}|{0|-3/2}}"),
        (2, 13, "0"),
        (3, 3, "{1|-1}"),
        (3, 4, "-3/2"),
        (5, 5, "0"),
    ] {
        let (game, board) = Domineering::new(rows, columns).unwrap();
        let found = of(&game, board);
        assert_eq!(found, value(expected), "{rows}x{columns}");
        assert!(found.to_string() == expected || expected.contains(":="), "{found}");
    }
}

#[test]
fn toads_and_frogs() {
    let rows = ["T.F", "TFT.", "T.TF", "TF.TF", "TFT.F", "T.TFF"];
    assert_eq!(
        rows.map(|row| of(&ToadsAndFrogs, row).to_string()),
        ["*", "1", "1/2", "0", "*", "^"]
    );
}

#[test]
fn clobber() {
    let boards = ["xox/ox.", "xoxo/oxox/xoxo", "xo", "xxo", "xxxo", "xoxoxo"];
    let values = boards.map(|board| of(&Clobber, board).to_string());
    assert_eq!(values, ["{^2*|*,v}", "0", "*", "^", "^2*", "0"]);
}

#[test]
fn kayles_and_nim() {
    let rows = (0..=15).chain([27]).map(|pins| of(&KAYLES, [pins]).as_nimber().unwrap());
    assert_eq!(Vec::from_iter(rows), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 8]);
    let heaps = [&[3, 5][..], &[1, 2, 3], &[3, 4, 5]];
    assert_eq!(heaps.map(|heaps| of(&NIM, heaps).to_string()), ["*6", "0", "*2"]);

    // From 72 pins on, the values have period 12.
    let mut calculator = Calculator::new();
    assert_eq!(calculator.value(&KAYLES, &vec![200]), Ok(of(&KAYLES, [80])));
    assert!(calculator.stats().nodes < 3 * 200 * 200, "{:?}", calculator.stats());
}

#[test]
fn atomic_weights() {
    let weight = |text| Calculator::new().atomic_weight(&value(text)).unwrap();
    for (game, expected) in [("^*6", "1"), ("v*", "-1"), ("{0|{0|v3}}", "0"), ("{^3|v2}", "{1|0}")]
    {
        assert_eq!(weight(game), Some(value(expected)), "{game}");
    }
    assert_eq!([weight("1"), weight("tiny 2")], [None, None]);
}

#[test]
fn temperatures_and_means() {
    for (game, temperature, mean) in [
        ("3", "-1", "3"),
        ("-5/8", "-1/8", "-5/8"),
        ("1^*", "0", "1"),
        ("{2|-1/2}", "5/4", "3/4"),
        ("{2|1||-1}", "5/4", "1/4"),
        ("{10|1||0}", "1", "1"),
        ("{{5/2|1/2}|{0|-3/2}}", "9/8", "3/8"),
    ] {
        let found = [value(game).temperature(), value(game).mean()];
        assert_eq!(found.map(|number| number.unwrap().to_string()), [temperature, mean], "{game}");
    }
}
