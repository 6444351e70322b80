use std::arch::asm;
use std::arch::x86_64::*;

use super::{PANEL, PANELS_AT_ONCE, Sums, Weights};

/// Six rows by four panels of sums, the panels' weights and an input fill 29 of the 32 registers.
const ROWS: usize = 6;

/// `panels` holds [`PANELS_AT_ONCE`] panels, and `sums` a run of rows for each.
#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn multiply(panels: &[Weights], inputs: &[[i16; 2]], sums: &mut [Sums]) {
    let pairs = panels.len() / PANELS_AT_ONCE;
    for (index, inputs) in inputs.chunks(ROWS * pairs).enumerate() {
        let first = index * ROWS;
        match inputs.len() / pairs {
            1 => tile::<1>(panels, inputs, first, sums),
            2 => tile::<2>(panels, inputs, first, sums),
            3 => tile::<3>(panels, inputs, first, sums),
            4 => tile::<4>(panels, inputs, first, sums),
            5 => tile::<5>(panels, inputs, first, sums),
            _ => tile::<ROWS>(panels, inputs, first, sums),
        }
    }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline(never)]
fn tile<const N: usize>(panels: &[Weights], inputs: &[[i16; 2]], first: usize, sums: &mut [Sums]) {
    let (pairs, rows) = (panels.len() / PANELS_AT_ONCE, sums.len() / PANELS_AT_ONCE);
    assert_eq!(inputs.len(), N * pairs);
    let mut totals = [[_mm512_setzero_si512(); PANELS_AT_ONCE]; N];
    for pair in 0..pairs {
        let mut weights = [_mm512_setzero_si512(); PANELS_AT_ONCE];
        for (panel, weights) in weights.iter_mut().enumerate() {
            // SAFETY: each panel has `pairs` entries of 32 bytes, and the load needs no alignment.
            let bytes =
                unsafe { _mm256_loadu_si256(panels.as_ptr().add(panel * pairs + pair).cast()) };
            *weights = _mm512_cvtepi8_epi16(bytes);
        }
        for (row, totals) in totals.iter_mut().enumerate() {
            // SAFETY: the assertion above keeps the index in bounds; a pair is four bytes.
            let input = unsafe {
                inputs
                    .as_ptr()
                    .add(row * pairs + pair)
                    .cast::<i32>()
                    .read_unaligned()
            };
            let input = _mm512_set1_epi32(input);
            for (total, weights) in totals.iter_mut().zip(weights) {
                // The compiler would split the intrinsic into a product and a sum, at half the speed.
                // SAFETY: the instruction touches only its three registers.
                unsafe {
                    asm!(
                        "vpdpwssd {}, {}, {}",
                        inout(zmm_reg) *total, in(zmm_reg) weights, in(zmm_reg) input,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                }
            }
        }
    }
    for (row, totals) in totals.into_iter().enumerate() {
        for (panel, total) in totals.into_iter().enumerate() {
            // SAFETY: both types are sixteen 32-bit integers.
            sums[panel * rows + first + row] =
                unsafe { std::mem::transmute::<__m512i, [i32; PANEL]>(total) };
        }
    }
}
