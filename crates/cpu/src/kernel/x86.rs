use std::arch::asm;
use std::arch::x86_64::*;

use super::tile::Lanes;
use super::{Kernel, kernel};
use crate::rounding::Quad;

pub fn kernels() -> impl Iterator<Item = Kernel> {
    // Six rows of sums, a step's weights, an input and a product: 29 of 32 registers, and all 16.
    let vnni = kernel!("AVX-512 VNNI", __m512i, 6 x 4, "avx512vnni");
    let avx2 = kernel!("AVX2", __m256i, 6 x 2, "avx2");
    let vnni = is_x86_feature_detected!("avx512vnni").then_some(vnni);
    let avx2 = is_x86_feature_detected!("avx2").then_some(avx2);
    vnni.into_iter().chain(avx2)
}

impl Lanes for __m512i {
    #[inline]
    #[target_feature(enable = "avx512vnni")]
    unsafe fn splat(lane: i32) -> Self {
        _mm512_set1_epi32(lane)
    }

    #[inline]
    #[target_feature(enable = "avx512vnni")]
    unsafe fn multiply_add(mut self, weights: Self, inputs: Self) -> Self {
        // With the intrinsic, the compiler moves the sums between registers at every step.
        // SAFETY: the instruction touches only its three registers.
        unsafe {
            asm!(
                "vpdpbusd {}, {}, {}",
                inout(zmm_reg) self, in(zmm_reg) weights, in(zmm_reg) inputs,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        self
    }

    #[inline(always)]
    unsafe fn prefetch(address: *const Quad) {
        prefetch(address);
    }
}

impl Lanes for __m256i {
    const SUMS_HALVES: bool = true;

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn splat(lane: i32) -> Self {
        _mm256_set1_epi32(lane)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn multiply_add(mut self, weights: Self, inputs: Self) -> Self {
        // With intrinsics, the compiler reorders a run's sums until they no longer fit in registers.
        // SAFETY: the instructions touch only their registers.
        unsafe {
            asm!(
                "vpmaddubsw {product}, {weights}, {inputs}",
                "vpaddw {sums}, {sums}, {product}",
                product = out(ymm_reg) _, sums = inout(ymm_reg) self,
                weights = in(ymm_reg) weights, inputs = in(ymm_reg) inputs,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        self
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn add_halves(self, halves: Self) -> Self {
        _mm256_add_epi32(self, _mm256_madd_epi16(halves, _mm256_set1_epi16(1)))
    }

    #[inline(always)]
    unsafe fn prefetch(address: *const Quad) {
        prefetch(address);
    }
}

#[inline(always)]
fn prefetch(address: *const Quad) {
    // SAFETY: every x86-64 has the instruction, and it reads nothing from a bad address.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
}
