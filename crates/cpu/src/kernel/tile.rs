//! The loops around a kernel's few instructions.

use std::array;

use crate::rounding::{Quad, RUN_QUADS, Rounded, RowScale, Run};

/// A vector with a 32-bit lane for each of several outputs.
///
/// # Safety
/// The methods may be called only where the processor has their instructions.
pub trait Lanes: Copy {
    /// Whether [`Self::multiply_add`] keeps a 16-bit sum for each half of a quad.
    const SUMS_HALVES: bool = false;

    unsafe fn splat(lane: i32) -> Self;

    /// Adds the products of each lane's four weights and four inputs.
    unsafe fn multiply_add(self, weights: Self, inputs: Self) -> Self;

    /// Adds both 16-bit halves of each lane of the argument.
    unsafe fn add_halves(self, _halves: Self) -> Self {
        unreachable!("only a kernel that sums halves has any")
    }

    #[inline(always)]
    unsafe fn prefetch(_address: *const Quad) {}
}

/// Works in tiles of up to `ROWS` rows by `VECTORS` vectors, whose sums stay in registers.
///
/// # Safety
/// The processor must have the instructions of `L`.
#[inline(always)]
pub unsafe fn multiply<L: Lanes, const ROWS: usize, const VECTORS: usize>(
    panel: &[Quad],
    input: &Rounded,
    sums: &mut [i32],
) {
    let columns = VECTORS * size_of::<L>() / size_of::<Quad>();
    let quads = panel.len() / columns;
    let tiles = input.runs.as_chunks::<ROWS>().0.chunks(quads / RUN_QUADS);
    // Each tile fetches its share of the next panel, so memory is busy all the time.
    let (mut ahead, stride) = (panel.as_ptr_range().end, columns.div_ceil(tiles.len()));
    let rows = input
        .scales
        .chunks(ROWS)
        .zip(sums.chunks_mut(ROWS * columns));
    for (runs, (scales, sums)) in tiles.zip(rows) {
        macro_rules! with_rows {
            ($($count:literal)*) => {
                match scales.len() {
                    $($count if $count <= ROWS => {
                        assert_eq!(sums.len(), $count * columns);
                        // SAFETY: the caller vouches for the instructions, a vector is nothing but
                        // its lanes, and the assertion leaves room for them all.
                        unsafe {
                            let tile: [[L; VECTORS]; $count] = sum(panel, runs, scales, ahead, stride);
                            sums.as_mut_ptr().cast::<[[L; VECTORS]; $count]>().write_unaligned(tile);
                        }
                    })*
                    _ => unreachable!("no kernel has more rows"),
                }
            };
        }
        with_rows!(1 2 3 4 5 6);
        ahead = ahead.wrapping_add(stride * quads);
    }
}

/// The sums of the first `ROWS` rows of a tile.
#[inline(always)]
unsafe fn sum<L: Lanes, const ROWS: usize, const VECTORS: usize, const TILE_ROWS: usize>(
    panel: &[Quad],
    tile: &[[Run; TILE_ROWS]],
    scales: &[RowScale],
    mut ahead: *const Quad,
    stride: usize,
) -> [[L; VECTORS]; ROWS] {
    let columns = VECTORS * size_of::<L>() / size_of::<Quad>();
    // SAFETY: the caller vouches for the instructions, and each load is within its chunk of `panel`.
    unsafe {
        let mut totals = [[L::splat(0); VECTORS]; ROWS];
        if !L::SUMS_HALVES {
            for (totals, scale) in totals.iter_mut().zip(scales) {
                *totals = [L::splat(scale.start); VECTORS];
            }
        }
        for (weights, runs) in panel.chunks_exact(RUN_QUADS * columns).zip(tile) {
            let mut sums = totals;
            if L::SUMS_HALVES {
                for (sums, run) in sums.iter_mut().zip(runs) {
                    *sums = [L::splat(bytemuck::cast(run.starts)); VECTORS];
                }
            }
            for quad in 0..RUN_QUADS {
                L::prefetch(ahead);
                ahead = ahead.wrapping_add(stride);
                let step = weights.as_ptr().add(quad * columns).cast::<L>();
                let weights: [L; VECTORS] = array::from_fn(|at| step.add(at).read_unaligned());
                for (sums, run) in sums.iter_mut().zip(runs) {
                    let inputs = L::splat(bytemuck::cast(run.quads[quad]));
                    for (sum, weights) in sums.iter_mut().zip(weights) {
                        *sum = sum.multiply_add(weights, inputs);
                    }
                }
            }
            if L::SUMS_HALVES {
                for (totals, sums) in totals.iter_mut().zip(sums) {
                    for (total, sum) in totals.iter_mut().zip(sums) {
                        *total = total.add_halves(sum);
                    }
                }
            } else {
                totals = sums;
            }
        }
        totals
    }
}

/// How many steps of a kernel one [`spin`] makes, on each of this many sums.
pub const SPIN: [usize; 2] = [1 << 16, 12];

/// Repeats the multiplication on registers alone, which is as fast as the core can go.
///
/// # Safety
/// The processor must have the instructions of `L`.
#[inline(always)]
pub unsafe fn spin<L: Lanes>() {
    // SAFETY: the caller vouches for the instructions.
    unsafe {
        let (weights, mut sums) = std::hint::black_box((L::splat(1), [L::splat(1); SPIN[1]]));
        for _ in 0..SPIN[0] {
            for index in 0..sums.len() {
                // A sum from some steps ago is the input, so no product can be worked out once.
                sums[index] = sums[index].multiply_add(weights, sums[(index + 1) % sums.len()]);
            }
        }
        std::hint::black_box(sums);
    }
}
