use std::arch::wasm32::*;

use super::{PANEL, Sums, Weights};

/// Browsers leave about fourteen registers on x86, so a tile is half a panel by four rows.
const ROWS: usize = 4;
const COLUMNS: usize = PANEL / 2;

pub fn multiply(panel: &[Weights], inputs: &[[i16; 2]], sums: &mut [Sums]) {
    for (inputs, sums) in inputs.chunks(ROWS * panel.len()).zip(sums.chunks_mut(ROWS)) {
        let tile = [tile::<1>, tile::<2>, tile::<3>, tile::<ROWS>][sums.len() - 1];
        tile(panel, 0, inputs, sums);
        tile(panel, COLUMNS, inputs, sums);
    }
}

fn tile<const N: usize>(panel: &[Weights], first: usize, inputs: &[[i16; 2]], sums: &mut [Sums]) {
    assert!(inputs.len() == N * panel.len() && first + COLUMNS <= PANEL);
    let mut totals = [[i32x4_splat(0); 2]; N];
    for (pair, weights) in panel.iter().enumerate() {
        let weights = weights[first..].as_ptr().cast::<i8>();
        // SAFETY: the assertion above leaves sixteen bytes from `first` on.
        let (low, high) = unsafe {
            (
                i16x8_load_extend_i8x8(weights),
                i16x8_load_extend_i8x8(weights.add(8)),
            )
        };
        for (row, total) in totals.iter_mut().enumerate() {
            // SAFETY: the assertion keeps the index in bounds, and the load needs no alignment.
            let input =
                unsafe { v128_load32_splat(inputs.as_ptr().add(row * panel.len() + pair).cast()) };
            total[0] = i32x4_add(total[0], i32x4_dot_i16x8(input, low));
            total[1] = i32x4_add(total[1], i32x4_dot_i16x8(input, high));
        }
    }
    for (sums, total) in sums.iter_mut().zip(totals) {
        // SAFETY: both types are eight 32-bit integers.
        let total = unsafe { std::mem::transmute::<[v128; 2], [i32; COLUMNS]>(total) };
        sums[first..][..COLUMNS].copy_from_slice(&total);
    }
}
