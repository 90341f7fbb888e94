//! Fits a network with Adam, so that trying moves in the order of its ratings takes little work.

use std::array;

use fastrand::Rng;
use solver_engine::network::{FEATURES, Unit};

use crate::samples::{Sample, Trial};

const BATCH: usize = 128;
const RATE: f32 = 0.008;
const DECAY: f32 = 0.02;
/// How much imitating the cheapest wins counts at first. Without it the fit gets stuck on moves
/// that fail quickly.
const IMITATION: f32 = 0.3;
/// One step of a whole-number weight is this small a part of a rating.
const SCALE: f32 = 192.0;
const LINEAR_BIAS: i16 = 12_000;

/// Standardised features, then 1 for the bias.
type Input = [f32; FEATURES + 1];
/// For each input, its weight in each unit.
type Weights<const UNITS: usize> = [[f32; UNITS]; FEATURES + 1];

fn add_scaled<const UNITS: usize>(sums: &mut [f32; UNITS], scale: f32, terms: &[f32; UNITS]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = term.mul_add(scale, *sum));
}

/// A rating, and its slope in each unit's sum. Unit 0 is linear: it will get a bias that keeps it
/// above zero.
fn rate<const UNITS: usize>(weights: &Weights<UNITS>, input: &Input) -> (f32, [f32; UNITS]) {
    let mut sums = [0.0; UNITS];
    weights.iter().zip(input).for_each(|(weights, &value)| add_scaled(&mut sums, value, weights));
    let signs: [f32; UNITS] = const { alternating() };
    let mut slopes = array::from_fn(|unit| if sums[unit] > 0.0 { signs[unit] } else { 0.0 });
    slopes[0] = 1.0;
    (sums.iter().zip(&slopes).map(|(sum, slope)| sum * slope).sum(), slopes)
}

const fn alternating<const UNITS: usize>() -> [f32; UNITS] {
    let (mut signs, mut unit) = ([1.0; UNITS], 1);
    while unit < UNITS {
        (signs[unit], unit) = (-1.0, unit + 2);
    }
    signs
}

/// The slope in each rating of the logarithm of the expected work, when moves are drawn by `odds`
/// until one wins. A move is then reached if it is drawn before all the (other) wins.
fn work_slopes(moves: &[Trial], odds: &[f32]) -> Vec<f32> {
    let all = || moves.iter().zip(odds);
    let winning: f32 = all().filter(|(mv, _)| mv.wins).map(|(_, odds)| odds).sum();
    let (mut to_win, mut wasted, mut waste_slope) = (0.0, 0.0, 0.0);
    let reached = |odds: f32| odds / (odds + winning);
    for (mv, &odds) in all() {
        if mv.wins {
            to_win += mv.work * odds / winning;
        } else {
            wasted += mv.work * reached(odds);
            waste_slope += mv.work * reached(odds) * (1.0 - reached(odds));
        }
    }
    let slope = |(mv, &odds): (&Trial, &f32)| match mv.wins {
        true => odds / winning * (mv.work - to_win - waste_slope),
        false => mv.work * reached(odds) * (1.0 - reached(odds)),
    };
    all().map(|choice| slope(choice) / (to_win + wasted)).collect()
}

/// The slope of the loss in each rating.
fn loss_slopes(sample: &Sample, ratings: &[f32], imitation: f32) -> Vec<f32> {
    let top = ratings.iter().copied().fold(f32::MIN, f32::max);
    let odds = Vec::from_iter(ratings.iter().map(|rating| (rating - top).max(-30.0).exp()));
    let merit = |mv: &Trial| if mv.wins { (sample.work / mv.work).powi(3) } else { 0.0 };
    let (all_odds, all_merit): (f32, f32) =
        (odds.iter().sum(), sample.moves.iter().map(merit).sum());
    let mut slopes = work_slopes(&sample.moves, &odds);
    for ((slope, odds), mv) in slopes.iter_mut().zip(odds).zip(&sample.moves) {
        *slope += imitation * (odds / all_odds - merit(mv) / all_merit);
    }
    slopes
}

/// Each feature's mean and standard deviation.
fn statistics(samples: &[&Sample]) -> [[f32; FEATURES]; 2] {
    let all = || samples.iter().step_by(16).flat_map(|sample| &sample.moves);
    let average = |value: &dyn Fn(&Trial) -> f32| {
        (all().map(|mv| f64::from(value(mv))).sum::<f64>() / all().count() as f64) as f32
    };
    let means: [f32; FEATURES] = array::from_fn(|i| average(&|mv| mv.features[i].into()));
    let spread = |i: usize| average(&|mv| (f32::from(mv.features[i]) - means[i]).powi(2)).sqrt();
    [means, array::from_fn(|i| spread(i).max(0.5))]
}

/// Running totals of how often to draw each sample. Those that took much work matter more, and so
/// do the sizes that have few.
fn shares(samples: &[&Sample]) -> Vec<f64> {
    let importance = |sample: &Sample| f64::from(sample.work).powf(0.7);
    let mut of_size = [(0.0, 0.0_f64); 129];
    for sample in samples {
        let (total, count) = &mut of_size[sample.size as usize];
        (*total, *count) = (*total + importance(sample), *count + 1.0);
    }
    let add = |so_far: &mut f64, sample: &&Sample| {
        let (total, count) = of_size[sample.size as usize];
        *so_far += importance(sample) / total * count.sqrt();
        Some(*so_far)
    };
    samples.iter().scan(0.0, add).collect()
}

/// A first guess, from a few features and their weights.
pub(crate) fn linear(weights: &[(usize, i16)]) -> Vec<Unit> {
    let mut units = vec![[0; FEATURES + 1]; 4];
    weights.iter().for_each(|&(feature, weight)| units[0][feature] = weight);
    units[0][FEATURES] = LINEAR_BIAS;
    units
}

pub(crate) fn network<const UNITS: usize>(
    samples: &[&Sample],
    steps: usize,
    rng: &mut Rng,
) -> Vec<Unit> {
    let ([means, spreads], shares) = (statistics(samples), shares(samples));
    let input = |mv: &Trial| -> Input {
        array::from_fn(|i| mv.features.get(i).map_or(1.0, |&x| (x as f32 - means[i]) / spreads[i]))
    };

    let mut weights: Weights<UNITS> =
        array::from_fn(|_| array::from_fn(|_| 0.3 * (rng.f32() - 0.5)));
    let mut moments = vec![(0.0, 0.0); weights.as_flattened().len()];
    for step in 0..steps {
        let left = 1.0 - step as f32 / steps as f32;
        // It starts above zero, or an idle unit's moments would become subnormal and slow.
        let mut gradient = [[1e-9; UNITS]; FEATURES + 1];
        for _ in 0..BATCH {
            let drawn = rng.f64() * shares[shares.len() - 1];
            let sample = samples[shares.partition_point(|&share| share < drawn)];
            let inputs = Vec::from_iter(sample.moves.iter().map(input));
            let (ratings, unit_slopes): (Vec<_>, Vec<_>) =
                inputs.iter().map(|input| rate(&weights, input)).unzip();
            let slopes = loss_slopes(sample, &ratings, IMITATION * (left + 0.05));
            for ((input, unit_slopes), slope) in inputs.iter().zip(&unit_slopes).zip(slopes) {
                for (sums, value) in gradient.iter_mut().zip(input) {
                    add_scaled(sums, slope * value, unit_slopes);
                }
            }
        }
        let all = weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened());
        for ((weight, slope), (mean, square)) in all.zip(&mut moments) {
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
            *weight -= RATE * left * (*mean / (square.sqrt() + 1e-3) + DECAY * *weight);
        }
    }

    let to_whole_numbers = |unit: usize| {
        let scaled = |i: usize| SCALE * weights[i][unit];
        let mut whole: Unit =
            array::from_fn(|i| spreads.get(i).map_or(0, |s| (scaled(i) / s).round() as i16));
        let shift: f32 =
            whole.iter().zip(means).map(|(&weight, mean)| f32::from(weight) * mean).sum();
        whole[FEATURES] = (scaled(FEATURES) - shift).round() as i16;
        whole
    };
    let mut units = Vec::from_iter((0..UNITS).map(to_whole_numbers));
    // Nothing keeps the linear weight of a feature that is the same for every move from drifting.
    let differs = |sample: &&Sample, i: usize| {
        sample.moves.iter().any(|mv| mv.features[i] != sample.moves[0].features[i])
    };
    for i in (0..FEATURES).filter(|&i| !samples.iter().any(|sample| differs(sample, i))) {
        units[0][i] = 0;
    }
    units[0][FEATURES] = LINEAR_BIAS;
    units
}
