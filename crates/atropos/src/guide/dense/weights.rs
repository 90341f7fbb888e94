//! The weights of the move order, made by hill climbing with seed 1:
//!
//! `cargo run --release -p pspace-tools --bin train-atropos`
//!
//! The climb follows node counts, so after any change to the search it may end elsewhere.

/// What each feature adds to the cost of a move.
#[allow(unreachable_pub, reason = "the `train` feature exports it")]
pub type Weights = [i16; FEATURES];
pub(super) const FEATURES: usize = 17;

/// For k = 1, larger k and k = ∞.
pub(super) const WEIGHTS: [Weights; 3] = [
    [16, 0, 40, 72, 24, 32, -16, -8, -16, 16, 24, -64, 0, 0, 0, -8, -4],
    [16, 8, -16, 0, 16, 0, 0, 16, 0, 0, 0, 0, 0, 0, 32, -40, 8],
    [16, 0, 24, 0, 16, 24, 0, 0, 0, 0, 0, 0, 0, 0, -16, -16, 0],
];
