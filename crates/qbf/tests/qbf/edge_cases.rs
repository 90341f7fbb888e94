//! When the formula game is settled before its last move.

use qbf::{Lit, Qbf};
use solver_engine::Game;

#[test]
fn a_falsified_clause_or_no_open_one_settles_the_winner() {
    let formula = Qbf::builder().exists([1, 2]).clause([1]).build().unwrap();
    let after = |number| formula.apply(&formula.start(), Lit::new(number).unwrap()).settled();
    assert_eq!(formula.start().settled(), None);
    assert_eq!([after(1), after(-1)], [Some(Qbf::EXISTS), Some(Qbf::FORALL)]);
}
