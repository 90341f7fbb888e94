//! What each move costs in the middle of a real search.
//!
//! Most of a proof is usually in the table already, so a cost measured from an empty one misleads.
//! This search has a table that can forget: now and then it tries several moves from the same state
//! of knowledge. In Paintbucket, training on these costs opened a quarter fewer
//! positions on 40 noisy boards of 54 to 58 groups.

use std::collections::HashMap;

use ahash::RandomState;
use fastrand::Rng;
use solver_engine::network::FEATURES;

/// A move is given up when it has cost this many times what the present order needs.
const PATIENCE: u64 = 2;
/// About the work of one small position. Every move costs this much more than is measured.
const OVERHEAD: u64 = 10;
/// After the first win, the move at place `n` is tried with a chance of this many in `n`.
const TRIED: usize = 3;

/// A game with a move order, as the sampling search sees it.
pub(crate) trait Trainee {
    type Position;
    type Move: Copy;

    /// A board is given up after this much work. Opening a position counts as its size.
    const MAX_WORK: u64;

    fn size(position: &Self::Position) -> u32;

    /// Large positions are rare, so more of them are sampled, up to the size at which that costs
    /// too much.
    fn chance_of_a_sample(size: u32) -> f32;

    /// Whether the player to move wins, if that is known without search.
    fn decide(&self, position: &Self::Position) -> Option<bool>;

    /// The moves worth playing, the best first, each with a key for the position after it.
    fn moves(&self, position: &Self::Position) -> Vec<(Self::Move, u64)>;

    fn after(position: &Self::Position, mv: Self::Move) -> Self::Position;

    /// `None` for a move that the network does not rate.
    fn features(&self, position: &Self::Position, mv: Self::Move) -> Option<[u8; FEATURES]>;
}

/// A position that the player to move wins.
pub(crate) struct Sample {
    pub size: u32,
    /// The work that the order of the time needed.
    pub work: f32,
    pub moves: Vec<Trial>,
}

pub(crate) struct Trial {
    pub features: [u8; FEATURES],
    /// False too for a move that was given up.
    pub wins: bool,
    pub work: f32,
}

struct Search<'a, T> {
    order: &'a T,
    rng: &'a mut Rng,
    samples: &'a mut Vec<Sample>,
    /// A false match would only spoil a sample, so keys of 64 bits do.
    is_won: HashMap<u64, bool, RandomState>,
    /// The keys stored since a trial began, during one.
    to_forget: Option<Vec<u64>>,
    work: u64,
    max_work: u64,
}

impl<T: Trainee> Search<'_, T> {
    /// Whether the player to move wins, or `None` if that is too much work.
    fn wins(&mut self, position: &T::Position, key: u64) -> Option<bool> {
        if let Some(wins) = self.order.decide(position) {
            return Some(wins);
        }
        if let Some(&wins) = self.is_won.get(&key) {
            return Some(wins);
        }
        self.work += u64::from(T::size(position));
        if self.work > self.max_work {
            return None;
        }
        let wins = self.has_winning_move(position)?;
        self.is_won.insert(key, wins);
        self.to_forget.iter_mut().for_each(|keys| keys.push(key));
        Some(wins)
    }

    fn has_winning_move(&mut self, position: &T::Position) -> Option<bool> {
        let mut moves = self.order.moves(position);
        if moves.iter().any(|(_, key)| self.is_won.get(key) == Some(&false)) {
            return Some(true);
        }
        moves.retain(|(_, key)| !self.is_won.contains_key(key));
        self.work += u64::from(T::size(position) / 3);

        let may_sample = self.to_forget.is_none() && moves.len() > 1;
        if may_sample && self.rng.f32() < T::chance_of_a_sample(T::size(position)) {
            self.sample(position, &moves);
        }
        for (mv, key) in moves {
            if !self.wins(&T::after(position, mv), key)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn sample(&mut self, position: &T::Position, moves: &[(T::Move, u64)]) {
        let (mut trials, mut needed, mut has_won) = (Vec::new(), 0, false);
        for (place, &(mv, key)) in moves.iter().enumerate() {
            if has_won && self.rng.usize(..place) >= TRIED {
                continue;
            }
            let max_work = if has_won { PATIENCE * needed + 4 * OVERHEAD } else { T::MAX_WORK };
            let (loses, work) = self.try_and_forget(&T::after(position, mv), key, max_work);
            let (wins, work) = (loses == Some(false), work + OVERHEAD);
            needed += if has_won { 0 } else { work };
            has_won |= wins;
            let features = self.order.features(position, mv);
            trials.extend(features.map(|features| Trial { features, wins, work: work as f32 }));
        }
        if trials.iter().any(|trial| trial.wins) {
            self.samples.push(Sample {
                size: T::size(position),
                work: needed as f32,
                moves: trials,
            });
        }
    }

    fn try_and_forget(
        &mut self,
        position: &T::Position,
        key: u64,
        max_work: u64,
    ) -> (Option<bool>, u64) {
        let before = (self.work, self.max_work);
        (self.work, self.max_work, self.to_forget) = (0, max_work, Some(Vec::new()));
        let result = (self.wins(position, key), self.work);
        for key in self.to_forget.take().into_iter().flatten() {
            self.is_won.remove(&key);
        }
        (self.work, self.max_work) = before;
        result
    }
}

/// Searches `board`, and adds samples from along the way.
pub(crate) fn draw<T: Trainee>(
    board: &T::Position,
    order: &T,
    rng: &mut Rng,
    samples: &mut Vec<Sample>,
) {
    let is_won = HashMap::with_hasher(RandomState::with_seeds(0, 1, 2, 3));
    Search { order, rng, samples, is_won, to_forget: None, work: 0, max_work: T::MAX_WORK }
        .wins(board, 0);
}
