use game_values::{Calculator, Dyadic, Error, Value};

use crate::value;

#[test]
fn each_spelling_reads_as_its_value() {
    for (text, usual) in [
        ("{|}", "0"),
        ("{ 0 | }", "1"),
        ("{1/2|1}", "3/4"),
        ("-6/8", "-3/4"),
        ("{0,*|0}", "^*"),
        ("↑ + ↑ + ∗", "^2*"),
        ("⇓∗2", "v2*2"),
        ("^^^", "^3"),
        ("-1^", "-1^"),
        ("-(1^)", "-1v"),
        ("2 − 1^", "1v"),
        ("- -*3", "*3"),
        ("*5 + *3 + 0*0", "*6"),
        ("+-1", "{1|-1}"),
        ("3±1", "{4|2}"),
        ("3 + -1", "2"),
        ("+-(*,^)", "{*,^|*,v}"),
        ("+-{2|1}", "{{2|1}|{-1|-2}}"),
        ("{3||2|1|||0}", "{{3|{2|1}}|0}"),
        ("1|0", "{1|0}"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("miny 1/2", "{{1/2|0}|0}"),
        ("\u{feff} a := 1|0;\r\n\tb:={a|-1}; {2|b}\r\n", "{2|{{1|0}|-1}}"),
    ] {
        assert_eq!(value(text).to_string(), usual, "{text}");
    }
}

#[test]
fn every_short_name_is_built_and_recognised() {
    for ups in -4..=4_i32 {
        for star in 0..5 {
            let arrow = if ups < 0 { 'v' } else { '^' };
            let game = value(&format!("-3/2{arrow}{}*{star}", ups.abs()));
            assert_eq!(game.as_number_up_star(), Some((Dyadic::new(-3, 2).unwrap(), ups, star)));
            assert_eq!(value(&game.braces(1 << 20).unwrap()), game);
        }
    }
}

#[test]
fn a_bad_text_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "expected a value, found the end"),
        ("{1}", "expected `|`"),
        ("{1|0", "expected `}`"),
        ("{1,|0}", "expected a value, found `|0}`"),
        ("1 2", "expected the end, found `2`"),
        ("0.5", "found `.5`"),
        ("^v", "found `v`"),
        ("x", "expected a value, found `x`"),
        ("{2|1|0}", "middle"),
        ("1/3", "power of two"),
        ("1/0", "power of two"),
        ("268435456", "2^28"),
        ("{268435455|}", "2^28"),
        ("{0|1/4294967296}", "2^32"),
        ("99999999999999999999", "too large"),
        ("*2048", "limit of 2047"),
        ("^100001", "limit of 100000"),
        (&"{".repeat(100_000), "limit of 500"),
        (&"-".repeat(100_000), "limit of 500"),
    ] {
        let error = text.parse::<Value>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(value("{1/4294967296|0}").temperature(), Err(Error::Number));
}

#[test]
fn braces_name_only_zero() {
    for (game, braces) in [("0", "0"), ("^*", "{0,{0|0}|0}"), ("-1", "{|0}"), ("1/2", "{0|{0|}}")] {
        assert_eq!(value(game).braces(braces.len()).as_deref(), Some(braces));
        assert_eq!(value(game).braces(braces.len() - 1), None);
    }
    assert_eq!(value("268435455").braces(1 << 20), None);
    assert_eq!(value(&value("^490").braces(1 << 20).unwrap()), value("^490"));
}

#[test]
fn a_huge_form_is_written_with_shared_subgames() {
    let (mut game, mut calculator) = (value("^"), Calculator::new());
    for step in 1..=20 {
        let hotter = (&game + &Dyadic::new(step, 1).unwrap().into()).unwrap();
        let colder = -&hotter;
        game = calculator.with_options(&[hotter], &[colder]).unwrap();
    }
    assert_eq!(game.braces(1 << 20), None);
    let text = game.to_string();
    assert!(text.starts_with("g1 := {") && text.len() <= Value::DEFAULT_LENGTH);
    assert_eq!(value(&text), game);
    assert_eq!(game.text(text.len() - 1), "{...}");
}
