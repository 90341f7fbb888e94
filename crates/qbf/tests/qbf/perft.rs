//! The numbers of plays of each length.

use qbf::Qbf;
use solver_engine::{Game, perft};

/// Play goes on after a clause is falsified, and free and unused variables are set too.
#[test]
fn four_variables_are_set_in_every_way() {
    let formula = Qbf::builder().forall([1]).exists([2, 3]).clauses([[1], [4]]).build().unwrap();
    let counts = [0, 1, 2, 3, 4, 5].map(|depth| perft(&formula, &formula.start(), depth));
    assert_eq!(counts, [1, 2, 4, 8, 16, 0]);
}
