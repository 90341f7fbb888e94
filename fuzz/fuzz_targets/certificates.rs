//! A certificate with a piece replaced is accepted only for the true outcome.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use solver_engine::{Game, Oracle, Solver, Table, verify};

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let game = pspace_fuzz::paintbucket(bytes, 10)?;
    let mut text = Solver::new(&game)
        .table(&Table::with_entries(256).unwrap())
        .certificate()
        .unwrap()
        .to_string();
    let truth = Oracle::new(&game).outcome(&game.start()).unwrap();
    assert_eq!(verify(&game, &text), Ok(truth));
    for _ in 0..bytes.int_in_range(1..=3)? {
        let start = text.floor_char_boundary(bytes.int_in_range(0..=text.len())?);
        let end = text.floor_char_boundary(start + bytes.int_in_range(0..=12)?);
        text.replace_range(start..end, bytes.arbitrary()?);
    }
    assert_eq!(verify(&game, &text).unwrap_or(truth), truth);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = check(&mut Unstructured::new(data));
});
