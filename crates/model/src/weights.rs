//! Weights in memory, and as safetensors.

use std::collections::BTreeMap;

use emend_cpu::Nibbles;
use half::f16;
use half::slice::HalfFloatSliceExt;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::{Architecture, SUBWORD_TABLE, Vocabulary};

/// A row-major matrix.
#[derive(Clone, Debug, PartialEq)]
pub struct Floats {
    pub shape: [usize; 2],
    pub values: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub architecture: Architecture,
    /// The pretrained matrices, rounded once.
    pub frozen: BTreeMap<String, Nibbles>,
    /// What [`Architecture::parameters`] lists.
    pub trained: BTreeMap<String, Floats>,
}

impl Weights {
    /// Rounds a matrix for [`Self::frozen`], so that saving it loses nothing more.
    pub fn freeze(values: &[f32], columns: usize) -> Nibbles {
        Nibbles::round(values, columns, |x| f16::from_f32(x).to_f32())
    }

    /// Says which tensor is missing or misshapen. After this, indexing by name cannot fail.
    pub fn check(&self, vocabulary: &Vocabulary) -> Result<(), String> {
        let architecture = &self.architecture;
        architecture.check()?;
        let expect = |name: &str, found: Option<[usize; 2]>, shape| match found {
            Some(found) if found == shape => Ok(()),
            Some(found) => Err(format!("{name} has the shape {found:?}, not {shape:?}")),
            None => Err(format!("{name} is missing")),
        };
        let table = (
            SUBWORD_TABLE.to_owned(),
            [vocabulary.subwords.count(), architecture.width],
        );
        for (name, shape) in architecture.projections().chain([table]) {
            expect(
                &name,
                self.frozen
                    .get(&name)
                    .map(|found| [found.rows(), found.columns]),
                shape,
            )?;
        }
        for parameter in architecture.parameters(&vocabulary.targets) {
            expect(
                &parameter.name,
                self.trained.get(&parameter.name).map(|found| found.shape),
                parameter.shape,
            )?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Precision {
    Half,
    Single,
}

type Encoded = (String, Dtype, [usize; 2], Vec<u8>);

fn encode(name: String, shape: [usize; 2], values: &[f32], precision: Precision) -> Encoded {
    match precision {
        Precision::Half => (
            name,
            Dtype::F16,
            shape,
            values
                .iter()
                .flat_map(|&x| f16::from_f32(x).to_le_bytes())
                .collect(),
        ),
        Precision::Single => (
            name,
            Dtype::F32,
            shape,
            values.iter().flat_map(|x| x.to_le_bytes()).collect(),
        ),
    }
}

fn serialize(tensors: &[Encoded]) -> Vec<u8> {
    let views = tensors.iter().map(|(name, dtype, shape, bytes)| {
        (
            name,
            TensorView::new(*dtype, shape.to_vec(), bytes).expect("the shape fits the data"),
        )
    });
    safetensors::serialize(views, None).expect("valid tensors serialise")
}

fn decode(name: &str, view: &TensorView) -> Result<Floats, String> {
    let values = match view.dtype() {
        Dtype::F16 => bytemuck::pod_collect_to_vec::<u8, f16>(view.data()).to_f32_vec(),
        Dtype::F32 => view
            .data()
            .as_chunks()
            .0
            .iter()
            .map(|&x| f32::from_le_bytes(x))
            .collect(),
        other => return Err(format!("{name} holds {other} values, not floats")),
    };
    match *view.shape() {
        [columns] => Ok(Floats {
            shape: [1, columns],
            values,
        }),
        [rows, columns] => Ok(Floats {
            shape: [rows, columns],
            values,
        }),
        _ => Err(format!("{name} is not a matrix")),
    }
}

pub fn write_floats(tensors: &BTreeMap<String, Floats>, precision: Precision) -> Vec<u8> {
    let encoded = tensors
        .iter()
        .map(|(name, floats)| encode(name.clone(), floats.shape, &floats.values, precision));
    serialize(&encoded.collect::<Vec<_>>())
}

pub fn read_floats(bytes: &[u8]) -> Result<BTreeMap<String, Floats>, String> {
    let file = SafeTensors::deserialize(bytes).map_err(|error| error.to_string())?;
    file.iter()
        .map(|(name, view)| Ok((name.to_owned(), decode(name, &view)?)))
        .collect()
}

pub(crate) fn write_nibbles(tensors: &[(&String, &Nibbles)]) -> Vec<u8> {
    let encoded = tensors.iter().flat_map(|(name, nibbles)| {
        let (rows, columns) = (nibbles.rows(), nibbles.columns);
        [
            (
                format!("{name}.codes"),
                Dtype::U8,
                [rows, columns / 2],
                nibbles.codes.clone(),
            ),
            encode(
                format!("{name}.ranges"),
                [rows, 2 * columns / Nibbles::GROUP],
                nibbles.ranges.as_flattened(),
                Precision::Half,
            ),
        ]
    });
    serialize(&encoded.collect::<Vec<_>>())
}

pub(crate) fn read_nibbles(bytes: &[u8]) -> Result<Vec<(String, Nibbles)>, String> {
    let file = SafeTensors::deserialize(bytes).map_err(|error| error.to_string())?;
    let matrices = file
        .iter()
        .filter_map(|(name, codes)| Some((name.strip_suffix(".codes")?, codes)));
    matrices
        .map(|(name, codes)| {
            let ranges = file
                .tensor(&format!("{name}.ranges"))
                .map_err(|error| error.to_string())?;
            let ranges = decode(name, &ranges)?.values.as_chunks().0.to_vec();
            match (codes.dtype(), codes.shape()) {
                (Dtype::U8, &[rows, bytes])
                    if bytes > 0 && rows * bytes * 2 == ranges.len() * Nibbles::GROUP =>
                {
                    Ok((
                        name.to_owned(),
                        Nibbles {
                            columns: bytes * 2,
                            codes: codes.data().to_vec(),
                            ranges,
                        },
                    ))
                }
                _ => Err(format!("the codes of {name} do not fit its ranges")),
            }
        })
        .collect()
}
