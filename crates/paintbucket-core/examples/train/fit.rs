//! Fits a network with Adam, so that a move drawn by the softmax of its ratings has high merit.

use std::array;

use fastrand::Rng;

use crate::{
    dense::{features::FEATURES, network::Unit},
    samples::Sample,
};

const STEPS: usize = 12_000;
const BATCH: usize = 128;
const RATE: f32 = 0.02;
const DECAY: f32 = 0.02;
/// One step of a whole-number weight is this small a part of a rating.
const SCALE: f32 = 192.0;
const LINEAR_BIAS: i16 = 12_000;
/// This feature is the same for every move, so nothing keeps its linear weight from drifting.
const THEIR_COUNT: usize = 2;

/// Standardised features, then 1 for the bias, then zeros to a length that vectorises.
type Vector = [f32; 32];

fn dot(a: &Vector, b: &Vector) -> f32 {
    let parts: [f32; 8] =
        array::from_fn(|i| (0..4).map(|part| a[8 * part + i] * b[8 * part + i]).sum());
    parts.iter().sum()
}

fn sign(unit: usize) -> f32 {
    if unit.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// Unit 0 is linear: it gets a bias that keeps it above zero.
fn activation(unit: usize, sum: f32) -> f32 {
    if unit == 0 { sum } else { sum.max(0.0) }
}

/// Adds the gradient of `-weight * ln(expected merit)`.
fn add_gradient(units: &[Vector], moves: &[(Vector, f32)], weight: f32, gradient: &mut [Vector]) {
    let sums: Vec<_> =
        moves.iter().flat_map(|(input, _)| units.iter().map(|unit| dot(unit, input))).collect();
    let rate = |sums: &[f32]| {
        sums.iter().enumerate().map(|(unit, sum)| sign(unit) * activation(unit, *sum)).sum()
    };
    let ratings: Vec<f32> = sums.chunks(units.len()).map(rate).collect();
    let top = ratings.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<_> = ratings.iter().map(|rating| (rating - top).exp()).collect();
    let total: f32 = odds.iter().sum();
    let merit = 1e-20 + odds.iter().zip(moves).map(|(odds, (_, merit))| odds * merit).sum::<f32>();
    for (((input, own_merit), odds), sums) in moves.iter().zip(odds).zip(sums.chunks(units.len())) {
        let slope = weight * odds * (1.0 / total - own_merit / merit);
        for (unit, _) in sums
            .iter()
            .enumerate()
            .filter(|&(unit, &sum)| (unit == 0 || sum > 0.0) && slope.abs() > 1e-4)
        {
            gradient[unit]
                .iter_mut()
                .zip(input)
                .for_each(|(sum, value)| *sum += sign(unit) * slope * value);
        }
    }
}

/// Each feature's mean and standard deviation.
pub(crate) fn statistics(samples: &[&Sample]) -> [[f32; FEATURES]; 2] {
    let all = || samples.iter().flat_map(|sample| &sample.moves).map(|(features, _)| features);
    let average = |value: &dyn Fn(&[f32; FEATURES]) -> f32| {
        (all().map(|features| f64::from(value(features))).sum::<f64>() / all().count() as f64)
            as f32
    };
    let means: [f32; FEATURES] = array::from_fn(|i| average(&|features| features[i]));
    let spreads: [f32; FEATURES] =
        array::from_fn(|i| average(&|f| (f[i] - means[i]).powi(2)).sqrt().max(0.5));
    [means, spreads]
}

pub(crate) fn network(samples: &[&Sample], count: usize, rng: &mut Rng) -> Vec<Unit> {
    let [means, spreads] = statistics(samples);
    let standardise = |features: &[f32; FEATURES]| -> Vector {
        array::from_fn(|i| {
            features.get(i).map_or(f32::from(i == FEATURES), |x| (x - means[i]) / spreads[i])
        })
    };

    let mut units: Vec<Vector> =
        (0..count).map(|_| array::from_fn(|_| 0.3 * (rng.f32() - 0.5))).collect();
    let mut moments = vec![(0.0, 0.0); units.as_flattened().len()];
    for step in 0..STEPS {
        let mut gradient = vec![[0.0; 32]; count];
        for _ in 0..BATCH {
            let sample = samples[rng.usize(..samples.len())];
            let moves: Vec<_> = sample
                .moves
                .iter()
                .map(|(features, merit)| (standardise(features), *merit))
                .collect();
            add_gradient(&units, &moves, sample.weight, &mut gradient);
        }
        let rate = RATE * (1.0 - step as f32 / STEPS as f32);
        let weights = units.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, slope), (mean, square)) in weights.zip(&mut moments) {
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
            *weight -= rate * (*mean / (square.sqrt() + 1e-6) + DECAY * *weight);
        }
    }

    let to_whole_numbers = |unit: &Vector| {
        let mut whole: Unit =
            array::from_fn(|i| spreads.get(i).map_or(0, |s| (SCALE * unit[i] / s).round() as i16));
        let shift: f32 =
            whole.iter().zip(means).map(|(&weight, mean)| f32::from(weight) * mean).sum();
        whole[FEATURES] = (SCALE * unit[FEATURES] - shift).round() as i16;
        whole
    };
    let mut units: Vec<_> = units.iter().map(to_whole_numbers).collect();
    (units[0][THEIR_COUNT], units[0][FEATURES]) = (0, LINEAR_BIAS);
    units
}
