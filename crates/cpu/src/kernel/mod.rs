//! The innermost loop of the matrix product, once for each instruction set.
//!
//! AVX2, AVX-512 and wasm SIMD can multiply pairs of 16-bit numbers and add each pair in one
//! instruction, so weights are stored with two neighbouring inputs side by side.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod vnni;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

/// How many outputs one pass computes.
pub const PANEL: usize = 16;

/// The weights of one pair of inputs, for each output of a panel.
pub type Weights = [[i8; 2]; PANEL];
pub type Sums = [i32; PANEL];

/// How many panels one call takes, so that the widest kernel can use each input that often.
pub const PANELS_AT_ONCE: usize = 4;

/// Multiplies each row of `inputs` by [`PANELS_AT_ONCE`] panels. `sums` gets all the rows of the
/// first panel, then those of the next.
pub fn multiply(panels: &[Weights], inputs: &[[i16; 2]], sums: &mut [Sums]) {
    #[cfg(target_arch = "x86_64")]
    if has_vnni() {
        // SAFETY: the processor has these parts of AVX-512.
        return unsafe { vnni::multiply(panels, inputs, sums) };
    } else if is_x86_feature_detected!("avx2") {
        return each_panel(panels, sums, |panel, sums| {
            // SAFETY: the processor has AVX2.
            unsafe { avx2::multiply(panel, inputs, sums) }
        });
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    let multiply = wasm::multiply;
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    let multiply = portable;
    each_panel(panels, sums, |panel, sums| multiply(panel, inputs, sums));
}

fn each_panel(panels: &[Weights], sums: &mut [Sums], multiply: impl Fn(&[Weights], &mut [Sums])) {
    let (pairs, rows) = (panels.len() / PANELS_AT_ONCE, sums.len() / PANELS_AT_ONCE);
    for (panel, sums) in panels.chunks(pairs).zip(sums.chunks_mut(rows)) {
        multiply(panel, sums);
    }
}

#[cfg(target_arch = "x86_64")]
fn has_vnni() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni")
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
fn portable(panel: &[Weights], inputs: &[[i16; 2]], sums: &mut [Sums]) {
    for (row, sums) in inputs.chunks_exact(panel.len()).zip(sums) {
        *sums = [0; PANEL];
        for (&[x0, x1], weights) in row.iter().zip(panel) {
            for (sum, &[w0, w1]) in sums.iter_mut().zip(weights) {
                *sum += i32::from(x0) * i32::from(w0) + i32::from(x1) * i32::from(w1);
            }
        }
    }
}

/// Runs plain loops with the widest vectors at hand. `work` must be `#[inline(always)]`.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw") {
        #[target_feature(enable = "avx512bw")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has this part of AVX-512.
        return unsafe { with_avx512(work) };
    } else if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn each_kernel_that_runs_here_equals_the_portable_one(
            weights in prop::collection::vec(any::<[Weights; PANELS_AT_ONCE]>(), 1..20),
            rows in 1..15usize,
            values in prop::collection::vec(any::<[i16; 2]>(), 300),
        ) {
            let (panels, inputs) = (weights.as_flattened(), &values[..rows * weights.len()]);
            let [mut expected, mut found] = [1, 2].map(|fill| vec![[fill; PANEL]; rows * PANELS_AT_ONCE]);
            each_panel(panels, &mut expected, |panel, sums| portable(panel, inputs, sums));
            multiply(panels, inputs, &mut found);
            prop_assert_eq!(&found, &expected);
            #[cfg(target_arch = "x86_64")]
            if has_vnni() {
                found.fill([2; PANEL]);
                // SAFETY: every processor with AVX-512 has AVX2.
                each_panel(panels, &mut found, |panel, sums| unsafe { avx2::multiply(panel, inputs, sums) });
                prop_assert_eq!(found, expected);
            }
        }
    }
}
