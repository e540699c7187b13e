//! AdamW: gradient descent that scales each weight's step by its recent gradients.

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-5;

pub(crate) struct Adam {
    /// Pulls the weights that the games say little about towards zero.
    weight_decay: f32,
    /// No weight goes further from zero.
    limit: f32,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(weights: usize, weight_decay: f32, limit: f32) -> Self {
        Self {
            weight_decay,
            limit,
            means: vec![0.0; weights],
            squares: vec![0.0; weights],
            steps: 0,
        }
    }

    /// Moves the weights against the gradient, and clears it.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        self.steps = self.steps.saturating_add(1);
        // The averages start at zero, which makes the early ones too small.
        let unbiased_rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MEAN_DECAY.powi(self.steps));
        let kept = 1.0 - rate * self.weight_decay;

        let averages = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(averages) {
            *mean = normal(MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * *slope);
            *square = normal(SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * *slope * *slope);
            let moved = kept * *weight - unbiased_rate * *mean / (square.sqrt() + EPSILON);
            *weight = normal(moved).clamp(-self.limit, self.limit);
            *slope = 0.0;
        }
    }
}

/// What is never used decays for ever, and many processors are very slow with subnormal numbers.
#[inline(always)]
fn normal(value: f32) -> f32 {
    if value.abs() < 1e-20 { 0.0 } else { value }
}
