//! Also runs as wasm, where a failure is a trap.

use emend_cpu::{Kernel, Matrix};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn assert_kernels_agree(weights: &[f32], input: &[f32], inputs: usize) {
    let product = |kernel| {
        let fill = |output, row: &mut [f32]| {
            row.copy_from_slice(&weights[output * inputs..][..inputs]);
        };
        Matrix::for_kernel(kernel, weights.len() / inputs, inputs, fill).multiply(input)
    };
    let mut kernels = Kernel::available();
    if cfg!(target_arch = "wasm32") {
        assert_eq!(kernels.len(), 4, "relaxed SIMD was not found");
    }
    let expected = product(kernels.pop().unwrap());
    for kernel in kernels {
        assert!(product(kernel) == expected, "{} differs", kernel.name);
    }
}

fn noise(count: usize, rng: &mut ChaCha8Rng) -> Vec<f32> {
    (0..count).map(|_| rng.random_range(-1.0..1.0)).collect()
}

#[test]
fn each_kernel_that_runs_here_equals_the_portable_one() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for rows in (1..14).chain([73]) {
        let (inputs, outputs) = (rng.random_range(1..400), rng.random_range(1..140));
        let (weights, input) = (noise(outputs * inputs, rng), noise(rows * inputs, rng));
        assert_kernels_agree(&weights, &input, inputs);
    }
}

#[test]
fn sums_of_sixteen_bits_hold_the_largest_products() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for inputs in [64, 768, 3072] {
        // A row has its largest product with itself, and a spike turns into a row of extremes.
        let mut weights = noise(8 * inputs, rng);
        weights[1..inputs].fill(0.0);
        let opposites = weights.iter().map(|weight| -weight);
        let input: Vec<_> = opposites.chain(weights.iter().copied()).collect();
        assert_kernels_agree(&weights, &input, inputs);
    }
}

#[test]
fn a_row_does_not_depend_on_its_batch() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let (matrix, input) = (Matrix::new(&noise(20 * 96, rng), 96), noise(80 * 96, rng));
    let alone = input.chunks(96).flat_map(|row| matrix.multiply(row));
    assert!(alone.eq(matrix.multiply(&input)));
}
