//! The networks of Atropos, one for each kind of reach. They learn from boards with coloured nodes.

use std::ops::RangeInclusive;

use atropos::{
    Atropos, Board, Reach,
    train::{Order, Position},
};
use fastrand::Rng;
use solver_engine::network::{FEATURES, Unit};

use crate::{
    Networks, Rounds, fit,
    samples::{self, Trainee},
};

/// For each round: how many more nodes are empty than in the first, its samples, and its steps of
/// fitting.
const ROUNDS: [(u32, usize, usize); 4] =
    [(0, 10_000, 1_000), (2, 25_000, 2_000), (3, 40_000, 3_000), (4, 60_000, 8_000)];

impl Trainee for Order {
    type Position = Position;
    type Move = Position;

    const MAX_WORK: u64 = 500_000;

    fn size(position: &Position) -> u32 {
        position.size()
    }

    fn chance_of_a_sample(size: u32) -> f32 {
        match size {
            ..7 => 0.0,
            7..=10 => 0.2,
            11..=14 => 0.4,
            15..=20 => 0.3,
            _ => 0.0,
        }
    }

    fn decide(&self, position: &Position) -> Option<bool> {
        position.is_won().then_some(true)
    }

    fn moves(&self, position: &Position) -> Vec<(Position, u64)> {
        self.children(position)
    }

    fn after(_: &Position, child: Position) -> Position {
        child
    }

    fn features(&self, position: &Position, child: Position) -> Option<[u8; FEATURES]> {
        self.features(position, &child)
    }
}

/// A standard board with a number of nodes in `empty` left, after moves with any reach.
fn board(empty: RangeInclusive<u32>, rng: &mut Rng) -> Option<Board> {
    let empty = rng.u32(empty);
    let size = (2 * empty + 4).isqrt() + rng.u32(..3);
    let coloured = (size * (size + 1) / 2).checked_sub(empty).filter(|&count| count > 0)?;
    let reach = rng.choice([Reach::ADJACENT, Reach::ADJACENT, Reach::UNLIMITED])?;
    let game = Atropos::new(Board::standard(size).ok()?, reach);
    let board = game.after_random_moves(coloured as usize, rng.u64(..)).ok()?.board().clone();
    (board.empty_nodes().len() == empty as usize).then_some(board)
}

fn network(reach: Reach, empty: u32, rng: &mut Rng) -> Vec<Unit> {
    // Few replies, and few colours that still matter.
    let (mut network, mut rounds) = (fit::linear(&[(0, -16), (4, -16)]), Rounds::default());
    for (more, count, steps) in ROUNDS {
        let samples = rounds.collect(count, |samples| {
            let board = board(empty + more - 2..=empty + more + 2, rng);
            let game = board.map(|board| Atropos::new(board, reach));
            if let Some((order, start)) = game.and_then(|game| Order::new(&game, &network)) {
                samples::draw(&start, &order, rng, samples);
            }
        });
        network = fit::network::<16>(&Vec::from_iter(samples), steps, rng);
    }
    network
}

pub(crate) fn networks(rng: &mut Rng) -> Networks {
    let two = Reach::new(2).expect("2 is positive");
    [
        ("ADJACENT", network(Reach::ADJACENT, 21, rng)),
        ("LIMITED", network(two, 14, rng)),
        ("UNLIMITED", network(Reach::UNLIMITED, 15, rng)),
    ]
}
