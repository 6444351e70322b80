use std::arch::x86_64::*;

use super::{Sums, Weights};

/// Enough independent sums to hide the latency of the multiply-add.
const ROWS: usize = 12;

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn multiply(panel: &[Weights], mut inputs: &[[i16; 2]], mut sums: &mut [Sums]) {
    while !sums.is_empty() {
        let rows = match sums.len() {
            1 => tile::<1>(panel, inputs, sums),
            2 => tile::<2>(panel, inputs, sums),
            3 => tile::<3>(panel, inputs, sums),
            4 | 5 => tile::<4>(panel, inputs, sums),
            6 | 7 => tile::<6>(panel, inputs, sums),
            8..ROWS => tile::<8>(panel, inputs, sums),
            _ => tile::<ROWS>(panel, inputs, sums),
        };
        (inputs, sums) = (&inputs[rows * panel.len()..], &mut sums[rows..]);
    }
}

/// Computes the first `N` rows, and returns that number.
#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline(never)]
fn tile<const N: usize>(panel: &[Weights], inputs: &[[i16; 2]], sums: &mut [Sums]) -> usize {
    assert!(inputs.len() >= N * panel.len());
    let pairs = inputs.as_ptr().cast::<i32>();
    let mut totals = [_mm512_setzero_si512(); N];
    for (pair, weights) in panel.iter().enumerate() {
        // SAFETY: `Weights` is 32 bytes long, and the load needs no alignment.
        let weights = _mm512_cvtepi8_epi16(unsafe { _mm256_loadu_si256(weights.as_ptr().cast()) });
        for (row, total) in totals.iter_mut().enumerate() {
            // SAFETY: the assertion above keeps the index in bounds; a pair is four bytes.
            let input = unsafe { pairs.add(row * panel.len() + pair).read_unaligned() };
            *total = _mm512_dpwssd_epi32(*total, weights, _mm512_set1_epi32(input));
        }
    }
    // SAFETY: both types are sixteen 32-bit integers.
    sums[..N]
        .copy_from_slice(&totals.map(|total| unsafe { std::mem::transmute::<_, Sums>(total) }));
    N
}
