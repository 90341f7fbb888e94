//! A certificate with pieces replaced is accepted only for the true outcome, whatever it claims.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use solver_engine::{Guided, Notation, Oracle, Solver, Table, certificate::Claim, verify};

fn check<G: Guided + Notation>(game: &G, bytes: &mut Unstructured<'_>) -> Result<()> {
    let mut solver = Solver::new(game).table(&Table::with_entries(256).unwrap());
    let make =
        if bytes.arbitrary()? { Solver::certificate_from_rules } else { Solver::certificate };
    let mut text = make(&mut solver).unwrap().to_string();
    let truth = Oracle::new(game).outcome(&game.start()).unwrap();
    assert_eq!(verify(game, &text), Ok(truth));

    let lie = truth.reversed();
    if bytes.arbitrary()? {
        let heading = |outcome| {
            format!(
                "{}strategy {}",
                Claim::Outcome(outcome).header(game),
                game.outcome_name(outcome)
            )
        };
        text = text.replace(&heading(truth), &heading(lie));
    }
    if bytes.ratio(1, 8)? {
        text = text.replace("certificate 2", "certificate 1").replace(" rules\n", " 3\n");
    }
    for _ in 0..bytes.int_in_range(1..=3)? {
        let start = text.floor_char_boundary(bytes.int_in_range(0..=text.len())?);
        let end = text.floor_char_boundary(start + bytes.int_in_range(0..=12)?);
        text.replace_range(start..end, bytes.arbitrary()?);
    }
    assert_ne!(verify(game, &text), Ok(lie));
    Ok(())
}

fn check_any_game(bytes: &mut Unstructured<'_>) -> Result<()> {
    match bytes.int_in_range(0..=2)? {
        0 => check(&pspace_fuzz::paintbucket(bytes, 10)?, bytes),
        1 => check(&pspace_fuzz::avoider_enforcer(bytes, 8)?, bytes),
        _ => check(&pspace_fuzz::atropos(bytes)?, bytes),
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = check_any_game(&mut Unstructured::new(data));
});
