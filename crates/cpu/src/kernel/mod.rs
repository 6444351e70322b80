//! The matrix product, once for each instruction set. All of them give the same integers.

#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
))]
mod simd;
mod tile;

use crate::rounding::{Quad, Rounded};

/// No kernel's panel is wider.
pub(crate) const MOST_COLUMNS: usize = 64;

/// A way to multiply that this processor has.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub name: &'static str,
    /// How many outputs make a panel of weights.
    pub(crate) columns: usize,
    /// How many rows of inputs make a tile.
    pub(crate) rows: usize,
    lanes: usize,
    multiply: unsafe fn(&[Quad], &Rounded, &mut [i32]),
    spin: unsafe fn(),
}

/// A name, the type of a vector, a tile's rows and vectors, and the instructions that they need.
macro_rules! kernel {
    ($name:literal, $lanes:ty, $rows:literal x $vectors:literal $(, $feature:literal)?) => {{
        $(#[target_feature(enable = $feature)])?
        unsafe fn multiply(panel: &[$crate::rounding::Quad], input: &$crate::rounding::Rounded, sums: &mut [i32]) {
            // SAFETY: a kernel is handed out only where its instructions have been found.
            unsafe { $crate::kernel::tile::multiply::<$lanes, $rows, $vectors>(panel, input, sums) }
        }
        $(#[target_feature(enable = $feature)])?
        unsafe fn spin() {
            // SAFETY: as above.
            unsafe { $crate::kernel::tile::spin::<$lanes>() }
        }
        let lanes = size_of::<$lanes>() / size_of::<i32>();
        Kernel { name: $name, columns: $vectors * lanes, rows: $rows, lanes, multiply, spin }
    }};
}
use kernel;

impl Kernel {
    /// The fastest comes first, and the portable one last.
    pub fn available() -> Vec<Self> {
        let mut kernels = vec![kernel!("portable", [i32; 4], 2 x 2)];
        #[cfg(any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_feature = "simd128"
        ))]
        kernels.splice(..0, simd::kernels());
        kernels
    }

    /// `panel` has each output's weights for one quad of inputs, then for the next. `sums` gets a
    /// row for each row of `input`.
    pub(crate) fn multiply(&self, panel: &[Quad], input: &Rounded, sums: &mut [i32]) {
        // SAFETY: only `available` makes kernels.
        unsafe { (self.multiply)(panel, input, sums) }
    }

    /// Keeps the core's multipliers as busy as they can be, and returns how many products it made.
    pub fn spin(&self) -> usize {
        // SAFETY: only `available` makes kernels.
        unsafe { (self.spin)() };
        tile::SPIN.iter().product::<usize>() * self.lanes * size_of::<Quad>()
    }
}

impl tile::Lanes for [i32; 4] {
    #[inline(always)]
    unsafe fn splat(lane: i32) -> Self {
        [lane; 4]
    }

    #[inline(always)]
    unsafe fn multiply_add(mut self, weights: Self, inputs: Self) -> Self {
        let byte = |lane: i32, index| lane << (8 * index) >> 24;
        for index in 0..4 {
            for (lane, sum) in self.iter_mut().enumerate() {
                *sum = sum.wrapping_add(byte(weights[lane], index) * byte(inputs[lane], index));
            }
        }
        self
    }
}
