use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32};

use crate::vectors::vectorized;

/// A matrix in 4 bits a weight. Each run of [`Nibbles::GROUP`] weights has a minimum and a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Nibbles {
    pub columns: usize,
    /// A group's first half is in the low nibbles of its bytes, and its second in the high ones.
    pub codes: Vec<u8>,
    /// The minimum and the step of each group.
    pub ranges: Vec<[f32; 2]>,
}

const HALF: usize = Nibbles::GROUP / 2;

impl Nibbles {
    pub const GROUP: usize = 64;

    /// Rounds `values`. `storable` gives the nearest number that a range can be saved as.
    pub fn round(values: &[f32], columns: usize, storable: impl Fn(f32) -> f32) -> Self {
        assert!(columns.is_multiple_of(Self::GROUP) && values.len().is_multiple_of(columns));
        let groups = values.as_chunks::<{ Self::GROUP }>().0;
        let ranges: Vec<_> = groups
            .iter()
            .map(|group| fit_range(group).map(&storable))
            .collect();
        let codes = groups.iter().zip(&ranges).flat_map(|(group, &range)| {
            let codes = encode(group, range);
            (0..HALF).map(move |i| codes[i] as u8 | (codes[HALF + i] as u8) << 4)
        });
        Self {
            columns,
            codes: codes.collect(),
            ranges,
        }
    }

    pub fn rows(&self) -> usize {
        self.codes.len() * 2 / self.columns
    }

    /// Adds row `index` to `row`.
    pub fn add_row(&self, index: usize, row: &mut [f32]) {
        let first = index * self.columns / Self::GROUP;
        let groups = self.codes.as_chunks::<HALF>().0[first..]
            .iter()
            .zip(&self.ranges[first..]);
        let groups = row
            .as_chunks_mut::<{ Self::GROUP }>()
            .0
            .iter_mut()
            .zip(groups);
        vectorized!(simd => for (values, (codes, &range)) in groups {
            add_group(simd, codes, range, values);
        });
    }

    pub fn to_floats(&self) -> Vec<f32> {
        let mut values = vec![0.0; self.codes.len() * 2];
        values
            .chunks_mut(self.columns)
            .enumerate()
            .for_each(|(index, row)| self.add_row(index, row));
        values
    }
}

type Group = [f32; Nibbles::GROUP];

#[inline(always)]
fn add_group<S: Simd>(simd: S, codes: &[u8; HALF], [minimum, step]: [f32; 2], values: &mut Group) {
    let (first, last) = u8x32::load_array_ref(simd, codes).widen();
    let ((a, b), (c, d)) = (first.widen(), last.widen());
    let vectors = values.as_chunks_mut().0;
    for (index, codes) in [a, b, c, d].into_iter().enumerate() {
        let codes: i32x8<S> = codes.bitcast();
        for (codes, place) in [(codes & 15, index), (codes >> 4, index + 4)] {
            let weights = codes.to_float::<f32x8<S>>() * step + minimum;
            (weights + f32x8::load_array(simd, vectors[place])).store_array(&mut vectors[place]);
        }
    }
}

fn encode(group: &Group, [minimum, step]: [f32; 2]) -> Group {
    let inverse = step.max(1e-12).recip();
    group.map(|x| crate::math::round(((x - minimum) * inverse).clamp(0.0, 15.0)) as f32)
}

/// The range with the least squared error. Spanning the extremes wastes steps on outliers, so
/// this starts from several narrower ranges, and alternates rounding with a least-squares fit.
fn fit_range(group: &Group) -> [f32; 2] {
    use crate::math::{dot, sum};
    let low = group.iter().copied().fold(f32::INFINITY, f32::min);
    let width = group.iter().copied().fold(f32::NEG_INFINITY, f32::max) - low;
    let count = group.len() as f32;
    let refit = |range: [f32; 2], _| {
        let codes = encode(group, range);
        let (mean_code, mean) = (sum(&codes) / count, sum(group) / count);
        let variance = dot(&codes, &codes) / count - mean_code * mean_code;
        let step = (dot(&codes, group) / count - mean_code * mean) / variance.max(1e-6);
        [mean - step * mean_code, step]
    };
    let error = |range @ [minimum, step]: [f32; 2]| {
        let codes = encode(group, range);
        let errors: Group = std::array::from_fn(|i| minimum + step * codes[i] - group[i]);
        dot(&errors, &errors)
    };
    let cuts = [0.0, 0.03, 0.06];
    let starts = cuts.into_iter().flat_map(|below| {
        cuts.map(|above| [low + below * width, (1.0 - below - above) * width / 15.0])
    });
    let fitted = starts
        .map(|start| (0..3).fold(start, refit))
        .map(|range| (error(range), range));
    fitted
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("there are starting ranges")
        .1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_stays_within_a_step() {
        let mut values: Vec<f32> = (0..384).map(|i| (i as f32 * 0.37).sin()).collect();
        values[128..192].fill(0.25);
        let nibbles = Nibbles::round(&values, 128, |x| x);
        assert_eq!(nibbles.rows(), 3);
        for (rounded, value) in nibbles.to_floats().iter().zip(&values) {
            assert!(
                (rounded - value).abs() < 2.0 / 15.0,
                "{rounded} is not {value}"
            );
        }
    }
}
