//! Tunes the linear units on the node counts of whole searches, by simultaneous perturbation.
//!
//! A sample knows only the proof after each move. A search also pays for the moves that fail, and
//! gains from positions that its lines share.

use std::array;

use fastrand::Rng;
use solver_engine::{Budget, Error, Solver, Table};

use crate::{
    dense::{Knowledge, features::FEATURES},
    samples::{GAME, Position, opening},
};

const VERTICES: u32 = 42;
const MOST_NODES: u64 = 200_000;
const POSITIONS_A_STEP: usize = 24;
/// A perturbation moves a rating by this much for each standard deviation of a feature.
const PERTURBATION: f32 = 25.0;
const RATE: f32 = 30.0;

/// The mean logarithm of the nodes that `positions` take.
pub(crate) fn difficulty(
    positions: &[Position],
    knowledge: &Knowledge,
    most_nodes: u64,
) -> Result<f32, Error> {
    let mut total = 0.0;
    for position in positions {
        let mut solver = Solver::with_guide(&GAME, knowledge.clone())
            .table(&Table::with_mib(most_nodes as usize / MOST_NODES as usize)?)
            .budget(Budget::new().max_nodes(most_nodes));
        _ = solver.outcome(position);
        total += (solver.stats().nodes as f32 + 3000.0).ln();
    }
    Ok(total / positions.len() as f32)
}

/// Tunes the networks of `tiers` together.
pub(crate) fn polish(
    knowledge: &Knowledge,
    tiers: &[usize],
    steps: usize,
    spreads: &[f32; FEATURES],
    rng: &mut Rng,
) -> Result<Knowledge, Error> {
    let shifted = |shift: &dyn Fn(usize, usize) -> f32| {
        let mut shifted = knowledge.clone();
        for &tier in tiers {
            for (feature, spread) in spreads.iter().enumerate() {
                let change = (shift(tier, feature) / spread).round() as i16;
                shifted.networks[tier].to_mut()[0][feature] += change;
            }
        }
        shifted
    };
    let mut shifts = [[0.0; FEATURES]; 3];
    for step in 0..steps {
        let positions =
            Vec::from_iter((0..POSITIONS_A_STEP).map(|_| opening(VERTICES, knowledge, rng)));
        let signs: [[f32; FEATURES]; 3] =
            array::from_fn(|_| array::from_fn(|_| if rng.bool() { 1.0 } else { -1.0 }));
        let [up, down] = [PERTURBATION, -PERTURBATION].map(|size| {
            difficulty(&positions, &shifted(&|t, f| shifts[t][f] + size * signs[t][f]), MOST_NODES)
        });
        let stride = RATE * (1.0 - step as f32 / steps as f32) * (down? - up?);
        for (shift, sign) in shifts.as_flattened_mut().iter_mut().zip(signs.as_flattened()) {
            *shift += stride * sign;
        }
    }
    Ok(shifted(&|tier, feature| shifts[tier][feature]))
}
