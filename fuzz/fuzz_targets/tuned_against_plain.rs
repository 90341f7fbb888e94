//! Each game's guide, and the SAT-based solver, against plain search.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use solver_engine::{Guided, Outcome, Solver, Table};

fn compare<G: Guided>(game: &G) -> Outcome {
    let plain = Solver::plain(game).all_moves(&game.start()).unwrap();
    let mut tuned = Solver::new(game).table(&Table::with_entries(256).unwrap());
    let solution = tuned.solve().unwrap();
    assert_eq!(Solver::plain(game).outcome(&game.start()), Ok(solution.outcome));
    assert!(solution.best_move.is_none_or(|mv| plain.contains(&(mv, solution.outcome))));
    assert_eq!(tuned.all_moves(&game.start()), Ok(plain));
    solution.outcome
}

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    match bytes.int_in_range(0..=3)? {
        0 => _ = compare(&pspace_fuzz::paintbucket(bytes, 20)?),
        1 => _ = compare(&pspace_fuzz::avoider_enforcer(bytes, 8)?),
        2 => _ = compare(&pspace_fuzz::atropos(bytes)?),
        _ => {
            let formula = pspace_fuzz::formula(bytes, 10)?;
            let winner = qbf::QbfSolver::new(&formula).solve().unwrap().winner();
            assert_eq!(compare(&formula), Outcome::Win(winner));
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = check(&mut Unstructured::new(data));
});
