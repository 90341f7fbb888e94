//! What the program `train` needs of the search. It may change in any release.

use std::hash::Hasher;

use solver_engine::{
    Game, Guide, Key, MoveList, Player, Status,
    network::{FEATURES, Unit},
};

use super::dense::{
    Dense, DenseGame, InnerGuide, Packed, Word, batch::Batch, key::Matrices, lanes::bits,
    packed::unpacked,
};

/// A move order.
#[derive(Debug)]
pub struct Order(InnerGuide);

impl Order {
    /// The order of these networks, for up to 20 vertices, up to 30, and more.
    pub fn new(networks: [Vec<Unit>; 3]) -> Self {
        Self(InnerGuide { leaf_lemma: true, networks: networks.map(Into::into) })
    }

    /// Whether the player to move wins, if that is known without search.
    pub fn decide(&self, Position(packed): &Position) -> Option<bool> {
        let winner = self.0.decide(&DenseGame, packed)?.winner();
        Some(winner.map(Status::Turn) == Some(DenseGame.status(packed)))
    }

    /// The moves worth playing, the best first.
    pub fn moves(&self, Position(packed): &Position) -> Vec<u8> {
        let mut moves = MoveList::new();
        self.0.moves(&DenseGame, packed, &mut moves);
        moves.into_vec()
    }
}

/// A contracted graph of up to 64 vertices a side. A move is the number of an opponent's vertex.
#[derive(Debug)]
pub struct Position(Packed);

impl Position {
    /// The graph whose sides have `counts` vertices, with these masks of neighbours on the other
    /// side. The mover's side comes first.
    pub fn new(rows: [[u64; 64]; 2], counts: [usize; 2]) -> Self {
        Self(Packed::new(&Dense::new(rows, counts, Player::First)))
    }

    /// The number of vertices.
    pub fn size(&self) -> u32 {
        self.0.size()
    }

    /// The position after a move.
    #[must_use]
    pub fn after(&self, vertex: u8) -> Self {
        Self(DenseGame.apply(&self.0, vertex))
    }

    /// 64 bits of the key after each move that is worth playing, by vertex.
    pub fn keys(&self) -> [Option<u64>; 64] {
        unpacked!(self.0, |dense| keys(dense))
    }

    /// What the networks see of a move.
    pub fn features(&self, vertex: u8) -> [u8; FEATURES] {
        unpacked!(self.0, |dense| features(dense, vertex))
    }
}

fn keys<W: Word, const N: usize>(dense: &Dense<W, N>) -> [Option<u64>; 64] {
    let (mut keys, mut rest) = ([None; 64], dense.candidates(true));
    while rest != W::zero() {
        let (batch, lanes) = Batch::take(dense, &mut rest);
        let mut matrices = Matrices::new();
        batch.fill(&mut matrices);
        for lane in bits(lanes) {
            let mut key = Key::default();
            matrices.write(lane, &mut key);
            keys[usize::from(batch.vertex(lane))] = Some(key.finish());
        }
    }
    keys
}

fn features<W: Word, const N: usize>(dense: &Dense<W, N>, vertex: u8) -> [u8; FEATURES] {
    let (batch, lanes) = Batch::take(dense, &mut (W::one() << usize::from(vertex)));
    batch.features().map(|feature| feature[lanes.trailing_zeros() as usize] as u8)
}
