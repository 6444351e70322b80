//! Browsers leave about fourteen registers on x86, which decides the size of a tile.
//!
//! A runtime without relaxed SIMD refuses a whole module that holds any. For those, `xtask` makes
//! a copy in which the relaxed instructions give other results, so that they are never chosen.

use std::arch::wasm32::*;
use std::hint::black_box;

use super::tile::Lanes;
use super::{Kernel, kernel};

pub fn kernels() -> Vec<Kernel> {
    let plain = kernel!("wasm SIMD", Plain, 4 x 2);
    let halves = kernel!("wasm relaxed SIMD, 16-bit sums", Halves, 4 x 2, "relaxed-simd");
    let quads = kernel!("wasm relaxed SIMD, 32-bit sums", Quads, 4 x 4, "relaxed-simd");
    // ARM does a whole quad in one instruction. x86 takes three for that, and two for halves.
    match twice_minus_one() {
        -2 => vec![quads, halves, plain],
        510 => vec![halves, quads, plain],
        _ => vec![plain],
    }
}

/// Tells the processors apart: x86 reads the second operand as having no sign.
#[target_feature(enable = "relaxed-simd")]
fn twice_minus_one() -> i16 {
    let (one, minus_one) = black_box((i8x16_splat(1), i8x16_splat(-1)));
    i16x8_extract_lane::<0>(i16x8_relaxed_dot_i8x16_i7x16(one, minus_one))
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Plain(v128);

impl Lanes for Plain {
    const SUMS_HALVES: bool = true;

    #[inline(always)]
    unsafe fn splat(lane: i32) -> Self {
        Self(i32x4_splat(lane))
    }

    /// A pair of weights, read as one number, is the first plus 256 times the second. The second
    /// one's factor makes up for that, so weights need one shift and no mask.
    #[inline(always)]
    unsafe fn multiply_add(self, Self(weights): Self, Self(inputs): Self) -> Self {
        let raised = i16x8_shl(inputs, 8);
        let (first, second) = (i16x8_shr(raised, 8), i16x8_shr(inputs, 8));
        let sums = i16x8_add(self.0, i16x8_mul(weights, first));
        let rest = i16x8_mul(u16x8_shr(weights, 8), i16x8_sub(second, raised));
        Self(i16x8_add(sums, rest))
    }

    #[inline(always)]
    unsafe fn add_halves(self, halves: Self) -> Self {
        Self(i32x4_add(self.0, i32x4_extadd_pairwise_i16x8(halves.0)))
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Halves(v128);

impl Lanes for Halves {
    const SUMS_HALVES: bool = true;

    #[inline(always)]
    unsafe fn splat(lane: i32) -> Self {
        Self(i32x4_splat(lane))
    }

    #[inline]
    #[target_feature(enable = "relaxed-simd")]
    unsafe fn multiply_add(self, weights: Self, inputs: Self) -> Self {
        let products = i16x8_relaxed_dot_i8x16_i7x16(inputs.0, weights.0);
        Self(i16x8_add(self.0, products))
    }

    #[inline(always)]
    unsafe fn add_halves(self, halves: Self) -> Self {
        Self(i32x4_add(self.0, i32x4_extadd_pairwise_i16x8(halves.0)))
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Quads(v128);

impl Lanes for Quads {
    #[inline(always)]
    unsafe fn splat(lane: i32) -> Self {
        Self(i32x4_splat(lane))
    }

    #[inline]
    #[target_feature(enable = "relaxed-simd")]
    unsafe fn multiply_add(self, weights: Self, inputs: Self) -> Self {
        Self(i32x4_relaxed_dot_i8x16_i7x16_add(
            inputs.0, weights.0, self.0,
        ))
    }
}
