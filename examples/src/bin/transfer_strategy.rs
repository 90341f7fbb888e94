//! Turns a formula into an Atropos board, and wins it with the formula's strategy.

use atropos::Reach;
use qbf::Qbf;
use reductions::{QbfToAtropos, Reduction};
use solver_engine::{Budget, Notation, Solver, play_out};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let formula = Qbf::builder().forall([1]).exists([2]).clause([1, 2]).clause([-1, -2]).build()?;
    let reduction = QbfToAtropos::new(&formula, Reach::new(2)?)?;
    let board = reduction.target();

    let mut hero = reduction.transfer(Solver::new(&formula), Budget::new());
    let play = play_out(board, [&mut hero, &mut Solver::new(board)])?;
    println!("{} wins after {} moves", board.outcome_name(play.outcome), play.moves.len());
    Ok(())
}
