//! The network in floating point, and how each of its weights bears on its output.

use crate::games::yote::search::evaluation::Features;
use crate::games::yote::search::evaluation::network::{
    COUNT_SCALE, FIRST_WIDTH, LARGEST, Network, ONE, SECOND_INPUTS, SECOND_WIDTH,
};

/// The limit of a weight, and of a unit's value.
pub(super) const LIMIT: f32 = (LARGEST / ONE) as f32;
/// How many running sums a dot product keeps, so that it can use vector instructions.
const LANES: usize = 16;

pub(super) fn in_floating_point(network: &Network) -> Box<Network<f32>> {
    Network::of_weights(network.weights().map(as_float))
}

pub(super) fn in_fixed_point(network: &Network<f32>) -> Box<Network> {
    Network::of_weights(network.weights().map(|weight| (weight * f32::from(ONE)).round() as i16))
}

#[inline(always)]
fn as_float(fixed: i16) -> f32 {
    f32::from(fixed) / f32::from(ONE)
}

/// What each layer makes of a position.
pub(super) struct ForwardPass<'a> {
    network: &'a Network<f32>,
    features: &'a Features,
    /// The first layer's values, then the counts.
    inputs: [f32; SECOND_INPUTS],
    second: [f32; SECOND_WIDTH],
}

impl<'a> ForwardPass<'a> {
    #[inline(always)]
    pub fn new(network: &'a Network<f32>, features: &'a Features) -> Self {
        let mut sums = [0.0; FIRST_WIDTH];
        for pattern in features.patterns {
            add_scaled(&mut sums, &network.first[pattern as usize], 1.0);
        }

        let mut inputs = [0.0; SECOND_INPUTS];
        let (from_patterns, from_counts) = inputs.split_at_mut(FIRST_WIDTH);
        for (input, sum) in from_patterns.iter_mut().zip(sums) {
            *input = sum.clamp(0.0, LIMIT);
        }
        for (input, count) in from_counts.iter_mut().zip(features.counts.as_flattened()) {
            *input = as_float(count * COUNT_SCALE);
        }

        let mut second = [0.0; SECOND_WIDTH];
        for (value, weights) in second.iter_mut().zip(&network.second) {
            *value = dot(&inputs, weights).clamp(0.0, LIMIT);
        }
        Self { network, features, inputs, second }
    }

    /// The correction, in stones.
    #[inline(always)]
    pub fn output(&self) -> f32 {
        dot(&self.second, &self.network.output)
    }

    /// Adds to `gradient` the slope of the output by each weight, times `error`.
    #[inline(always)]
    pub fn propagate_back(&self, error: f32, gradient: &mut Network<f32>) {
        add_scaled(&mut gradient.output, &self.second, error);

        let mut first_errors = [0.0; FIRST_WIDTH];
        for unit in (0..SECOND_WIDTH).filter(|&unit| responds(self.second[unit])) {
            let unit_error = error * self.network.output[unit];
            add_scaled(&mut gradient.second[unit], &self.inputs, unit_error);
            add_scaled(&mut first_errors, &self.network.second[unit], unit_error);
        }

        for (unit_error, value) in first_errors.iter_mut().zip(self.inputs) {
            *unit_error = if responds(value) { *unit_error } else { 0.0 };
        }
        for pattern in self.features.patterns {
            add_scaled(&mut gradient.first[pattern as usize], &first_errors, 1.0);
        }
    }
}

/// A unit that is at either limit does not respond to a small change, so it passes no error back.
#[inline(always)]
fn responds(value: f32) -> bool {
    (value > 0.0) & (value < LIMIT)
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], row: &[f32], factor: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * factor;
    }
}

#[inline(always)]
fn dot<const N: usize>(values: &[f32; N], weights: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(LANES)) };
    let mut sums = [0.0; LANES];
    for (values, weights) in values.chunks_exact(LANES).zip(weights.chunks_exact(LANES)) {
        for lane in 0..LANES {
            sums[lane] += values[lane] * weights[lane];
        }
    }
    sums.iter().sum()
}
