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

pub(crate) fn indices(
    indices: impl IntoIterator<Item = usize>,
    device: &Device,
) -> Tensor<1, burn::tensor::Int> {
    let indices: Vec<_> = indices.into_iter().map(|index| index as i32).collect();
    let shape = [indices.len()];
    Tensor::from_data(TensorData::new(indices, shape), device)
}

/// A loss, and its gradient for each parameter that it depends on.
#[cfg(feature = "train")]
pub(crate) fn differentiate(
    parameters: &Parameters,
    loss: impl FnOnce(&Parameters) -> Tensor<1>,
) -> (f32, Parameters) {
    let tracked = parameters
        .iter()
        .map(|(name, tensor)| (name.clone(), tensor.clone().autodiff().require_grad()))
        .collect();
    let loss = loss(&tracked);
    let mut gradients = loss.backward();
    let gradients = tracked
        .into_iter()
        .filter_map(|(name, tensor)| Some((name, tensor.grad_remove(&mut gradients)?)));
    (loss.into_scalar(), gradients.collect())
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
