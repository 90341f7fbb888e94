//! Defines Wythoff's game, solves it, and checks the proof.

use solver_engine::{Game, MoveList, Notation, Player, Solver, Status, verify};

/// Take any number from one of two heaps, or the same number from both. The last to move wins.
struct Wythoff([u32; 2]);

impl Game for Wythoff {
    type State = ([u32; 2], Player);
    type Move = [u32; 2];

    fn start(&self) -> Self::State {
        (self.0, Player::First)
    }
    fn status(&self, &(_, mover): &Self::State) -> Status {
        Status::Turn(mover)
    }
    fn moves(&self, &([a, b], _): &Self::State, out: &mut MoveList<[u32; 2]>) {
        out.extend((1..=a).map(|take| [take, 0]));
        out.extend((1..=b).map(|take| [0, take]));
        out.extend((1..=a.min(b)).map(|take| [take, take]));
    }
    fn apply(&self, &([a, b], mover): &Self::State, [from_a, from_b]: [u32; 2]) -> Self::State {
        ([a - from_a, b - from_b], mover.opponent())
    }
}

impl Notation for Wythoff {
    fn write_start(&self) -> String {
        format!("wythoff {} {}", self.0[0], self.0[1])
    }
    fn write_move(&self, _: &Self::State, [a, b]: [u32; 2]) -> String {
        format!("{a},{b}")
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Wythoff([12, 20]);
    let certificate = Solver::plain(&game).certificate()?;
    println!("proved: {} wins", game.outcome_name(verify(&game, certificate.as_str())?));
    Ok(())
}
