use proptest::prelude::*;
use qbf::{Qbf, Var, arbitrary};
use solver_engine::Notation;

use crate::{assert_refused, search};

const CLEAN: &str = "p cnf 3 2\na 1 0\ne 2 3 0\n1 -2 0\n-1 2 3 0\n";

proptest! {
    #[test]
    fn the_round_trip_is_exact(formula in arbitrary::formula(0..=12, 0..=12)) {
        let reading = str::parse::<qbf::Reading>(&formula.to_string())?;
        prop_assert_eq!((reading.formula, reading.warnings), (formula, vec![]));
    }

    #[test]
    fn no_text_panics(text in "(p cnf 2 2\n)?([-0-3aec% \n]|99999999999|-2147483648){0,30}") {
        if let Ok(formula) = text.parse::<Qbf>() {
            prop_assert_eq!(formula.to_string().parse(), Ok(formula));
        }
    }
}

#[test]
fn the_start_is_written_as_stored_certificates_expect() {
    assert_eq!(CLEAN.parse::<Qbf>().unwrap().write_start(), CLEAN);
}

#[test]
fn files_as_people_save_them_read_alike() {
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace('\n', "\nc a comment (with brackets)\n"),
        CLEAN.replace("-1 2 3", "-1\n2\n3"),
        CLEAN.replace("0\n", "0 "),
        CLEAN.replace("0\n", "0 c why\n"),
        CLEAN.replace("e 2 3 0", "e 2 0\na 0\ne 3 0"),
        CLEAN.to_uppercase(),
        CLEAN.trim_end().into(),
        format!("\u{feff}csplit\n{CLEAN}"),
        format!("c caf\u{fffd}\n{CLEAN}"),
        format!("{CLEAN}%"),
        format!("{CLEAN}% 0\n\nc the end"),
        format!("{CLEAN}%\n0\n"),
    ];
    for text in variants {
        assert_eq!(
            str::parse::<qbf::Reading>(&text),
            str::parse::<qbf::Reading>(CLEAN),
            "{text:?}"
        );
    }
}

#[test]
fn counts_that_cannot_affect_the_answer_only_warn() {
    for header in ["p cnf 4000000000 0", "p cnf 1 1"] {
        let reading = str::parse::<qbf::Reading>(&CLEAN.replace("p cnf 3 2", header)).unwrap();
        assert_eq!(reading.formula, CLEAN.parse().unwrap());
        assert_eq!(reading.warnings.iter().map(|w| w.line()).collect::<Vec<_>>(), [Some(1); 2]);
    }
}

#[test]
fn a_huge_variable_number_costs_nothing() {
    let formula: Qbf = format!("p cnf 1 1\na 7 0\n7 -{} 0", Var::MAX).parse().unwrap();
    assert_eq!((formula.prefix().len(), formula.place(Var::MAX)), (2, Some(0)));
    assert!(search(&formula));
}

#[test]
fn odd_formulas_have_their_standard_meaning() {
    let truth = |body: &str| search(&format!("p cnf 0 0\n{body}").parse().unwrap());
    assert!(truth("") && truth("a 1 0"), "no clauses");
    assert!(!truth("0"), "an empty clause");
    assert!(truth("a 1 0\n1 -1 0"), "a tautology is not reduced");
    assert!(!truth("a 1 0\n1 2 0\n-1 -2 0"), "a free variable is outermost");
}

#[test]
fn faults_name_their_line() {
    assert_refused("p cnf 2 1\na 1 0\ne 2 1 0\n1 2 0", 3, "variable 1 is bound twice");
    assert_refused("p cnf 2 2\n1 2 0\n-1\n2\n", 3, "cut off");
    assert_refused("p cnf 2 1\n1 2147483648 0", 2, "out of range");
    assert_refused("p cnf 2 1\n-2147483648 0", 2, "out of range");
    assert_refused("p cnf 2 1\ne -1 0", 2, "out of range");
    assert_refused("p cnf 2 1\n1 0\na 2 0", 3, "after the first clause");
    assert_refused("p cnf 2 1\na 1\ne 2 0", 3, "line 2 has no closing 0");
    assert_refused("p cnf 2 1\n1,2,0", 2, "`1,2,0`");
    assert_refused(&CLEAN.repeat(2), 6, "second header");
    assert_refused(&format!("My formula\n{CLEAN}"), 1, "title");
    assert_refused("1 0 1 0\n0 1 0 0", 1, "another game");
    assert!(str::parse::<qbf::Reading>("").is_err());
}

#[test]
fn no_part_of_a_formula_is_dropped() {
    assert_refused("p cnf 1 2\ne 1 0\n1 0", 1, "cut off? If it is whole, write `p cnf 1 1`");
    assert_refused("p cnf 1 2\n1 0\n%\n0", 1, "cut off");
    assert_refused("p cnf 1 2\ne 1 0\n1 0\n% note\n-1 0", 4, "`note` follows");
    assert_refused("p cnf 1 1\n1 0\n%\n0\n-1 0", 3, "`-1` follows");
    assert_refused("p cnf 1 1\n1 0\n%\n0\n0", 3, "`0` follows");
    for cut in 0..CLEAN.trim_end().len() {
        assert!(CLEAN[..cut].parse::<Qbf>().is_err(), "{:?}", &CLEAN[..cut]);
    }
}

#[test]
fn a_damaged_character_is_refused_outside_comments() {
    assert_refused("p cnf 1 1\n1\u{fffd} 0", 2, "UTF-8");
    assert_refused("c pspace-name 1 \u{fffd}\np cnf 1 1\n1 0", 1, "UTF-8");
}

#[test]
fn serde_holds_a_formula_as_its_text_and_literals_as_numbers() {
    let (formula, var) = (CLEAN.parse::<Qbf>().unwrap(), Var::new(3).unwrap());
    let json = serde_json::json!([CLEAN, 3, -3]);
    assert_eq!(serde_json::to_value((&formula, var, !var)).unwrap(), json);
    assert_eq!((formula, var, !var), serde_json::from_value(json).unwrap());
    assert!(serde_json::from_str::<Var>("0").is_err());
}
