//! A refactoring must leave these node counts alone. A change that is meant to alter a search
//! updates its count here.

use pspace_benches::signature;

#[test]
fn paintbucket_square() {
    assert_eq!(signature::paintbucket_square().unwrap(), 24_101);
}

#[test]
fn paintbucket_strip() {
    assert_eq!(signature::paintbucket_strip().unwrap(), 3_185);
}

#[test]
fn atropos() {
    assert_eq!(signature::atropos().unwrap(), 16_651);
}

#[test]
fn avoider_enforcer() {
    assert_eq!(signature::avoider_enforcer().unwrap(), 26);
}

#[test]
fn formula_game() {
    assert_eq!(signature::formula_game().unwrap(), 5_906);
}

#[test]
fn flag_coloring() {
    assert_eq!(signature::flag_coloring().unwrap(), 761);
}

#[test]
fn grundy() {
    assert_eq!(signature::grundy().unwrap(), 361);
}
