//! A matrix product with 8-bit inputs, for training on processors with AVX-512 VNNI.
//!
//! It does twice as much in an instruction as the engine's 13-bit product. Eight bits would not
//! survive a transformer's outliers, so inputs and weights are first turned by the same Hadamard
//! rotation, which spreads an outlier over its block and leaves the product as it was.

use std::arch::asm;
use std::arch::x86_64::*;
use std::array;

const LANES: usize = 16;

/// How many inputs are rotated together.
const BLOCK: usize = LANES * LANES;

/// A tile of sums, a step's weights and an input fill 29 of the 32 registers.
const TILE_ROWS: usize = 6;
const TILE_VECTORS: usize = 4;
const TILE_COLUMNS: usize = TILE_VECTORS * LANES;

/// This many rounded rows stay in the second-level cache while the weights stream past.
const ROWS_AT_ONCE: usize = 32 * TILE_ROWS;

/// The instruction wants one side unsigned, so weights are stored with this added.
const OFFSET: i32 = 128;

/// Four neighbouring inputs, or one output's weights for them.
type Quad = [i8; 4];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Step([Quad; TILE_COLUMNS]);

pub struct Coarse {
    inputs: usize,
    /// For each run of [`TILE_COLUMNS`] outputs, a step for each quad of inputs.
    steps: Vec<Step>,
    scales: Vec<f32>,
}

/// How to get from a rounded row's sums back to floats.
#[derive(Clone, Copy, Default)]
struct Rounding {
    scale: f32,
    sum: i32,
}

impl Coarse {
    /// `weight` takes an output and an input. `None` if the processor or the sizes do not suit.
    pub fn new(
        [outputs, inputs]: [usize; 2],
        weight: impl Fn(usize, usize) -> f32,
    ) -> Option<Self> {
        let suits = is_x86_feature_detected!("avx512vnni")
            && inputs.is_multiple_of(BLOCK)
            && outputs.is_multiple_of(TILE_COLUMNS);
        suits.then_some(())?;
        let quads = inputs / 4;
        let mut steps = vec![Step([[0; 4]; TILE_COLUMNS]); outputs / TILE_COLUMNS * quads];
        let (mut rotated, mut rounded) = (vec![0.0; inputs], vec![[0; 4]; quads]);
        let scales = (0..outputs).map(|output| {
            let row: Vec<_> = (0..inputs).map(|input| weight(output, input)).collect();
            // SAFETY: VNNI implies the foundation of AVX-512.
            let Rounding { scale, .. } = unsafe { round(&row, &mut rotated, &mut rounded) };
            let panel = &mut steps[output / TILE_COLUMNS * quads..];
            for (Step(step), quad) in panel.iter_mut().zip(&rounded) {
                step[output % TILE_COLUMNS] = quad.map(|value| (i32::from(value) + OFFSET) as i8);
            }
            // Each of the two rotations stretches by the root of this.
            scale / BLOCK as f32
        });
        Some(Self {
            scales: scales.collect(),
            inputs,
            steps,
        })
    }

    /// Adds the outputs for each row of `input` to that row of `result`.
    pub fn add_product(&self, input: &[f32], result: &mut [f32]) {
        let (quads, outputs) = (self.inputs / 4, self.scales.len());
        let (mut rotated, mut rounded) =
            (vec![0.0; self.inputs], vec![[0; 4]; ROWS_AT_ONCE * quads]);
        let mut roundings = [Rounding::default(); ROWS_AT_ONCE];
        let results = result.chunks_mut(ROWS_AT_ONCE * outputs);
        for (input, result) in input.chunks(ROWS_AT_ONCE * self.inputs).zip(results) {
            let rows = input.chunks(self.inputs).zip(rounded.chunks_mut(quads));
            for ((row, rounded), rounding) in rows.zip(&mut roundings) {
                // SAFETY: `new` has found VNNI, which implies the foundation of AVX-512.
                *rounding = unsafe { round(row, &mut rotated, rounded) };
            }
            for column in (0..outputs).step_by(TILE_COLUMNS) {
                let tiles = rounded
                    .chunks(TILE_ROWS * quads)
                    .zip(roundings.chunks(TILE_ROWS));
                for ((rounded, roundings), result) in
                    tiles.zip(result.chunks_mut(TILE_ROWS * outputs))
                {
                    // SAFETY: `new` has found VNNI.
                    unsafe { self.add_tile(column, rounded, roundings, result) };
                }
            }
        }
    }

    /// `result` holds whole rows. If they are fewer than a tile's, the spare sums are dropped.
    #[target_feature(enable = "avx512vnni")]
    fn add_tile(
        &self,
        column: usize,
        rounded: &[Quad],
        roundings: &[Rounding],
        result: &mut [f32],
    ) {
        let (quads, outputs) = (self.inputs / 4, self.scales.len());
        for row in result.chunks(outputs) {
            for line in row[column..][..TILE_COLUMNS].chunks(LANES) {
                _mm_prefetch::<_MM_HINT_T1>(line.as_ptr().cast());
            }
        }
        let sums = sum_tile(
            &self.steps[column / TILE_COLUMNS * quads..][..quads],
            rounded,
        );
        let scales = self.scales[column..].as_chunks::<LANES>().0;
        for ((row, sums), rounding) in result.chunks_mut(outputs).zip(sums).zip(roundings) {
            let (offset, row_scale) = (
                _mm512_set1_epi32(OFFSET * rounding.sum),
                _mm512_set1_ps(rounding.scale),
            );
            let vectors = row[column..].as_chunks_mut::<LANES>().0;
            for ((values, sum), scales) in vectors.iter_mut().zip(sums).zip(scales) {
                let sum = _mm512_cvtepi32_ps(_mm512_sub_epi32(sum, offset));
                let scales = _mm512_mul_ps(bytemuck::cast(*scales), row_scale);
                *values = bytemuck::cast(_mm512_fmadd_ps(sum, scales, bytemuck::cast(*values)));
            }
        }
    }
}

#[target_feature(enable = "avx512vnni")]
#[inline(never)]
fn sum_tile(steps: &[Step], rounded: &[Quad]) -> [[__m512i; TILE_VECTORS]; TILE_ROWS] {
    assert_eq!(rounded.len(), TILE_ROWS * steps.len());
    let mut sums = [[_mm512_setzero_si512(); TILE_VECTORS]; TILE_ROWS];
    for (quad, Step(step)) in steps.iter().enumerate() {
        let weights: [__m512i; TILE_VECTORS] = bytemuck::cast(*step);
        for (row, sums) in sums.iter_mut().enumerate() {
            // SAFETY: the assertion above keeps the index in bounds.
            let input = unsafe { *rounded.get_unchecked(row * steps.len() + quad) };
            let input = _mm512_set1_epi32(bytemuck::cast(input));
            for (sum, weights) in sums.iter_mut().zip(weights) {
                // With the intrinsic, the compiler moves the sums between registers at every step.
                // SAFETY: the instruction touches only its three registers.
                unsafe {
                    asm!(
                        "vpdpbusd {}, {}, {}",
                        inout(zmm_reg) *sum, in(zmm_reg) weights, in(zmm_reg) input,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                }
            }
        }
    }
    sums
}

/// Rotates `row` into `rotated`, and rounds that into `rounded`.
#[target_feature(enable = "avx512f")]
fn round(row: &[f32], rotated: &mut [f32], rounded: &mut [Quad]) -> Rounding {
    let mut largest = _mm512_setzero_ps();
    for (block, rotated) in row
        .as_chunks::<BLOCK>()
        .0
        .iter()
        .zip(rotated.as_chunks_mut::<BLOCK>().0)
    {
        let vectors = hadamard(bytemuck::cast(*block));
        for vector in vectors {
            largest = _mm512_max_ps(largest, _mm512_abs_ps(vector));
        }
        *rotated = bytemuck::cast(vectors);
    }
    // The floor keeps the inverse finite for a row of zeros.
    let scale = _mm512_reduce_max_ps(largest).max(1e-30) / f32::from(i8::MAX);
    let (inverse, mut sums) = (_mm512_set1_ps(scale.recip()), _mm512_setzero_si512());
    let bytes = rounded.as_flattened_mut().as_chunks_mut::<LANES>().0;
    for (bytes, values) in bytes.iter_mut().zip(rotated.as_chunks::<LANES>().0) {
        let integers = _mm512_cvtps_epi32(_mm512_mul_ps(bytemuck::cast(*values), inverse));
        sums = _mm512_add_epi32(sums, integers);
        *bytes = bytemuck::cast(_mm512_cvtepi32_epi8(integers));
    }
    Rounding {
        scale,
        sum: _mm512_reduce_add_epi32(sums),
    }
}

/// Sums and differences of neighbours at each distance: first within vectors, then across them.
#[target_feature(enable = "avx512f")]
fn hadamard(mut vectors: [__m512; LANES]) -> [__m512; LANES] {
    for distance in [1, 2, 4, 8] {
        let partners: [i32; LANES] = array::from_fn(|lane| (lane ^ distance) as i32);
        let signs: [f32; LANES] =
            array::from_fn(|lane| if lane & distance == 0 { 1.0 } else { -1.0 });
        for vector in &mut vectors {
            let partners = _mm512_permutexvar_ps(bytemuck::cast(partners), *vector);
            *vector = _mm512_fmadd_ps(*vector, bytemuck::cast(signs), partners);
        }
        for low in (0..LANES).filter(|index| index & distance == 0) {
            let (a, b) = (vectors[low], vectors[low | distance]);
            (vectors[low], vectors[low | distance]) = (_mm512_add_ps(a, b), _mm512_sub_ps(a, b));
        }
    }
    vectors
}
