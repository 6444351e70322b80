//! Floats in vectors of eight. The width is fixed so that every processor sums in the same order.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

pub const LANES: usize = 8;

/// Rows are padded to a multiple of this many values, which fit in registers together.
pub const UNIT: usize = LANES * LANES;

pub type Unit<S> = [f32x8<S>; LANES];

/// Evaluates an expression with the best instructions at hand. What it calls must be inlined.
macro_rules! vectorized {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    };
}
pub(crate) use vectorized;

#[inline(always)]
pub fn load_unit<S: Simd>(simd: S, values: &[f32; UNIT]) -> Unit<S> {
    let mut vectors = [f32x8::splat(simd, 0.0); LANES];
    for (vector, values) in vectors.iter_mut().zip(values.as_chunks().0) {
        *vector = f32x8::load_array_ref(simd, values);
    }
    vectors
}

#[inline(always)]
pub fn store_unit<S: Simd>(vectors: Unit<S>, values: &mut [f32; UNIT]) {
    for (vector, values) in vectors.into_iter().zip(values.as_chunks_mut().0) {
        vector.store_array(values);
    }
}
