use std::collections::BTreeMap;

use burn::tensor::{Device, Tensor, TensorData};
use emend_model::Floats;

/// Trained matrices by name.
pub type Parameters = BTreeMap<String, Tensor<2>>;

pub(crate) fn tensor<const D: usize>(
    values: Vec<f32>,
    shape: [usize; D],
    device: &Device,
) -> Tensor<D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

pub fn upload(matrices: &BTreeMap<String, Floats>, device: &Device) -> Parameters {
    matrices
        .iter()
        .map(|(name, floats)| {
            (
                name.clone(),
                tensor(floats.values.clone(), floats.shape, device),
            )
        })
        .collect()
}

/// Blocks until the device has answered, so it is not for browsers.
pub fn download(parameters: &Parameters) -> BTreeMap<String, Floats> {
    let floats = |tensor: &Tensor<2>| Floats {
        shape: tensor.dims(),
        values: tensor.to_data().try_into_vec().expect("parameters are f32"),
    };
    parameters
        .iter()
        .map(|(name, tensor)| (name.clone(), floats(tensor)))
        .collect()
}
