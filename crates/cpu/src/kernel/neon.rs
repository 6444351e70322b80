use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::tile::Lanes;
use super::{Kernel, kernel};

pub fn kernels() -> impl Iterator<Item = Kernel> {
    let dot = kernel!("NEON dot product", int32x4_t, 6 x 4, "dotprod");
    let plain = kernel!("NEON", int16x8_t, 5 x 4, "neon");
    let dot = is_aarch64_feature_detected!("dotprod").then_some(dot);
    dot.into_iter().chain([plain])
}

impl Lanes for int32x4_t {
    #[inline]
    #[target_feature(enable = "dotprod")]
    unsafe fn splat(lane: i32) -> Self {
        vdupq_n_s32(lane)
    }

    #[inline]
    #[target_feature(enable = "dotprod")]
    unsafe fn multiply_add(mut self, weights: Self, inputs: Self) -> Self {
        // SAFETY: the instruction touches only its three registers. Its intrinsic is not stable.
        unsafe {
            asm!(
                "sdot {:v}.4s, {:v}.16b, {:v}.16b",
                inout(vreg) self, in(vreg) weights, in(vreg) inputs,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        self
    }
}

impl Lanes for int16x8_t {
    const SUMS_HALVES: bool = true;

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn splat(lane: i32) -> Self {
        vreinterpretq_s16_s32(vdupq_n_s32(lane))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn multiply_add(self, weights: Self, inputs: Self) -> Self {
        let even = |bytes| vshrq_n_s16::<8>(vshlq_n_s16::<8>(bytes));
        let odd = |bytes| vshrq_n_s16::<8>(bytes);
        let sums = vmlaq_s16(self, even(weights), even(inputs));
        vmlaq_s16(sums, odd(weights), odd(inputs))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn add_halves(self, halves: Self) -> Self {
        vreinterpretq_s16_s32(vpadalq_s16(vreinterpretq_s32_s16(self), halves))
    }
}
