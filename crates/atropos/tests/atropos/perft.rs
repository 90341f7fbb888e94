//! The numbers of plays of each length from 1, as a separate program on a painted board counts them.

use atropos::{Atropos, Board};
use solver_engine::{Game, perft};

fn counts<const N: usize>(size: u32, reach: &str) -> [u64; N] {
    let game = Atropos::new(Board::standard(size).unwrap(), reach.parse().unwrap());
    std::array::from_fn(|depth| perft(&game, &game.start(), depth + 1))
}

#[test]
fn standard_boards_have_their_known_counts() {
    assert_eq!(counts(3, "1"), [18, 90, 360, 918, 1368, 792, 0]);
    assert_eq!(counts(5, "1"), [45, 396, 3330, 22752, 129816]);
    assert_eq!(counts(4, "2"), [30, 414, 5256, 54072]);
    assert_eq!(counts(4, "inf"), [30, 486, 6912, 82656]);
}
