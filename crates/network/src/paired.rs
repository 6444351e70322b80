//! A matrix product with 7-bit factors, for training on processors that have only AVX2.
//!
//! Bytes multiply twice as fast as the engine's 16-bit numbers, and Winograd's pairing halves the
//! multiplications again: (x₀ + w₁)(x₁ + w₀) is x₀w₀ + x₁w₁, plus a term of the inputs alone and
//! one of the weights alone. Outliers are spread by a Hadamard rotation, as in [`crate::coarse`].

use std::arch::x86_64::*;
use std::array;

/// How many inputs are rotated and scaled together, and summed in 16 bits.
const BLOCK: usize = 128;
const QUADS: usize = BLOCK / 4;

/// The sum of two such values fits a byte.
const LARGEST: f32 = 63.0;

/// Rounded, a block is at most 181 long, so the product of two fits 16 bits. Sums on the way
/// there may wrap around.
const LONGEST: f32 = 175.0;

/// The instruction wants one side unsigned, so half of the weights are stored with this added.
const OFFSET: i16 = 128;

/// Eight sums, four vectors of weights, two of inputs and two factors fill the registers.
const LANES: usize = 16;
const TILE_ROWS: usize = 4;
const TILE_VECTORS: usize = 2;
const TILE_COLUMNS: usize = TILE_VECTORS * LANES;

/// This many rounded rows stay in the second-level cache while the weights stream past.
const ROWS_AT_ONCE: usize = 12 * TILE_ROWS;

/// A block of inputs, or of one output's weights.
struct Rounded {
    quads: [[i8; 4]; QUADS],
    scale: f32,
}

impl Rounded {
    /// What the pairing adds to a sum by this side alone. `OFFSET` multiplies half of each quad.
    #[inline(always)]
    fn surplus(&self, offset_half: usize) -> i16 {
        let terms = self.quads.iter().map(|quad| {
            // Shifts vectorise better than single bytes do.
            let quad: i32 = bytemuck::cast(*quad);
            let (a, b, c, d) = (
                quad << 24 >> 24,
                quad << 16 >> 24,
                quad << 8 >> 24,
                quad >> 24,
            );
            a * c + b * d + i32::from(OFFSET) * [a + b, c + d][offset_half]
        });
        terms.sum::<i32>() as i16
    }
}

/// A block of weights for [`TILE_COLUMNS`] outputs.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Weights {
    /// For each quad, what joins its first two inputs, and what joins its last two.
    steps: [[[[i8; 2]; TILE_COLUMNS]; 2]; QUADS],
    surpluses: [i16; TILE_COLUMNS],
    scales: [f32; TILE_COLUMNS],
}

/// A block of inputs for [`TILE_ROWS`] rows.
#[derive(Clone, Copy, Default)]
struct Inputs {
    /// Each half of a quad stands twice, as 32 bits are cheaper to broadcast than 16.
    steps: [[[[i8; 4]; 2]; TILE_ROWS]; QUADS],
    surpluses: [i16; TILE_ROWS],
    scales: [f32; TILE_ROWS],
}

type Totals = [[[__m256; 2]; TILE_VECTORS]; TILE_ROWS];

pub struct Paired {
    inputs: usize,
    outputs: usize,
    /// For each run of [`TILE_COLUMNS`] outputs, its blocks.
    weights: Vec<Weights>,
}

impl Paired {
    /// `weight` takes an output and an input. `None` if the processor or the sizes do not suit.
    pub fn new(
        [outputs, inputs]: [usize; 2],
        weight: impl Fn(usize, usize) -> f32,
    ) -> Option<Self> {
        let suits = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && inputs.is_multiple_of(BLOCK)
            && outputs.is_multiple_of(TILE_COLUMNS);
        suits.then_some(())?;
        let blocks = inputs / BLOCK;
        let weights = (0..outputs / TILE_COLUMNS * blocks).map(|index| {
            let (output, input) = (index / blocks * TILE_COLUMNS, index % blocks * BLOCK);
            let columns: [_; TILE_COLUMNS] = array::from_fn(|column| {
                let block = array::from_fn(|place| weight(output + column, input + place));
                // SAFETY: the processor has AVX2.
                unsafe { round(&block) }
            });
            let step = |quad: usize| {
                let quads = columns.each_ref().map(|column| column.quads[quad]);
                let unsigned = |weight: i8| (i16::from(weight) + OFFSET) as i8;
                [
                    quads.map(|[_, _, c, d]| [c, d].map(unsigned)),
                    quads.map(|[a, b, _, _]| [a, b]),
                ]
            };
            Weights {
                steps: array::from_fn(step),
                surpluses: columns.each_ref().map(|column| column.surplus(0)),
                // Each of the two rotations stretches by the root of this.
                scales: columns.each_ref().map(|column| column.scale / BLOCK as f32),
            }
        });
        Some(Self {
            weights: weights.collect(),
            inputs,
            outputs,
        })
    }

    /// Adds the outputs for each row of `input` to that row of `result`.
    pub fn add_product(&self, input: &[f32], result: &mut [f32]) {
        let mut tiles = vec![Inputs::default(); ROWS_AT_ONCE / TILE_ROWS * self.inputs / BLOCK];
        let results = result.chunks_mut(ROWS_AT_ONCE * self.outputs);
        for (input, result) in input.chunks(ROWS_AT_ONCE * self.inputs).zip(results) {
            // SAFETY: `new` has found AVX2 and FMA.
            unsafe {
                self.pack(input, &mut tiles);
                self.add_tiles(&tiles, result);
            }
        }
    }

    #[target_feature(enable = "avx2")]
    fn pack(&self, input: &[f32], tiles: &mut [Inputs]) {
        for (row, values) in input.chunks(self.inputs).enumerate() {
            let blocks = &mut tiles[row / TILE_ROWS * (self.inputs / BLOCK)..];
            for (inputs, block) in blocks.iter_mut().zip(values.as_chunks().0) {
                let (rounded, row) = (round(block), row % TILE_ROWS);
                for (step, &[a, b, c, d]) in inputs.steps.iter_mut().zip(&rounded.quads) {
                    step[row] = [[a, b, a, b], [c, d, c, d]];
                }
                inputs.surpluses[row] = rounded.surplus(1);
                inputs.scales[row] = rounded.scale;
            }
        }
    }

    /// If `result` ends within a tile, the spare sums are dropped.
    #[target_feature(enable = "avx2,fma")]
    fn add_tiles(&self, tiles: &[Inputs], result: &mut [f32]) {
        let blocks = self.inputs / BLOCK;
        for (panel, weights) in self.weights.chunks(blocks).enumerate() {
            let results = result.chunks_mut(TILE_ROWS * self.outputs);
            for (inputs, result) in tiles.chunks(blocks).zip(results) {
                let mut totals = [[[_mm256_setzero_ps(); 2]; TILE_VECTORS]; TILE_ROWS];
                for (weights, inputs) in weights.iter().zip(inputs) {
                    add_block(weights, inputs, &mut totals);
                }
                for (row, totals) in result.chunks_mut(self.outputs).zip(&totals) {
                    let values = &mut row[panel * TILE_COLUMNS..][..TILE_COLUMNS];
                    emend_cpu::math::add(
                        values,
                        &bytemuck::cast::<_, [f32; TILE_COLUMNS]>(*totals),
                    );
                }
            }
        }
    }
}

#[target_feature(enable = "avx2,fma")]
#[inline(never)]
fn add_block(weights: &Weights, inputs: &Inputs, totals: &mut Totals) {
    let mut sums = [[_mm256_setzero_si256(); TILE_VECTORS]; TILE_ROWS];
    for (step, rows) in weights.steps.iter().zip(&inputs.steps) {
        let [unsigned, signed]: [[__m256i; TILE_VECTORS]; 2] = bytemuck::cast(*step);
        for (sums, [first, last]) in sums.iter_mut().zip(rows) {
            let first = _mm256_set1_epi32(bytemuck::cast(*first));
            let last = _mm256_set1_epi32(bytemuck::cast(*last));
            for (vector, sum) in sums.iter_mut().enumerate() {
                // This saturates only if all eight values lie far out, and then by little.
                let product = _mm256_maddubs_epi16(
                    _mm256_add_epi8(unsigned[vector], first),
                    _mm256_add_epi8(signed[vector], last),
                );
                *sum = _mm256_add_epi16(*sum, product);
            }
        }
    }
    let surpluses: [__m256i; TILE_VECTORS] = bytemuck::cast(weights.surpluses);
    let scales: [[__m256; 2]; TILE_VECTORS] = bytemuck::cast(weights.scales);
    for (row, (totals, sums)) in totals.iter_mut().zip(sums).enumerate() {
        let row_surplus = _mm256_set1_epi16(inputs.surpluses[row]);
        let row_scale = _mm256_set1_ps(inputs.scales[row]);
        for (vector, totals) in totals.iter_mut().enumerate() {
            let surplus = _mm256_add_epi16(surpluses[vector], row_surplus);
            let halves: [__m128i; 2] = bytemuck::cast(_mm256_sub_epi16(sums[vector], surplus));
            for ((total, half), scales) in totals.iter_mut().zip(halves).zip(scales[vector]) {
                let sum = _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(half));
                *total = _mm256_fmadd_ps(_mm256_mul_ps(sum, scales), row_scale, *total);
            }
        }
    }
}

/// Rotates a block, and rounds it as finely as [`LARGEST`] and [`LONGEST`] allow.
#[target_feature(enable = "avx2")]
fn round(block: &[f32; BLOCK]) -> Rounded {
    let vectors = hadamard(bytemuck::cast(*block));
    let (mut largest, mut squares) = (_mm256_setzero_ps(), _mm256_setzero_ps());
    for vector in vectors {
        largest = _mm256_max_ps(largest, _mm256_andnot_ps(_mm256_set1_ps(-0.0), vector));
        squares = _mm256_add_ps(squares, _mm256_mul_ps(vector, vector));
    }
    let [largest, squares]: [[f32; 8]; 2] = bytemuck::cast([largest, squares]);
    // The floor keeps the inverse finite for a block of zeros.
    let largest = largest.into_iter().fold(1e-30, f32::max);
    let scale = (largest / LARGEST).max(squares.iter().sum::<f32>().sqrt() / LONGEST);
    let inverse = _mm256_set1_ps(scale.recip());
    // Packing shuffles the values, but inputs and weights alike.
    let bytes: [__m256i; BLOCK / 32] = array::from_fn(|index| {
        let part =
            |part: usize| _mm256_cvtps_epi32(_mm256_mul_ps(vectors[4 * index + part], inverse));
        _mm256_packs_epi16(
            _mm256_packs_epi32(part(0), part(1)),
            _mm256_packs_epi32(part(2), part(3)),
        )
    });
    Rounded {
        quads: bytemuck::cast(bytes),
        scale,
    }
}

/// Sums and differences of neighbours at each distance: first within vectors, then across them.
#[target_feature(enable = "avx2")]
fn hadamard(mut vectors: [__m256; BLOCK / 8]) -> [__m256; BLOCK / 8] {
    let butterfly = |vector, partners, distance: usize| {
        let signs: [f32; 8] = array::from_fn(|lane| if lane & distance == 0 { 0.0 } else { -0.0 });
        _mm256_add_ps(_mm256_xor_ps(vector, bytemuck::cast(signs)), partners)
    };
    for vector in &mut vectors {
        *vector = butterfly(*vector, _mm256_permute_ps::<0b10_11_00_01>(*vector), 1);
        *vector = butterfly(*vector, _mm256_permute_ps::<0b01_00_11_10>(*vector), 2);
        *vector = butterfly(*vector, _mm256_permute2f128_ps::<1>(*vector, *vector), 4);
    }
    for distance in [1, 2, 4, 8] {
        for pair in 0..BLOCK / 16 {
            let low = pair / distance * 2 * distance + pair % distance;
            let (a, b) = (vectors[low], vectors[low + distance]);
            (vectors[low], vectors[low + distance]) = (_mm256_add_ps(a, b), _mm256_sub_ps(a, b));
        }
    }
    vectors
}
