//! A multilayer perceptron with one hidden layer of rectified units. It has no biases: one of its
//! inputs is always 1.

use fastrand::Rng;

const UNITS: usize = 32;
/// The largest weight into the hidden layer and out of it, before any learning. The outputs start
/// near zero.
const FIRST_WEIGHTS: [f32; 2] = [0.35, 0.025];

/// The values of the hidden units.
pub(crate) type Hidden = [f32; UNITS];

/// Its weights, or a gradient with a slope for each.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Perceptron<const INPUTS: usize, const OUTPUTS: usize> {
    /// A row for each input, and then one for each output.
    rows: Vec<Hidden>,
}

impl<const INPUTS: usize, const OUTPUTS: usize> Perceptron<INPUTS, OUTPUTS> {
    pub const WEIGHTS: usize = (INPUTS + OUTPUTS) * UNITS;

    pub fn blank() -> Self {
        Self { rows: vec![[0.0; UNITS]; INPUTS + OUTPUTS] }
    }

    pub fn random(rng: &mut Rng) -> Self {
        let mut network = Self::blank();
        for (index, row) in network.rows.iter_mut().enumerate() {
            let largest = FIRST_WEIGHTS[usize::from(index >= INPUTS)];
            row.fill_with(|| largest * (2.0 * rng.f32() - 1.0));
        }
        network
    }

    /// Little-endian floats, row by row.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (floats, _) = bytes.as_chunks();
        assert_eq!(floats.len(), Self::WEIGHTS, "the weights are of another shape");
        let mut network = Self::blank();
        for (weight, &float) in network.weights_mut().iter_mut().zip(floats) {
            *weight = f32::from_le_bytes(float);
        }
        network
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        self.rows.as_flattened_mut()
    }

    pub fn add(&mut self, other: &Self) {
        self.rows.iter_mut().zip(&other.rows).for_each(|(own, other)| add_scaled(own, other, 1.0));
    }

    pub fn forward(&self, inputs: &[f32; INPUTS]) -> (Hidden, [f32; OUTPUTS]) {
        let mut hidden = [0.0; UNITS];
        for (row, &input) in self.rows.iter().zip(inputs) {
            add_scaled(&mut hidden, row, input);
        }
        let hidden = hidden.map(|sum| sum.max(0.0));
        let output =
            |index| hidden.iter().zip(&self.rows[INPUTS + index]).map(|(a, b)| a * b).sum();
        (hidden, std::array::from_fn(output))
    }

    /// Backpropagation: adds to `gradient` what follows from the loss's `slopes` at the outputs.
    pub fn backward(
        &self,
        inputs: &[f32; INPUTS],
        hidden: &Hidden,
        slopes: [f32; OUTPUTS],
        gradient: &mut Self,
    ) {
        let mut at_units = [0.0; UNITS];
        for (index, slope) in slopes.into_iter().enumerate() {
            add_scaled(&mut at_units, &self.rows[INPUTS + index], slope);
            add_scaled(&mut gradient.rows[INPUTS + index], hidden, slope);
        }
        for (slope, &value) in at_units.iter_mut().zip(hidden) {
            *slope *= f32::from(value > 0.0);
        }
        for (row, &input) in gradient.rows.iter_mut().zip(inputs) {
            add_scaled(row, &at_units, input);
        }
    }
}

#[inline]
fn add_scaled(sum: &mut Hidden, row: &Hidden, scale: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += scale * weight);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_that_of_finite_differences() {
        let network = Perceptron::<3, 2>::random(&mut Rng::with_seed(1));
        let inputs = [1.0, -0.5, 2.0];
        let loss = |network: &Perceptron<3, 2>| {
            let [first, second] = network.forward(&inputs).1;
            2.0 * first - second
        };
        let mut gradient = Perceptron::blank();
        network.backward(&inputs, &network.forward(&inputs).0, [2.0, -1.0], &mut gradient);
        for (index, slope) in gradient.weights_mut().iter().enumerate() {
            let mut moved = Perceptron::from_bytes(&network.to_bytes());
            moved.weights_mut()[index] += 1e-3;
            assert!(((loss(&moved) - loss(&network)) / 1e-3 - slope).abs() < 1e-2);
        }
    }
}
