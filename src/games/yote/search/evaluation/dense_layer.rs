//! A layer of the network in which every unit sees every input.

/// Each unit's weighted sum of the inputs.
#[inline(always)]
pub(super) fn sums<const INPUTS: usize, const UNITS: usize>(
    inputs: &[i16; INPUTS],
    weights: &[[i16; INPUTS]; UNITS],
) -> [i32; UNITS] {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V3::try_new() {
        return avx2::sums(simd, inputs, weights);
    }
    weights.each_ref().map(|weights| dot(inputs, weights))
}

#[inline(always)]
pub(super) fn dot<const N: usize>(values: &[i16; N], weights: &[i16; N]) -> i32 {
    values.iter().zip(weights).map(|(&value, &weight)| i32::from(value) * i32::from(weight)).sum()
}

/// Left to itself, the compiler uses half of each register and finishes each sum alone.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use pulp::cast;
    use pulp::x86::V3;

    const INPUTS_AT_ONCE: usize = 16;
    const UNITS_AT_ONCE: usize = 4;

    #[inline(always)]
    pub fn sums<const INPUTS: usize, const UNITS: usize>(
        simd: V3,
        inputs: &[i16; INPUTS],
        weights: &[[i16; INPUTS]; UNITS],
    ) -> [i32; UNITS] {
        const { assert!(INPUTS.is_multiple_of(INPUTS_AT_ONCE)) };
        const { assert!(UNITS.is_multiple_of(UNITS_AT_ONCE)) };
        let avx2 = simd.avx2;
        let mut sums = [0; UNITS];
        let groups = weights.as_chunks::<UNITS_AT_ONCE>().0;
        for (sums, [a, b, c, d]) in sums.as_chunks_mut::<UNITS_AT_ONCE>().0.iter_mut().zip(groups) {
            let ab = avx2._mm256_hadd_epi32(parts(simd, inputs, a), parts(simd, inputs, b));
            let cd = avx2._mm256_hadd_epi32(parts(simd, inputs, c), parts(simd, inputs, d));
            let [lower, upper] = cast(avx2._mm256_hadd_epi32(ab, cd));
            *sums = cast(simd.sse2._mm_add_epi32(lower, upper));
        }
        sums
    }

    /// Eight numbers that add up to the dot product.
    #[inline(always)]
    fn parts(simd: V3, inputs: &[i16], weights: &[i16]) -> __m256i {
        let mut parts = simd.avx._mm256_setzero_si256();
        let weights = weights.as_chunks::<INPUTS_AT_ONCE>().0;
        for (&inputs, &weights) in inputs.as_chunks::<INPUTS_AT_ONCE>().0.iter().zip(weights) {
            let products = simd.avx2._mm256_madd_epi16(cast(inputs), cast(weights));
            parts = simd.avx2._mm256_add_epi32(parts, products);
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn each_sum_is_the_plain_dot_product() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut row = || from_fn::<_, 48, _>(|_| rng.i16(-4096..=4096));
        let inputs = row();
        let weights: [_; 8] = from_fn(|_| row());
        assert_eq!(sums(&inputs, &weights), weights.map(|weights| dot(&inputs, &weights)));
    }
}
