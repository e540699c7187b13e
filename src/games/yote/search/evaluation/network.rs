//! A small neural network, which corrects the weighted count under the standard rules.
//!
//! The first layer adds up one row of weights for each pattern on the board. The second sees those
//! sums and the count's terms, and the output is a correction in stones. It works in fixed point,
//! which is quicker than floating point and gives the same score on every processor.

use std::fmt::{self, Debug};
use std::sync::LazyLock;

use bytemuck::Zeroable;
use multiversion::multiversion;

use super::dense_layer::{self, dot};
use super::features::{COUNTS, Features, PATTERNS};
use crate::games::yote::rules::Rules;
use crate::games::yote::search::score::{STONE, Score};

pub(crate) const FIRST_WIDTH: usize = 64;
pub(crate) const SECOND_WIDTH: usize = 16;
pub(crate) const SECOND_INPUTS: usize = FIRST_WIDTH + COUNTS;

const FRACTION_BITS: u32 = 10;
pub(crate) const ONE: i16 = 1 << FRACTION_BITS;
/// No weight and no unit's value is larger, so that a layer's sum fits in 32 bits.
pub(crate) const LARGEST: i16 = 4 * ONE;
const _: () = assert!(SECOND_INPUTS * (LARGEST as usize).pow(2) <= i32::MAX as usize);
/// Brings the terms, which are up to 32, to the size of the other values.
pub(crate) const COUNT_SCALE: i16 = LARGEST / 32;

/// As `solvery yote train` writes it.
pub(crate) static TRAINED: LazyLock<Box<Network>> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

/// The weights: in fixed point for play, and in floating point for training.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Network<T = i16> {
    /// The first layer needs no bias, since every position has the same number of patterns.
    pub first: [[T; FIRST_WIDTH]; PATTERNS],
    /// Nor does the second, since one of the terms is always 1.
    pub second: [[T; SECOND_INPUTS]; SECOND_WIDTH],
    pub output: [T; SECOND_WIDTH],
}

impl<T: Copy + Zeroable> Network<T> {
    pub fn blank() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn layers(&self) -> [&[T]; 3] {
        [self.first.as_flattened(), self.second.as_flattened(), &self.output]
    }

    pub fn layers_mut(&mut self) -> [&mut [T]; 3] {
        [self.first.as_flattened_mut(), self.second.as_flattened_mut(), &mut self.output]
    }

    /// Takes its weights layer by layer.
    pub fn of_weights(weights: impl Iterator<Item = T>) -> Box<Self> {
        let mut network = Self::blank();
        for (place, weight) in network.layers_mut().into_iter().flatten().zip(weights) {
            *place = weight;
        }
        network
    }

    pub fn weights(&self) -> impl Iterator<Item = T> {
        self.layers().into_iter().flatten().copied()
    }
}

impl Network {
    /// Whether these are the rules that it was trained under. It does not see the quiet count.
    pub fn knows(rules: &Rules) -> bool {
        *rules == Rules { quiet_limit: rules.quiet_limit, ..Rules::STANDARD }
    }

    pub fn from_bytes(bytes: &[u8]) -> Box<Self> {
        Self::of_weights(bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights().flat_map(i16::to_le_bytes).collect()
    }
}

impl<T> Debug for Network<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

/// What to add to the weighted count.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(crate) fn correction(network: &Network, features: &Features) -> Score {
    let mut sums = [0_i16; FIRST_WIDTH];
    for &pattern in &features.patterns {
        for (sum, &weight) in sums.iter_mut().zip(&network.first[pattern as usize]) {
            *sum = sum.saturating_add(weight);
        }
    }

    let mut inputs = [0; SECOND_INPUTS];
    inputs[..FIRST_WIDTH].copy_from_slice(&sums);
    inputs[FIRST_WIDTH..].copy_from_slice(features.counts.as_flattened());
    for input in &mut inputs[FIRST_WIDTH..] {
        *input *= COUNT_SCALE;
    }
    for input in &mut inputs {
        *input = (*input).clamp(0, LARGEST);
    }

    let mut values = [0; SECOND_WIDTH];
    for (value, sum) in values.iter_mut().zip(dense_layer::sums(&inputs, &network.second)) {
        *value = (sum >> FRACTION_BITS).clamp(0, LARGEST.into()) as i16;
    }
    (dot(&values, &network.output) >> FRACTION_BITS) * STONE / Score::from(ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_in_use_has_this_shape_and_no_weight_that_could_overflow_a_sum() {
        assert!(TRAINED.to_bytes() == include_bytes!("network.bin"));
        assert!(TRAINED.weights().all(|weight| weight.abs() <= LARGEST));
    }
}
