//! Skolem and Herbrand functions in AIGER: whatever passes the check proves the true winner.

#![no_main]

use qbf::{Functions, Qbf};
use solver_engine::{Budget, Player};

const FORMULAS: [(&str, Player); 3] = [
    ("∀1 ∃2 (1 ∨ 2) ∧ (¬1 ∨ ¬2)", Qbf::EXISTS),
    ("∃2 ∀1 (1 ∨ 2) ∧ (¬1 ∨ ¬2)", Qbf::FORALL),
    ("∀1 ∃2 ∀3 (¬2 ∨ 1) ∧ (¬2 ∨ 3) ∧ (2 ∨ ¬1 ∨ ¬3)", Qbf::FORALL),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(functions) = Functions::read(bytes) else { return };
    assert_eq!(Functions::read(functions.to_ascii().as_bytes()).unwrap(), functions);
    assert_eq!(Functions::read(&functions.to_binary()).unwrap(), functions);
    for (text, winner) in FORMULAS {
        let proved = functions.check(&text.parse().unwrap(), &Budget::new());
        assert!(proved.is_err() || proved == Ok(winner));
    }
});
