//! Games to test on.

use proptest::prelude::*;
use solver_engine::{Game, Key, MoveList, Notation, Outcome, Player, Status};

/// A game given as a graph: each position's status and the positions that can follow it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Maze(pub Vec<(Status, Vec<usize>)>);

impl Game for Maze {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn status(&self, &at: &usize) -> Status {
        self.0[at].0
    }
    fn moves(&self, &at: &usize, out: &mut MoveList<usize>) {
        out.extend(self.0[at].1.iter().copied());
    }
    fn apply(&self, _: &usize, to: usize) -> usize {
        to
    }
    /// Of any sign, so that a question about scores cannot pass for one about winners.
    fn score(&self, &at: &usize) -> i32 {
        match Key::digest((self.0.len(), at)) % 9 {
            0 if self.0.len() > 8 => -i32::MAX,
            8 if self.0.len() > 8 => i32::MAX,
            other => other as i32 - 4,
        }
    }
    /// Misleading, so that a result that rests on it shows.
    fn evaluate(&self, &at: &usize) -> i32 {
        [i32::MIN, -3, 0, 0, 5, i32::MAX][Key::digest(at) as usize % 6]
    }
}

impl Notation for Maze {
    fn write_start(&self) -> String {
        format!("{self:?}")
    }
    fn write_move(&self, _: &usize, to: usize) -> String {
        format!("to{to}")
    }
}

/// Acyclic games with draws, stuck players and several moves in a row by one player.
pub(crate) fn maze() -> impl Strategy<Value = Maze> {
    (1..40_usize, any::<u64>()).prop_map(|(size, seed)| random_maze(size, seed, 0))
}

/// The same, but in most of them some moves lead back.
pub(crate) fn cyclic_maze() -> impl Strategy<Value = Maze> {
    (1..32_usize, any::<u64>(), 0..4_u8)
        .prop_map(|(size, seed, back)| random_maze(size, seed, back))
}

/// A position has a move back, or to itself, with a chance of `back` in four.
pub(crate) fn random_maze(size: usize, seed: u64, back: u8) -> Maze {
    let mut rng = fastrand::Rng::with_seed(seed);
    let position = |at: usize| {
        let player = Player::BOTH[rng.usize(..2)];
        let status = match rng.usize(..size + 4 - at) {
            0 => Status::Over(Outcome::Win(player)),
            1 | 2 => Status::Over(Outcome::Draw),
            _ => Status::Turn(player),
        };
        let mut moves = Vec::from_iter((at + 1..size.min(at + 9)).filter(|_| rng.u8(..3) == 0));
        if rng.u8(..4) < back {
            moves.insert(rng.usize(..=moves.len()), rng.usize(..=at));
        }
        (status, moves)
    };
    Maze((0..size).map(position).collect())
}

/// A large random game with many transpositions: a walk through layers of `width` positions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layers {
    pub depth: u32,
    pub width: u64,
    pub seed: u64,
}

impl Layers {
    fn noise(&self, state: &(u32, u64), salt: u8) -> u64 {
        Key::digest((self.seed, state, salt)) as u64
    }
}

impl Game for Layers {
    type State = (u32, u64);
    type Move = u8;

    fn start(&self) -> Self::State {
        (0, 0)
    }
    fn status(&self, state: &Self::State) -> Status {
        // These odds keep the game balanced, so that its proofs are large.
        match self.noise(state, 9) % 1000 {
            _ if state.0 < self.depth => Status::Turn(Player::BOTH[state.0 as usize % 2]),
            ..316 => Status::Over(Outcome::Win(Player::BOTH[1 - self.depth as usize % 2])),
            316..320 => Status::Over(Outcome::Draw),
            _ => Status::Over(Outcome::Win(Player::BOTH[self.depth as usize % 2])),
        }
    }
    fn moves(&self, _: &Self::State, out: &mut MoveList<u8>) {
        out.extend(0..3);
    }
    fn apply(&self, state: &Self::State, mv: u8) -> Self::State {
        (state.0 + 1, self.noise(state, mv) % self.width)
    }
    fn score(&self, state: &Self::State) -> i32 {
        (self.noise(state, 8) % 2001) as i32 - 1000
    }
}
