use std::arch::x86_64::*;

use super::{Sums, Weights};

/// Twelve sums, two vectors of weights, an input and a product fill the sixteen registers.
const ROWS: usize = 6;

#[target_feature(enable = "avx2")]
pub fn multiply(panel: &[Weights], inputs: &[[i16; 2]], sums: &mut [Sums]) {
    for (inputs, sums) in inputs.chunks(ROWS * panel.len()).zip(sums.chunks_mut(ROWS)) {
        match sums.len() {
            1 => tile::<1>(panel, inputs, sums),
            2 => tile::<2>(panel, inputs, sums),
            3 => tile::<3>(panel, inputs, sums),
            4 => tile::<4>(panel, inputs, sums),
            5 => tile::<5>(panel, inputs, sums),
            _ => tile::<ROWS>(panel, inputs, sums),
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline(never)]
fn tile<const N: usize>(panel: &[Weights], inputs: &[[i16; 2]], sums: &mut [Sums]) {
    assert_eq!(inputs.len(), N * panel.len());
    let mut totals = [[_mm256_setzero_si256(); 2]; N];
    for (pair, weights) in panel.iter().enumerate() {
        let halves = weights.as_ptr().cast::<__m128i>();
        // SAFETY: `Weights` is 32 bytes long, and these loads need no alignment.
        let (low, high) = unsafe { (_mm_loadu_si128(halves), _mm_loadu_si128(halves.add(1))) };
        let (low, high) = (_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high));
        for (row, total) in totals.iter_mut().enumerate() {
            // SAFETY: the assertion above keeps the index in bounds; a pair is four bytes.
            let input = unsafe {
                inputs
                    .as_ptr()
                    .add(row * panel.len() + pair)
                    .cast::<i32>()
                    .read_unaligned()
            };
            let input = _mm256_set1_epi32(input);
            total[0] = _mm256_add_epi32(total[0], _mm256_madd_epi16(input, low));
            total[1] = _mm256_add_epi32(total[1], _mm256_madd_epi16(input, high));
        }
    }
    for (sums, total) in sums.iter_mut().zip(totals) {
        // SAFETY: both types are sixteen 32-bit integers.
        *sums = unsafe { std::mem::transmute::<[__m256i; 2], Sums>(total) };
    }
}
