//! Nim, from its rules alone: `cargo run --example nim 3 5 7`.

use solver_engine::{Game, MoveList, Player, Solver, Status};

struct Nim(Vec<u32>);

impl Game for Nim {
    type State = (Vec<u32>, Player);
    /// A heap, and the stones to leave in it.
    type Move = (usize, u32);

    fn start(&self) -> Self::State {
        (self.0.clone(), Player::First)
    }
    fn status(&self, (_, mover): &Self::State) -> Status {
        Status::Turn(*mover) // A player with no move loses.
    }
    fn moves(&self, (heaps, _): &Self::State, out: &mut MoveList<Self::Move>) {
        for (heap, &stones) in heaps.iter().enumerate() {
            out.extend((0..stones).map(|left| (heap, left)));
        }
    }
    fn apply(&self, (heaps, mover): &Self::State, (heap, left): Self::Move) -> Self::State {
        let mut heaps = heaps.clone();
        heaps[heap] = left;
        (heaps, mover.opponent())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let heaps = std::env::args().skip(1).map(|heap| heap.parse()).collect::<Result<_, _>>()?;
    let solution = Solver::plain(&Nim(heaps)).solve()?;
    println!("{:?}, by the move {:?}", solution.outcome, solution.best_move);
    Ok(())
}

#[test]
fn a_move_wins_exactly_when_it_makes_the_xor_zero() {
    let xor = |heaps: &[u32]| heaps.iter().fold(0, |xor, heap| xor ^ heap);
    for code in 0..8 * 8 * 8 {
        let nim = Nim(vec![code % 8, code / 8 % 8, code / 64]);
        let solution = Solver::plain(&nim).solve().unwrap();
        assert_eq!(solution.outcome.winner() == Some(Player::First), xor(&nim.0) != 0);
        let after = solution.best_move.map(|mv| xor(&nim.apply(&nim.start(), mv).0));
        assert_eq!(after, (xor(&nim.0) != 0).then_some(0));
    }
}
