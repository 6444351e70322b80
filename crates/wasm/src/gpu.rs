//! The WebGPU module.

use burn::tensor::Device;
use emend_cpu::Batch;
use emend_network::Network;
use wasm_bindgen::prelude::*;

use crate::ModelFiles;

/// The network's layers, whose weights stay on the device.
#[wasm_bindgen]
pub struct GpuEncoder(Network);

#[wasm_bindgen]
impl GpuEncoder {
    pub async fn load(files: ModelFiles) -> Result<GpuEncoder, JsError> {
        let weights = files.into_model()?.weights;
        let device = Device::wgpu_options().init_async().await;
        let device = device.map_err(|cause| failure("could not be opened", cause))?;
        Ok(Self(Network::new(&weights, &device)))
    }

    pub async fn forward(
        &self,
        values: Vec<f32>,
        lengths: Vec<usize>,
    ) -> Result<Vec<f32>, JsError> {
        let hidden = self.0.forward(&Batch { values, lengths }).await;
        hidden.map_err(|cause| failure("failed", cause))
    }
}

fn failure(what: &str, cause: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("The GPU device {what}: {cause}"))
}
